package test

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/loop"
	"loopls/toolchain"
)

// buildFiles is a project that compiles only with its build's include folder, macro and precompiled header.
var buildFiles = map[string]string{
	"include/scale.h": "static inline void halve(sample *a, int n) {\n  for (int i = 0; i < n; i++) a[i] /= 2;\n}\n",
	"pch/types.h":     "#pragma once\ntypedef float sample;\n",
	"src/gain.c": `#include <scale.h>
_Static_assert(sizeof NAME == sizeof "two words", "the macro lost its quoting");
void gain(sample *a, int n) {
  for (int i = 0; i < n; i++) a[i] *= 3;
  halve(a, n);
}
`,
	"CMakeLists.txt": `cmake_minimum_required(VERSION 3.16)
project(gain C)
add_library(gain src/gain.c)
target_include_directories(gain PRIVATE include)
target_compile_definitions(gain PRIVATE [[NAME="two words"]])
target_compile_options(gain PRIVATE -ftree-vectorize -mavx2 -Werror)
target_precompile_headers(gain PRIVATE pch/types.h)
`,
	"meson.build": `project('gain', 'c')
static_library('gain', 'src/gain.c', include_directories: 'include', c_pch: 'pch/types.h', c_args: ['-ftree-vectorize', '-mavx2', '-DNAME="two words"'])
`,
	"Makefile": "gain.o:\n\tcd src && ccache $(CC) -O2 -flto -ftree-vectorize -mavx2 -MD -I../include -include ../pch/types.h -DNAME='\"two words\"' -c gain.c\n",
}

func TestGeneratedDatabases(t *testing.T) {
	testkit.Slow(t)
	builds := map[string]struct {
		script string
		notes  []loop.NoteCode
	}{
		"cmake": {"cmake -B out/Release -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON && cmake --build out/Release", nil},
		"meson": {"meson setup builddir", []loop.NoteCode{loop.UnoptimizedBuild}},
		"bear":  {"bear -- make", []loop.NoteCode{loop.LTOPreview}},
	}
	for tool, build := range builds {
		for _, compiler := range []string{"gcc-12", "clang-19"} {
			t.Run(tool+"/"+compiler, func(t *testing.T) {
				t.Parallel()
				root := filepath.Join(t.TempDir(), "my project")
				for name, text := range buildFiles {
					testkit.Write(t, root, name, text)
				}
				generate := exec.CommandContext(t.Context(), "sh", "-c", build.script)
				generate.Dir, generate.Env = root, append(generate.Environ(), "CC="+compiler, "CCACHE_DIR="+t.TempDir())
				if out, err := generate.CombinedOutput(); err != nil {
					t.Fatalf("%v\n%s", err, out)
				}

				for path, loops := range map[string]int{".": 2, "include/scale.h": 1} {
					unit := checkOne(t, filepath.Join(root, path))
					got := collect(unit.Notes, func(n loop.Note) []loop.NoteCode { return []loop.NoteCode{n.Code} })
					want := slices.Clone(build.notes)
					if path != "." {
						want = append(want, loop.Includers)
					}
					if !slices.Equal(got, want) || !strings.HasPrefix(unit.Compiler, strings.Replace(compiler, "-", " ", 1)) {
						t.Errorf("%s: %s, with the notes %q", path, unit.Compiler, unit.Notes)
					}
					summaries := collect(unit.Loops, func(l loop.Loop) []string { return []string{l.Summary} })
					if len(summaries) != loops || strings.Count(strings.Join(summaries, "\n"), "vectorized 8") != loops {
						t.Errorf("%s: want %d loops in AVX2, got %q", path, loops, summaries)
					}
				}
			})
		}
	}
}

func checkOne(t *testing.T, path string) loop.Unit {
	t.Helper()
	var report loop.Report
	out := testkit.Output(t, testkit.Binary(t), "check", "--no-cache", "--format", "json", path)
	if err := json.Unmarshal([]byte(out), &report); err != nil || len(report.Units) != 1 {
		t.Fatalf("%v\n%s", err, out)
	}
	return report.Units[0]
}

func TestDoctor(t *testing.T) {
	testkit.Slow(t)
	root := t.TempDir()
	file := testkit.Write(t, root, "a.c", "#include <stdio.h>\n")
	testkit.Write(t, root, "compile_flags.txt", "--target=hexagon\n-mv69\n-fipa-pta\n")
	// What it says of another machine's C library depends on what is installed, so only the rows are checked.
	everyTarget := testkit.Output(t, testkit.Binary(t), "doctor")
	for _, preset := range toolchain.Presets() {
		if !strings.Contains(everyTarget, "\n"+preset.Name+" ") {
			t.Errorf("%s has no row in:\n%s", preset.Name, everyTarget)
		}
	}
	for want, args := range map[string][]string{
		"(clang 15.|llvm-mca|hexagon, hexagonv60|headers are newlib's":                             {"doctor", "--clang", "clang-15", "--target", "hexagon"},
		"compile_flags.txt|hexagonv69|/usr/include/newlib (system)|flags-dropped|compiles, with 0": {"doctor", file},
	} {
		out := testkit.Output(t, testkit.Binary(t), args...)
		for part := range strings.SplitSeq(want, "|") {
			if !strings.Contains(out, part) || strings.Contains(out, "does not compile") {
				t.Errorf("%q does not show %q:\n%s", args, part, out)
			}
		}
	}
}
