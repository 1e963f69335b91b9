package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/toolchain/clang"
)

func TestDatabaseIsFound(t *testing.T) {
	for _, folder := range strings.Fields(". build build/Release out out/arm out/build/x64 cmake-build-release builddir _build named/by/clangd") {
		root := project(t, map[string]string{
			"src/deep/a.c":              sum,
			folder + "/" + databaseName: `[{"directory": "ROOT/src", "file": "deep/../deep/a.c", "arguments": ["clang-22", "-O3", "-I../inc"], "command": "cc", "new": {}}]`,
			clangdName:                  "If:\n  PathMatch: [src/.*]\nCompileFlags:\n  CompilationDatabase: named/by/clangd\n---\nIf: {PathMatch: test/.*}\nCompileFlags: {CompilationDatabase: None}\n",
		})
		file := filepath.Join(root, "src/deep/a.c")
		wantFlags(t, resolve(t, file, "", Settings{}), "-O3 -Iinc")
		wantFlags(t, resolve(t, file, "", Settings{Workspace: root, CompileCommands: folder}), "-O3 -Iinc")
		if inputs := shared.Inputs(t.Context(), file, Settings{}); !slices.Contains(inputs, filepath.Join(root, folder, databaseName)) {
			t.Errorf("%s is not among the inputs %q", folder, inputs)
		}
	}
}

func TestCommands(t *testing.T) {
	testkit.Slow(t)
	const arm = "--target=aarch64-linux-gnu -O2"
	for _, test := range []struct {
		database, flags string
		notes           []string
	}{
		{commands("clang-22 -O0 -DDEBUG", "clang-22 -O3"), "-O3", nil},
		{commands("clang-22 -fno-vectorize -O0"), "-O2 -fno-vectorize", []string{"unoptimized-build:-O0"}},
		{commands("clang-22 -O2 -flto=thin -fwhole-program-vtables"), "-O2", []string{"lto-preview:-flto=thin"}},
		{commands("clang-22 -O2 -flto -fno-lto"), "-O2", nil},
		{commands(`clang-22 -O2 '-DA=b c' -DS=\\\"s\\\"`), `-O2 -DA=b c -DS="s"`, nil},
		{commands("clang-22 @outer.rsp"), "-DA -O3 -DB=1 2", nil},
		{commands("clang-22 -O2 @gone.rsp"), "-O2", []string{"flags-dropped:@gone.rsp"}},
		{commands("gcc -O2 -fopt-info-vec -mno-fancy -mtune=intel -fprofile-use=p"), "-O2", []string{"other-compiler:gcc", "flags-dropped:-fopt-info-vec, -fprofile-use=ROOT/p, -mno-fancy, -mtune=intel"}},
		{commands("env -u X A=1 ccache aarch64-linux-gnu-gcc-12.2 -O2 -nostdinc"), arm + " -nostdinc", []string{"other-compiler"}},
		{commands("icecc /opt/x/aarch64-linux-gnu-gcc -O2 -nostdinc"), arm + " -nostdinc", []string{"other-compiler"}},
		{commands("clang-15 -O2 -mllvm -enable-early-exit-vectorization"), "-O2", []string{"flags-dropped:-enable-early-exit"}},
		{commands("/bin/sh ../libtool --tag=CC --mode=compile aarch64-linux-gnu-gcc -O2 -nostdinc"), arm + " -nostdinc", []string{"other-compiler:for aarch64-linux-gnu"}},
		{commands("/usr/bin/cmake -E env A=/bin/cc ./launch aarch64-linux-gnu-gcc -O2 -nostdinc"), arm + " -nostdinc", []string{"other-compiler"}},
		{commands("ccache icx -x c -O2"), "-O2", []string{"other-compiler:uses icx"}},
		{commands("riscv-none-elf-gcc -O2 -march=rv32imac -nostdinc"), "--target=riscv32-none-elf -O2 -march=rv32imac -nostdinc", []string{"other-compiler"}},
		{commands("clang-22 --target=thumbv8m.main-none-eabi -O2 -nostdinc"), "--target=thumbv8m.main-none-eabi -O2 -nostdinc", nil},
		{commands("cd sub && clang-22 -O3 -Iinc && clang-22 -O0"), "-O3 -Isub/inc", nil},
		{commands("clang-22 -O1", "clang-22 -O2 -fsanitize=address", "clang-22 -O2 --coverage", "clang-22 -Os"), "-Os", nil},
		{`[{"directory": "/gone/build", "file": "/gone/a.c", "command": "clang-22 -O3 -I/gone/inc -I../gone -I/gone2"}]`, "-O3 -Iinc -Igone -I/gone2", nil},
		{`[{"directory": "/gone", "file": "b.c", "command": "cc -O3"}]`, "-O2", []string{"no-compile-command:" + databaseName + " lists no file"}},
		{commands("distcc -O2"), "-O2", []string{"other-compiler"}},
		{commands("cl.exe /nologo /O2 /arch:AVX2 /I inc /DA /Qpar"), "--target=x86_64-pc-windows-msvc -fno-strict-aliasing -fstack-protector-strong -D_MT -fno-exceptions -march=haswell -mtune=generic -O3 -ffunction-sections -Iinc -DA -Xclang -fms-volatile", []string{"other-compiler", "substitute-headers", "flags-dropped:Qpar"}},
	} {
		root := project(t, map[string]string{"a.c": sum, databaseName: "\uFEFF" + test.database, "sub/x": "", "outer.rsp": "-DA\r\n@inner.rsp\r\n", "inner.rsp": "-O3 \"-DB=1 2\""})
		c := resolve(t, filepath.Join(root, "a.c"), "", Settings{})
		wantFlags(t, c, test.flags)
		for i := range test.notes {
			test.notes[i] = strings.ReplaceAll(test.notes[i], "ROOT", root)
		}
		wantNotes(t, c, test.notes...)
		mustCompile(t, c)
	}
}

func TestProfileIsRead(t *testing.T) {
	root := project(t, map[string]string{"a.c": sum, "sample.prof": "sum:100:10\n 0: 10\n", databaseName: commands("clang-22 -O2 -fprofile-sample-use=sample.prof")})
	c := resolve(t, filepath.Join(root, "a.c"), "", Settings{})
	wantFlags(t, c, "-O2 -fprofile-sample-use=sample.prof")
	mustCompile(t, c)
}

func TestBrokenDatabase(t *testing.T) {
	for database, want := range map[string]string{
		"[\n {\"file\": \"a.c\",, }]":   databaseName + ":2:17: invalid character",
		"":                              databaseName + ":1:1: unexpected end",
		"{}":                            "expected a list",
		`[{"arguments": "cc"}]`:         `"arguments" cannot hold a JSON string`,
		`[{"file": "a.c"}]`:             "entry 1 needs",
		commands("cc 'open"):            "entry 1: Unterminated",
		commands("cc @self.rsp"):        "self.rsp includes itself",
		commands("cc -march=pentium99"): "unknown target CPU 'pentium99'",
	} {
		root := project(t, map[string]string{"a.c": sum, databaseName: database, "self.rsp": "@self.rsp @self.rsp"})
		_, err := shared.Resolve(t.Context(), filepath.Join(root, "a.c"), "", Settings{})
		wantError(t, err, want)
	}
}

func TestChangesAreNoticed(t *testing.T) {
	root := project(t, map[string]string{"a.c": sum})
	file := filepath.Join(root, "a.c")
	c := resolve(t, file, "", Settings{})
	wantFlags(t, c, "-O2")
	wantNotes(t, c, "no-compile-command")
	write(t, filepath.Join(root, flagsName), "-Os\r\n-I\r\nmy headers\r\n")
	wantFlags(t, resolve(t, file, "", Settings{}), "-Os -Imy headers")
	for _, flags := range []string{"-O1", "-O3 -DA"} {
		write(t, filepath.Join(root, databaseName), strings.ReplaceAll(commands("clang-22 "+flags), "ROOT", root))
		wantFlags(t, resolve(t, file, "", Settings{}), flags)
	}
	wantFlags(t, resolve(t, file, "", Settings{Flags: []string{"-Oz"}}), "-Oz")
}

func TestProjectBehindALink(t *testing.T) {
	root := project(t, map[string]string{"a.c": sum, databaseName: commands("clang-22 -O3 -IROOT/inc")})
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(root, link))
	file := filepath.Join(link, "a.c")
	c := resolve(t, file, "", Settings{})
	wantFlags(t, c, "-O3 -Iinc")
	wantNotes(t, c)
	if files, err := shared.Files(link, Settings{}); !slices.Equal(files, []string{file}) {
		t.Errorf("files are %q, %v", files, err)
	}
}

func TestBuildBehindALink(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link")
	root := project(t, map[string]string{
		"a.c": `#include "k.h"`, "inc/k.h": "", "b.c": "",
		databaseName: strings.ReplaceAll(commands("clang-22 -O3 -IROOT/inc"), "ROOT", link),
	})
	must(t, os.Symlink(root, link))
	file := filepath.Join(root, "a.c")
	c := resolve(t, filepath.Join(root, "inc/k.h"), "", Settings{})
	wantFlags(t, c, "-O3 -Iinc")
	if files, err := shared.Files(root, Settings{}); !slices.Equal(files, []string{file}) || c.Includer != file {
		t.Errorf("files are %q, %v, and the includer is %s", files, err, c.Includer)
	}
}

func TestGeneratedFileBelongsToTheProject(t *testing.T) {
	root := project(t, map[string]string{
		"build/Release/a.c":             sum,
		"build/Release/" + databaseName: `[{"directory": "ROOT/build/Release", "file": "a.c", "command": "clang-22 -O3 -I../../inc"}]`,
	})
	wantFlags(t, resolve(t, filepath.Join(root, "build/Release/a.c"), "", Settings{}), "-O3 -Iinc")
}

func TestFileWithoutAnEntry(t *testing.T) {
	root := project(t, map[string]string{
		"inc/kernel.h": "", "inc/all.h": `#include "kernel.h"`, "inc/kernel.c": "", "inc/new.c": "", "far/user.cpp": "#  include <all.h>",
		databaseName: `[{"directory": "ROOT", "file": "inc/kernel.c", "command": "clang-22 -O1"},
			{"directory": "ROOT", "file": "start.S", "command": "clang-22"},
			{"directory": "ROOT/far", "file": "user.cpp", "command": "clang-22 -O3 -I../inc"}]`,
	})
	c := resolve(t, filepath.Join(root, "inc/kernel.h"), "", Settings{})
	wantFlags(t, c, "-O3 -Iinc")
	wantNotes(t, c)
	if !c.CXX || c.Includer != filepath.Join(root, "far/user.cpp") {
		t.Errorf("the header is C++: %v, and included by %q", c.CXX, c.Includer)
	}
	c = resolve(t, filepath.Join(root, "inc/new.c"), "", Settings{})
	wantFlags(t, c, "-O1")
	wantNotes(t, c, "no-compile-command:inc/kernel.c")
	if files, err := shared.Files(root, Settings{}); len(files) != 2 {
		t.Errorf("files are %q, %v", files, err)
	}
}

func TestSearchOrderIsClangs(t *testing.T) {
	root := project(t, map[string]string{"a.c": sum, "q/x": "", "i/x": "", "s/x": "", "late/x": ""})
	c := resolve(t, filepath.Join(root, "a.c"), "", Settings{Workspace: root, Flags: strings.Fields("-O2 -idirafter late -isystem s -I/usr/include -Ii -iquote q")})
	out, err := c.Run(t.Context(), append(c.Args.List(), "-v", "-fsyntax-only", c.File), nil)
	must(t, err)
	var got []string
	for _, folder := range c.Includes {
		if !folder.QuoteOnly {
			got = append(got, folder.Path)
		}
	}
	if want := clang.ReadSetup(out.Stderr).Folders; !slices.Equal(got, want) {
		t.Errorf("search order is %q, want %q", got, want)
	}
	for header, want := range map[string]bool{"/usr/include/stdio.h": true, root + "/s/x": true, root + "/i/x": false, root + "/a.h": false} {
		if c.SystemHeader(header) != want {
			t.Errorf("SystemHeader(%s) is not %v", header, want)
		}
	}
}
