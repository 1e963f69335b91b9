package toolchain

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"loopls/toolchain/clang"
	"loopls/toolchain/internal/paths"
)

// installClang copies the real clang to path, with its libraries and own headers where it expects them.
func installClang(t *testing.T, path string) {
	t.Helper()
	original := resolve(t, filepath.Join(t.TempDir(), "a.c"), "", Settings{Clang: "clang-22"}).Compiler.Path
	program, err := os.ReadFile(original)
	must(t, err)
	write(t, path, string(program))
	must(t, os.Symlink(filepath.Join(original, "../../lib"), filepath.Join(path, "../../lib")))
}

func TestCompilerComesWithItsTools(t *testing.T) {
	file := filepath.Join(project(t, map[string]string{"a.c": sum, databaseName: commands("ccache clang-19 -O2")}), "a.c")
	for chosen, version := range map[string]string{"": "19", "clang-15": "15"} {
		c := resolve(t, file, "", Settings{Clang: chosen}).Compiler
		if !strings.HasPrefix(c.Name, "clang "+version+".") || !strings.Contains(c.MCA, version) {
			t.Errorf("%q gives %+v", chosen, c)
		}
	}
	if c := resolve(t, file, "", Settings{Flags: []string{}}).Compiler; c.Major != 22 {
		t.Errorf("%s is not the newest", c.Name)
	}
	for _, chosen := range []string{"clang-99", "ld", "/nowhere/clang"} {
		_, err := shared.Resolve(t.Context(), file, "", Settings{Clang: chosen})
		if !errors.Is(err, ErrNoCompiler) {
			t.Errorf("%s gives %v", chosen, err)
		}
	}
}

func TestNoClangSaysHowToInstallOne(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := shared.Resolve(t.Context(), filepath.Join(t.TempDir(), "a.c"), "", Settings{})
	wantError(t, err, "apt install clang")
}

func TestVendorSDK(t *testing.T) {
	sdk := project(t, map[string]string{"Tools/target/hexagon/include/stdio.h": "#define FROM_SDK 1", "Tools/target/hexagon/include/errno.h": ""})
	installClang(t, filepath.Join(sdk, "Tools/bin/clang-22"))
	vendor := filepath.Join(sdk, "Tools/bin/hexagon-clang")
	must(t, os.Symlink("clang-22", vendor))
	file := filepath.Join(project(t, map[string]string{"a.c": "#include <stdio.h>\nint x = FROM_SDK;", databaseName: commands(vendor + " -O2 -mv69")}), "a.c")

	wantNotes(t, resolve(t, file, "", Settings{}), "other-compiler:allowedCompilers", "substitute-headers")
	for _, s := range []Settings{
		{AllowedCompilers: []string{sdk}},
		{AllowedCompilers: []string{sdk + "/*/bin/hexagon-*"}},
		{Clang: vendor},
		{Clang: vendor, Flags: []string{"-O2", "-mv69"}},
	} {
		c := resolve(t, file, "", s)
		wantNotes(t, c)
		mustCompile(t, c)
		if !c.Target.HardwareLoops || c.CPU != "hexagonv69" || !paths.Within(c.Compiler.Path, sdk) {
			t.Errorf("%+v gives %s for %s", s, c.Compiler.Path, c.CPU)
		}
	}
}

func TestVendorVersionNumbers(t *testing.T) {
	for version, usable := range map[string]bool{"8.6.06": false, "8.7.06": true, "19.0.04": true} {
		script := "#!/bin/sh\n[ $1 = --version ] && exec printf 'QuIC LLVM Hexagon Clang version " + version + "\\nTarget: hexagon\\n'\n" +
			"exec clang-15 --target=hexagon \"$@\"\n"
		vendor := filepath.Join(project(t, map[string]string{"hexagon-clang": script}), "hexagon-clang")
		c, err := (&Resolver{}).Resolve(t.Context(), filepath.Join(t.TempDir(), "a.c"), "", Settings{Clang: vendor})
		if usable != (err == nil) || usable && !c.Target.HardwareLoops {
			t.Errorf("%s gives the target %q and the error %v", version, c.Triple, err)
		}
	}
}

func TestProbesAreKeptUntilTheCompilerChanges(t *testing.T) {
	const counting = "#!/bin/sh\necho >> ROOT/runs\nexec clang-22 \"$@\"\n"
	tools, cache := project(t, map[string]string{"clang": counting}), t.TempDir()
	runs := func() int {
		_, err := (&Resolver{CacheDir: cache}).Resolve(t.Context(), filepath.Join(t.TempDir(), "a.c"), "", Settings{Clang: filepath.Join(tools, "clang")})
		must(t, err)
		log, err := os.ReadFile(filepath.Join(tools, "runs"))
		must(t, err)
		return len(log)
	}
	first, second := runs(), runs()
	write(t, filepath.Join(tools, "clang"), strings.ReplaceAll(counting, "ROOT", tools)+"# newer\n")
	if third := runs(); second != first || third != 2*first {
		t.Errorf("clang had run %d, %d and %d times", first, second, third)
	}
}

// Each question costs a start of clang. Those that cannot be merged must at least not wait for each other.
func TestColdStartAsksOnce(t *testing.T) {
	for preset, questions := range map[string]int{"": 1, "avx2": 1, "hexagon": 3} {
		// The wrapper answers no question until all have been asked.
		script := fmt.Sprintf("#!/bin/sh\necho >> ROOT/runs\nuntil [ $(wc -l < ROOT/runs) -ge %d ]; do sleep 0.01; done\n"+
			"exec clang-22 \"$@\"\n", questions)
		tools := project(t, map[string]string{"clang": script})
		_, err := (&Resolver{}).Resolve(t.Context(), filepath.Join(t.TempDir(), "a.c"), preset, Settings{Clang: filepath.Join(tools, "clang")})
		must(t, err)
		if runs, err := os.ReadFile(filepath.Join(tools, "runs")); len(runs) != questions {
			t.Errorf("%q: clang ran %d times, want %d (%v)", preset, len(runs), questions, err)
		}
	}
}

func TestNewerClangThanTestedGetsANote(t *testing.T) {
	installed, err := exec.LookPath("clang-22")
	must(t, err)
	file := filepath.Join(project(t, map[string]string{"a.c": sum}), "a.c")
	for major, notes := range map[int][]string{clang.NewestTested: nil, clang.NewestTested + 1: {"untested-compiler:is newer"}} {
		// The first banner that it prints is the one that is read.
		banner := fmt.Sprintf("clang version %d.1.0", major)
		renumbered := filepath.Join(t.TempDir(), "clang")
		write(t, renumbered, fmt.Sprintf("#!/bin/sh\necho %q; echo %[1]q >&2\nexec %s \"$@\"\n", banner, installed))
		wantNotes(t, resolve(t, file, "", Settings{Clang: renumbered, Flags: []string{"-O2"}}), notes...)
	}
}
