package toolchain

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"loopls/internal/testkit"
	"loopls/loop"
)

// A generator writes commands as one build system does: a start, then some of its options, which "|" separates.
type generator struct{ name, starts, options string }

const anyBuild = `-O1|-O3|-Os|-g|-DNDEBUG|-UA|-D A=2|-Iinc|-isystem sys|-fPIC|-ffast-math|-fno-math-errno|-fno-vectorize|-fwrapv|-Wall|` +
	`-Wp,-DA=1,-UB|-Wp,-D_FORTIFY_SOURCE=2|-Xpreprocessor -DB|-Xclang -O1|-Xclang -ffast-math|-Xclang -fno-unroll-loops|-funroll-loops|` +
	`-funroll-all-loops|-fno-unroll-all-loops|-mllvm -force-vector-width=4|-include pch.hxx|@wide.rsp|-Xarch_host -DHOST|-fno-strict-aliasing`

var generators = []generator{
	{"CMake", "clang-22 -O2|clang-19 -O3|clang-15 -O2|env CCC_OVERRIDE_OPTIONS='#x-g +-DEXTRA s/-O[s1]/-O3/ X-D' clang-22 -O2|env CCC_OVERRIDE_OPTIONS=O1 clang-19",
		anyBuild + `|-MD -MT a.o -MF a.d|-march=x86-64-v3|-Xarch_x86_64 -mavx2|-Xarch_arm64 -O1|-Xclang -include -Xclang ROOT/other.h|-fopenmp-simd`},
	{"Meson", "clang-22 -Ia.p -I. -fdiagnostics-color=always -D_FILE_OFFSET_BITS=64 -O2",
		anyBuild + `|-std=c11|-pthread|-fvisibility=hidden|-MD -MQ a.o -MF a.o.d|-Winvalid-pch|-Xclang -target-feature -Xclang +avx2`},
	{"Xcode", "clang-22 -x c -target arm64-apple-ios15.0 -Os|clang-22 -arch arm64 -target x86_64-apple-macos12 -O2|clang-19 -target x86_64-apple-macos11 -arch x86_64 -O2",
		anyBuild + `|-Xarch_x86_64 -mavx2|-Xarch_arm64 -DARM|-fmessage-length=0|-fno-common|-iquote inc|-Finc|-std=gnu11|-Wno-trigraphs`},
	{"cross", "clang-22 --target=thumbv8m.main-none-eabi -O2|clang-19 --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -O3|" +
		"clang-22 -target aarch64-linux-gnu -march=armv8-a+sve -O2|clang-22 --target=riscv64-linux-gnu -march=rv64gcv -O2",
		anyBuild + `|-ffreestanding|-ffunction-sections|-fshort-enums|-Xarch_x86_64 -mavx2`},
	{"clang-cl", "clang-22 --driver-mode=cl /nologo /c /O2|clang-19 --driver-mode=cl /O1 -TP|clang-22 --driver-mode=cl /TP /Ox /std:c++17",
		`/O2|/Ot|/Os|/Ob1|/Ob2|/Oi-|/O2y-|/DWIN32|/D A#1|-DNDEBUG|/Iinc|/I sys|/FIpch.hxx|/EHsc|/MD|-MDd|/GS-|/GR-|/Gy|/Gw|/W4|/wd4996|/Zp4|/J|` +
			`/fp:fast|/fp:precise|/fp:strict|/arch:AVX2|/arch:AVX512|-ffast-math|-fno-vectorize|-funroll-loops|-mfma|-fwrapv|/clang:-O1|` +
			`/clang:-fno-math-errno|-Xclang -fno-unroll-loops|/Foa.obj|/Z7|/permissive-|-external:I sys|/Qvec-|/openmp`},
}

// codeless are the front end's arguments in which loopls may differ from the build, with their values.
var codeless = regexp.MustCompile(` (` + strings.Join([]string{
	// Outputs and messages.
	`(-o|-dependency-file|-MT|-fdiagnostics-format) \S+`, `-sys-header-deps`, `-W\S+`, `-fcolor-diagnostics`, `-object-file-name=\S+`,
	// Stand-ins for the C library of a target that has none here.
	`-nostdsysteminc`, `(-idirafter|-internal-isystem|-internal-externc-isystem|-internal-iframework) \S+`,
	// What clang-cl tells the linker and the debugger, and its assembly syntax.
	`--dependent-lib=\w+`, `-flto-visibility-public-std`, `-gno-column-info`, `-mllvm -x86-asm-syntax=intel`,
}, "|") + `)`)

// frontEnd returns what a driver would tell its front end: with paths relative to root.
func frontEnd(t *testing.T, root, line string) string {
	t.Helper()
	driver := exec.CommandContext(t.Context(), "/bin/sh", "-c", strings.TrimPrefix(line, "env ")+" '-###'")
	driver.Dir = root
	out, _ := driver.CombinedOutput()
	_, job, ok := strings.Cut(string(out), `"-cc1"`)
	job, _, _ = strings.Cut(job, "\n")
	if !ok {
		t.Fatalf("%s:\n%s", line, out)
	}
	text := strings.NewReplacer(`"`, "", root+"/", "", root, ".").Replace(job)
	text = regexp.MustCompile(` -([DUIF]) `).ReplaceAllString(codeless.ReplaceAllString(text, ""), " -$1")
	if strings.Contains(text, " -x c ") { // It means nothing in C.
		text = strings.ReplaceAll(text, " -fexternc-nounwind", "")
	}
	// These lists are each in an order of their own, wherever they stand among the other flags.
	for _, list := range strings.Split(`-include \S+|-[DU]\S+|-std=\S+|-stack-protector \d|-fexceptions|-fexternc-nounwind|-fms-volatile|-fno-rtti-data`, "|") {
		pattern := regexp.MustCompile(" " + list)
		text = pattern.ReplaceAllString(text, "") + strings.Join(slices.Compact(pattern.FindAllString(text, -1)), "")
	}
	return text
}

func TestFrontEndGetsWhatTheDriverGivesIt(t *testing.T) {
	testkit.Slow(t)
	const commandsEach, optionsEach = 8, 6
	for i, g := range generators {
		t.Run(g.name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, uint64(i)))
			root := project(t, map[string]string{
				"a.c": sum, "pch.hxx": "", "other.h": "", "inc/x": "", "sys/x": "", "wide.rsp": "\xff\xfe-\x00D\x00W\x00 \x00-\x00O\x003\x00",
			})
			starts, options := strings.Split(g.starts, "|"), strings.Split(strings.ReplaceAll(g.options, "ROOT", root), "|")
			for n := range commandsEach {
				line := starts[n%len(starts)]
				for _, pick := range random.Perm(len(options))[:optionsEach] {
					line += " " + options[pick]
				}
				write(t, filepath.Join(root, databaseName), strings.ReplaceAll(commands(line), "ROOT", root))
				c, err := shared.Resolve(t.Context(), filepath.Join(root, "a.c"), "", Settings{})
				must(t, err)
				got := frontEnd(t, root, shellquote.Join(slices.Concat([]string{c.Compiler.Path}, c.Args.List(), []string{"-c", "a.c"})...))
				// A flag that a note names is no excuse here: each of those above is one that the driver ignores too.
				if want := frontEnd(t, root, line+" -c a.c"); got != want {
					t.Errorf("%s\n got%s\nwant%s\n%q", line, got, want, c.Notes)
				}
			}
		})
	}
}

func resolveLine(t *testing.T, line, target string) (Command, error) {
	t.Helper()
	root := project(t, map[string]string{"a.c": sum, databaseName: commands(line)})
	return shared.Resolve(t.Context(), filepath.Join(root, "a.c"), target, Settings{})
}

func TestHostNeverReplacesTheTarget(t *testing.T) {
	for _, line := range []string{"xt-xcc -O2", "ccache xt-clang -O2", "or1k-elf-gcc -O2", "clang-22 --target=nvptx64 -O2", "clang-22 -arch vax"} {
		_, err := resolveLine(t, line, "")
		wantError(t, err, "--target")
		if c, err := resolveLine(t, line, "neon"); err != nil || !strings.HasPrefix(c.Triple, "aarch64") {
			t.Errorf("%s with a target gives %q, %v", line, c.Triple, err)
		}
	}
	for line, want := range map[string]string{
		"thumbv8.1m.main-none-eabi-clang -O2": "thumbv8.1m.main-", "armclang --target=arm-arm-none-eabi -mcpu=cortex-m4": "thumbv7em-",
		"clang-cl /c /O2": "x86_64-pc-windows-msvc", "/vs/Hostx64/arm64/cl.exe /c /O2": "aarch64-pc-windows-msvc",
	} {
		if c, err := resolveLine(t, line, ""); err != nil || !strings.HasPrefix(c.Triple, want) {
			t.Errorf("%s gives %q, %v", line, c.Triple, err)
		}
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"clang-22 -fipa-pta -O2 -fipa-pta": "-fipa-pta",
		"clang-cl /O2 -ffast-math":         "-ffast-math", "clang-22 -O2 -fno-unroll-all-loops": "-fno-unroll-all-loops",
		"env C_INCLUDE_PATH=/sdk clang-22 -O2": "C_INCLUDE_PATH=/sdk", "env CCC_OVERRIDE_OPTIONS=+-fplugin=x.so clang-22 -O2": "-fplugin=x.so",
		"clang-22 -O2 -Xclang -fno-vectorize": "-Xclang -fno-vectorize",
	} {
		c, err := resolveLine(t, line, "")
		must(t, err)
		named := func(n loop.Note) bool { return n.Code == loop.FlagsDropped && strings.Count(n.Message, want) == 1 }
		if !slices.ContainsFunc(c.Notes, named) || strings.Contains(strings.Join(c.Args.List(), " "), want) {
			t.Errorf("%s gives %q with the notes %q", line, c.Args.List(), c.Notes)
		}
	}
}

func TestProjectInCPATHIsNotTheSystem(t *testing.T) {
	root := project(t, map[string]string{"a.c": sum, "inc/k.h": "", databaseName: commands("clang-22 -O2 -Iinc")})
	for _, setting := range []string{"CPATH=/x:", "CPATH=" + root, "CPATH=/usr/include:" + root + "/inc", "CPATH=.", "C_INCLUDE_PATH=/x:"} {
		t.Run(setting, func(t *testing.T) {
			name, value, _ := strings.Cut(setting, "=")
			t.Setenv(name, value)
			c := resolve(t, filepath.Join(root, "a.c"), "", Settings{})
			if c.SystemHeader(root+"/k.h") || c.SystemHeader(root+"/inc/k.h") || !c.SystemHeader("/usr/include/stdio.h") {
				t.Errorf("the folders are %v", c.Includes)
			}
		})
	}
}

func TestConfigurationOfClangPlusPlus(t *testing.T) {
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/bin") // For the program that copies clang.
	bin := filepath.Dir(testkit.OwnClang(t))
	write(t, bin+"/clang++.cfg", "-march=haswell")
	write(t, bin+"/clang.cfg", "-march=znver3")
	must(t, os.Symlink("clang", bin+"/clang++"))
	for name, want := range map[string]string{"clang++": "haswell", "clang": "znver3"} {
		root := project(t, map[string]string{"a.c": sum, databaseName: commands(bin + "/" + name + " -O2")})
		if c := resolve(t, filepath.Join(root, "a.c"), "", Settings{AllowedCompilers: []string{bin}}); c.CPU != want {
			t.Errorf("%s compiles for %s, want %s; %q", name, c.CPU, want, c.Notes)
		}
	}
}
