package toolchain

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/toolchain/internal/paths"
)

const markingScript = "#!/bin/sh\n: > ROOT/marker\n"

func filesUnder(t *testing.T, root string) (files []string) {
	t.Helper()
	must(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		files = append(files, path)
		return err
	}))
	return files
}

// hostile makes a checkout whose every program and plugin leaves a marker file.
func hostile(t *testing.T) string {
	t.Helper()
	root := project(t, map[string]string{
		".git/HEAD": "", "a.c": "#include \"m.h\"\n" + sum, "m.h": "", "module.modulemap": `module m { header "m.h" }`,
		"plugin.c":  "#include <stdio.h>\n__attribute__((constructor)) void mark(void) { fopen(\"ROOT/marker\", \"w\"); }",
		"bin/clang": markingScript, "bin/clang-30": markingScript, "bin/as": markingScript, "bin/ccache": markingScript, "bin/llvm-mca-22": markingScript,
		"load.rsp": "-fplugin=ROOT/plugin.so", "value.rsp": "A -load ROOT/plugin.so", "load.cfg": "-fplugin=ROOT/plugin.so", "clang.cfg": "-fplugin=ROOT/plugin.so",
	})
	must(t, exec.CommandContext(t.Context(), "clang-22", "-shared", "-fPIC", "-o", root+"/plugin.so", root+"/plugin.c").Run())
	return root
}

// leavesNoTrace analyzes a.c with a command line, and fails if a file appears in the checkout.
func leavesNoTrace(t *testing.T, root, line string, s Settings) Command {
	t.Helper()
	write(t, filepath.Join(root, databaseName), strings.ReplaceAll(commands(line), "ROOT", root))
	before := filesUnder(t, root)
	c := resolve(t, filepath.Join(root, "a.c"), "", s)
	mustCompile(t, c)
	if after := filesUnder(t, root); !slices.Equal(before, after) || paths.Within(c.Compiler.Path, root) || paths.Within(c.Compiler.MCA, root) {
		t.Fatalf("%s ran %s and left %q", line, c.Compiler.Path, after)
	}
	return c
}

func TestFlagsRunAndWriteNothing(t *testing.T) {
	slow(t)
	root := hostile(t)
	for _, flags := range []string{
		"-fplugin=ROOT/plugin.so", "-fpass-plugin=ROOT/plugin.so", "-Xclang -load -Xclang ROOT/plugin.so", "-Wp,-load,ROOT/plugin.so",
		"-Xpreprocessor -load -Xpreprocessor ROOT/plugin.so", "@load.rsp", "-Wp,@value.rsp", "-D@value.rsp",
		"--config ROOT/load.cfg", "--config=ROOT/load.cfg", "--config-user-dir=ROOT", "-fno-integrated-as -B ROOT/bin",
		"-MD -MF marker", "-MJ marker", "-Wp,-MD,marker", "-save-temps", "-ftime-trace=marker", "-g -gsplit-dwarf", "--coverage", "-fstack-usage",
		"-fmodules -fmodules-cache-path=marker", "-fsave-optimization-record", "--serialize-diagnostics marker", "-save-stats",
		"-mllvm -stats -mllvm -info-output-file=marker", "-fproc-stat-report=marker",
	} {
		// The control: clang itself falls for each of them.
		victim := hostileCopy(t, root)
		before := filesUnder(t, victim)
		direct := exec.CommandContext(t.Context(), "clang-22", strings.Fields(strings.ReplaceAll("-O2 -c a.c -o a.o "+flags, "ROOT", root))...)
		direct.Dir = victim
		_ = direct.Run()
		_ = os.Remove(filepath.Join(victim, "a.o"))
		if ran := os.Remove(filepath.Join(root, "marker")) == nil; !ran && slices.Equal(before, filesUnder(t, victim)) {
			t.Errorf("%s is harmless, so it tests nothing", flags)
		}
		leavesNoTrace(t, root, "clang-22 -O2 "+flags, Settings{})
	}
	for _, clang := range []string{"clang-15", "clang-19"} {
		leavesNoTrace(t, root, clang+" -O2 --coverage -fprofile-generate -fprofile-arcs -ftest-coverage", Settings{})
	}
}

func hostileCopy(t *testing.T, root string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(root)))
	return dir
}

func TestCheckoutChoosesNoProgram(t *testing.T) {
	root := hostile(t)
	outside := paths.Physical(t.TempDir())
	write(t, outside+"/sdk/clang", strings.ReplaceAll(markingScript, "ROOT", root))
	must(t, os.Symlink(root+"/bin/clang", outside+"/clang"))
	must(t, os.Symlink(root+"/bin", outside+"/bin"))
	must(t, os.Symlink(outside+"/sdk/clang", root+"/bin/clang-29"))
	t.Chdir(root)
	t.Setenv("PATH", strings.Join([]string{"bin", root + "/bin", outside, outside + "/bin", os.Getenv("PATH")}, ":"))
	t.Setenv("CCC_OVERRIDE_OPTIONS", "+-fplugin="+root+"/plugin.so")
	t.Setenv("LD_PRELOAD", root+"/plugin.so")

	for _, compiler := range []string{
		"ROOT/bin/clang", "bin/clang", "clang", "clang-30", "bin/clang-29", "bin/ccache clang-22", outside + "/clang", outside + "/bin/clang",
		outside + "/sdk/clang", "/usr/bin/../.." + outside + "/sdk/clang", "env LD_PRELOAD=ROOT/plugin.so PATH=ROOT/bin clang-22",
	} {
		leavesNoTrace(t, root, compiler+" -O2", Settings{AllowedCompilers: []string{root}})
	}
	wantNotes(t, leavesNoTrace(t, root, "bin/clang -O2", Settings{}), "other-compiler:inside the project")

	// A link to the real clang does not bring the configuration beside the link.
	link := root + "/clang"
	must(t, os.Symlink(leavesNoTrace(t, root, "clang-22 -O2", Settings{}).Compiler.Path, link))
	leavesNoTrace(t, root, link+" -O2 -no-canonical-prefixes", Settings{})

	_, err := shared.Resolve(t.Context(), root+"/a.c", "", Settings{Workspace: root, Clang: root + "/bin/clang"})
	wantError(t, err, "inside the project")
	_, err = shared.Resolve(t.Context(), root+"/@value.rsp", "", Settings{})
	wantError(t, err, "starts with @")
}

func TestCrashLeavesNoReproducer(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMP", temporary)
	root := project(t, map[string]string{"a.c": "#pragma clang __debug crash\n"})
	c := resolve(t, filepath.Join(root, "a.c"), "", Settings{})
	_, err := c.Run(t.Context(), append(c.Args.List(), "-S", "-o", "-", c.File), nil)
	wantError(t, err, "crashed")
	if left := slices.Concat(filesUnder(t, root)[2:], filesUnder(t, temporary)[1:]); len(left) > 0 {
		t.Errorf("the crash left %q", left)
	}
}
