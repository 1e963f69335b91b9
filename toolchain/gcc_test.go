package toolchain

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
)

// withGCC adds programs of the system to the tests' PATH, each under a name of the test's choice.
func withGCC(t *testing.T, programs map[string]string) string {
	t.Helper()
	dir := paths.Physical(t.TempDir())
	for name, program := range programs {
		must(t, os.Symlink(filepath.Join("/usr/bin", program), filepath.Join(dir, name)))
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return dir
}

var debianGCC = map[string]string{"gcc": "gcc-12", "g++": "g++-12", "cc": "gcc-12"}

const crossGCC = "aarch64-linux-gnu-gcc"

func built(t *testing.T, line string) string {
	t.Helper()
	return filepath.Join(project(t, map[string]string{"a.c": sum, databaseName: commands(line)}), "a.c")
}

func TestWhoAnswers(t *testing.T) {
	testkit.Slow(t)
	tools := withGCC(t, map[string]string{"gcc": "gcc-12", "g++": "g++-12", "c++": "clang-19", crossGCC: crossGCC})
	write(t, tools+"/cc", "#!/bin/sh\nexec clang-15 \"$@\"\n")
	write(t, tools+"/gcc-9", "#!/bin/sh\nprintf 'Target: x86_64-linux-gnu\\ngcc version 9.4.0\\n' >&2\n")
	for _, test := range []struct {
		line, target string
		settings     Settings
		want, triple string
		standsIn     bool
		note         string
	}{
		{line: "gcc", want: "gcc 12", triple: "x86_64"},
		{line: "zig cc", want: "clang 22", note: "not installed"},
		{line: "ccache g++", want: "gcc 12", triple: "x86_64"},
		{line: "gcc -m32", want: "gcc 12", triple: "i386"},
		{line: crossGCC, want: "gcc 12", triple: "aarch64"},
		{line: "cc", want: "clang 15"},
		{line: "c++", want: "clang 19"},
		{line: "gcc-13", want: "clang 22", standsIn: true, note: "not installed"},
		{line: "gcc-9", want: "clang 22", standsIn: true, note: "needs 11 or later"},
		{line: "gcc", settings: Settings{Clang: "clang-19"}, want: "clang 19", note: "may differ"},
		{line: "g++", settings: Settings{GCC: "gcc"}, want: "gcc 12"},
		{line: "clang-19", settings: Settings{GCC: "gcc"}, want: "gcc 12", note: "may differ"},
		{line: "gcc", settings: Settings{Flags: []string{"-O2"}}, want: "clang 22"},
		{line: "gcc", settings: Settings{Flags: []string{"-O2"}, GCC: "gcc"}, want: "gcc 12"},
		{line: "gcc", target: "avx2", want: "gcc 12", triple: "x86_64"},
		{line: "gcc -mavx2", target: "sve", want: "gcc 12", triple: "aarch64", note: "only for x86_64"},
		{line: "gcc -march=haswell", target: "aarch64-linux-gnu", want: "gcc 12", triple: "aarch64", note: "only for x86_64"},
		{line: "gcc", target: "hexagon", want: "clang 22", triple: "hexagon", standsIn: true, note: "only for x86_64"},
	} {
		c := resolve(t, built(t, test.line+" -O2"), test.target, test.settings)
		if !strings.HasPrefix(c.Compiler.Name, test.want) || !strings.HasPrefix(c.Triple, test.triple) || c.StandsIn != test.standsIn {
			t.Errorf("%+v: %s answers for %s, standing in: %v", test, c.Compiler.Name, c.Triple, c.StandsIn)
		}
		c.Notes = c.NotesFor(nil)
		if test.note == "" {
			wantNotes(t, c)
		} else {
			wantNotes(t, c, "other-compiler:"+test.note)
		}
		mustCompile(t, c)
	}
	_, err := shared.Resolve(t.Context(), built(t, "gcc"), "hexagon", Settings{GCC: "gcc"})
	wantError(t, err, "compiles only for x86_64")
	_, err = shared.Resolve(t.Context(), built(t, "gcc"), "", Settings{GCC: "clang-19"})
	wantError(t, err, "is not gcc")
}

func TestGCCKeepsWhatChangesCode(t *testing.T) {
	withGCC(t, debianGCC)
	const kept = "-O3 -march=haswell -mtune=znver2 -mprefer-vector-width=128 -fno-tree-loop-distribute-patterns " +
		"-fvect-cost-model=cheap -funroll-all-loops -fipa-pta -falign-loops=32:8 --param=vect-epilogues-nomask=0"
	const unknown = "-fharden-control-flow-redundancy --param=no-such=1 -fsimd-cost-model=free -fsanitize=memory -mllvm -polly"
	file := built(t, "gcc "+kept+" --param max-unroll-times=2 "+unknown+" -Wall -Wno-error=c++11-narrowing")
	c := resolve(t, file, "", Settings{})
	wantFlags(t, c, kept+" --param=max-unroll-times=2")
	wantNotes(t, c, "flags-dropped:--param=no-such=1")

	plain, err := exec.CommandContext(t.Context(), "gcc", append(c.Flags(), "-S", "-o", "-", file)...).Output()
	must(t, err)
	if got := compile(t, c).Stdout; got != string(plain) {
		t.Errorf("the code differs from that of a plain compile:\n%s", got)
	}
	if c.CPU != "haswell" || !c.SystemHeader("/usr/include/stdio.h") {
		t.Errorf("the CPU is %s, and the folders are %v", c.CPU, c.Includes)
	}
	_, err = shared.Resolve(t.Context(), built(t, "gcc -march=none"), "", Settings{})
	wantError(t, err, "rejects the flags")
}

// GCC itself says what its flags add up to.
func TestGCCSummaryAgreesWithGCC(t *testing.T) {
	withGCC(t, debianGCC)
	for _, words := range []string{
		"-O1", "-Os", "-O2", "-O3", "-O1 -ftree-vectorize", "-O2 -ftree-vectorize", "-Os -ftree-vectorize",
		"-O2 -ftree-loop-vectorize", "-fno-tree-vectorize -O3",
		"-O2 -fno-tree-loop-vectorize -ftree-vectorize", "-O3 -fvect-cost-model=very-cheap", "-O2 -fno-vect-cost-model", "-O2 -fprofile-use",
	} {
		v := resolve(t, built(t, "gcc "+words), "", Settings{}).Summary.Vectorizer
		out, err := exec.CommandContext(t.Context(), "gcc", append(strings.Fields(words), "-Q", "--help=optimizers")...).Output()
		must(t, err)
		said := strings.ReplaceAll(strings.Join(strings.Fields(string(out)), " "), "[default]", "dynamic")
		on := strings.Contains(said, "-ftree-loop-vectorize [enabled]")
		if on != (v.Off == "") || on && !strings.Contains(said, "-fvect-cost-model=[unlimited|dynamic|cheap|very-cheap] "+string(v.CostModel)+" ") {
			t.Errorf("%s gives %+v", words, v)
		}
	}
}

func TestClangReadsTheSourceForGCC(t *testing.T) {
	tools := withGCC(t, map[string]string{"gcc": "gcc-12", crossGCC: crossGCC})
	c, err := resolve(t, built(t, crossGCC+" -O2 -DN=4 -fipa-pta"), "", Settings{}).With("-ffast-math")
	must(t, err)
	reader, err := c.ForFacts()
	must(t, err)
	if reader.Compiler.Family != flags.Clang || reader.Target.Name != c.Target.Name {
		t.Errorf("%s reads it for %s", reader.Compiler.Name, reader.Triple)
	}
	wantFlags(t, reader, "--target=aarch64-linux-gnu -O2 -DN=4 -ffast-math")
	mustCompile(t, reader)

	t.Setenv("PATH", tools)
	c = resolve(t, built(t, "gcc -O2"), "", Settings{})
	mustCompile(t, c)
	_, err = c.ForFacts()
	wantError(t, err, "apt install clang")
}

// hostileForGCC adds to a hostile checkout what GCC's driver would run.
func hostileForGCC(t *testing.T) string {
	t.Helper()
	root := hostile(t)
	const specs = "*cc1_options:\n+ -fplugin=ROOT/plugin.so\n\n"
	for name, text := range map[string]string{
		"bin/gcc": markingScript, "bin/cc1": markingScript, "bin/x86_64-linux-gnu/12/cc1": markingScript,
		"specs": specs, "lib/specs": specs, "usr/lib/specs": specs, "wrap.rsp": "-wrapper ROOT/bin/gcc", "plugin.rsp": "A -fplugin=ROOT/plugin.so",
	} {
		write(t, filepath.Join(root, name), strings.ReplaceAll(text, "ROOT", root))
	}
	return root
}

func TestGCCFlagsRunAndWriteNothing(t *testing.T) {
	slow(t)
	withGCC(t, debianGCC)
	root := hostileForGCC(t)
	for _, words := range []string{
		"-specs=ROOT/specs", "--specs=ROOT/specs", "-specs ROOT/specs", "--specs ROOT/specs", "-wrapper ROOT/bin/gcc", "@wrap.rsp",
		"-fplugin=ROOT/plugin.so", "-iplugindir=ROOT -fplugin=plugin", "-B ROOT/bin", "-BROOT/bin", "--prefix=ROOT/bin", "--prefix ROOT/bin",
		"-Wp,-fplugin=ROOT/plugin.so", "-Xpreprocessor -fplugin=ROOT/plugin.so", "-Wp,@load.rsp", "-D@plugin.rsp",
		"-Wa,-a=marker", "-Xassembler -a=marker", "-Wp,-MD,marker", "-MD -MF marker", "-aux-info marker", "-aux-info=marker", "-save-temps",
		"-fdump-tree-all", "-fdump-tree-vect=marker", "-fdump-final-insns=marker", "-fdump-go-spec=marker", "-fdump-ada-spec", "-da",
		"-fopt-info-all=marker", "-fsave-optimization-record", "-fcallgraph-info", "-fstack-usage", "--coverage", "-ftest-coverage",
		"-ftest-coverage -fprofile-note=marker", "-g -gsplit-dwarf", "-time=marker", "-fcompare-debug -save-temps=cwd",
	} {
		// The control: GCC itself falls for each of them.
		victim := hostileCopy(t, root)
		before := filesUnder(t, victim)
		direct := exec.CommandContext(t.Context(), "gcc", strings.Fields(strings.ReplaceAll("-O2 -c a.c -o a.o "+words, "ROOT", root))...)
		direct.Dir, direct.Env = victim, []string{"PATH=/usr/bin"}
		_ = direct.Run()
		_ = os.Remove(filepath.Join(victim, "a.o"))
		if ran := os.Remove(filepath.Join(root, "marker")) == nil; !ran && slices.Equal(before, filesUnder(t, victim)) {
			t.Errorf("%s is harmless, so it tests nothing", words)
		}
		if c := leavesNoTrace(t, root, "gcc -O2 "+words, Settings{}); c.Compiler.Family != flags.GCC {
			t.Errorf("%s went to %s", words, c.Compiler.Name)
		}
	}
}

func TestCheckoutChoosesNoGCC(t *testing.T) {
	withGCC(t, debianGCC)
	root, outside := hostileForGCC(t), paths.Physical(t.TempDir())
	write(t, outside+"/gcc", strings.ReplaceAll(markingScript, "ROOT", root))
	t.Chdir(root)
	t.Setenv("PATH", root+"/bin:"+os.Getenv("PATH"))
	t.Setenv("COMPILER_PATH", root+"/bin")
	t.Setenv("GCC_EXEC_PREFIX", root+"/bin/")
	t.Setenv("LIBRARY_PATH", root)
	t.Setenv("DEPENDENCIES_OUTPUT", root+"/marker")
	for line, standsIn := range map[string]bool{
		"gcc": false, "gcc --sysroot=ROOT": false, "env COMPILER_PATH=ROOT/bin GCC_EXEC_PREFIX=ROOT/bin/ gcc": false,
		"bin/gcc": true, outside + "/gcc": true,
	} {
		if c := leavesNoTrace(t, root, line+" -O2", Settings{}); c.StandsIn != standsIn {
			t.Errorf("%s went to %s", line, c.Compiler.Name)
		}
	}
	_, err := shared.Resolve(t.Context(), root+"/a.c", "", Settings{Workspace: root, GCC: root + "/bin/gcc"})
	wantError(t, err, "inside the project")
}

func TestGCCReadsNoPrecompiledHeader(t *testing.T) {
	withGCC(t, debianGCC)
	root := project(t, map[string]string{"a.c": "#include \"p.h\"\nint x = NEW;", "p.h": "#pragma once\n#define OLD 1\n"})
	precompile := exec.CommandContext(t.Context(), "gcc", "-O2", root+"/p.h")
	must(t, precompile.Run())
	write(t, root+"/p.h", "#pragma once\n#define NEW 1\n")
	if exec.CommandContext(t.Context(), "gcc", "-O2", "-fsyntax-only", root+"/a.c").Run() == nil {
		t.Fatal("GCC itself ignores the precompiled header, so this tests nothing")
	}
	for _, line := range []string{"gcc -O2", "gcc -O2 -include p.h", "gcc -O2 -imacros p.h"} {
		write(t, filepath.Join(root, databaseName), strings.ReplaceAll(commands(line), "ROOT", root))
		mustCompile(t, resolve(t, root+"/a.c", "", Settings{}))
	}
}

func TestGCCCrashIsAnError(t *testing.T) {
	withGCC(t, debianGCC)
	c := resolve(t, built(t, "gcc -O2"), "", Settings{})
	_, err := c.Run(t.Context(), append(c.Args.List(), "-fdisable-rtl-expand", "-S", "-o", "-", c.File), nil)
	wantError(t, err, "crashed")
}
