package main

import (
	"strings"
	"testing"

	"loopls/internal/testkit"
)

// writeEntries takes commands that end in their source.
func writeEntries(t *testing.T, commands ...string) {
	t.Helper()
	for i, command := range commands {
		file := command[strings.LastIndex(command, " ")+1:]
		commands[i] = `{"directory": ".", "file": "` + file + `", "command": "clang-22 -c ` + command + `"}`
	}
	write(t, "compile_commands.json", "["+strings.Join(commands, ",")+"]")
}

func TestEachBuildOfAFileIsShown(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "a.c", gainLoop)
	writeEntries(t, "-O2 -mavx2 a.c")
	write(t, "old.json", invoke(t, "check", "--format", "json", "a.c").expect(t, 0).out)

	writeEntries(t, "-O0 a.c", "-O2 -mavx2 a.c", "-O2 -msse2 a.c", "-O2 -msse2 -Wall -o again.o a.c", "-O1 a.c")
	invoke(t, "check", "a.c").expect(t, 0, "-O2 -msse2: vectorized 4×2", "-O2 -mavx2: vectorized 8×4", "-O1: not vectorized")
	invoke(t, "explain", "a.c:2").expect(t, 0, "(-O2 -msse2)", "(-O2 -mavx2)")
	for target, want := range map[string]int{"x86_64-linux-gnu": 3, "neon": 2} {
		if units := invoke(t, "check", "--format", "json", "--target", target, "a.c").report(t).Units; len(units) != want {
			t.Errorf("%s has %d units, want %d", target, len(units), want)
		}
	}
	// A baseline that knew one build says nothing about the others.
	invoke(t, "check", "--baseline", "old.json", "a.c").expect(t, 0)
}

func TestVerdictSaysWhatBuildItIsFor(t *testing.T) {
	enter(t)
	write(t, "a.c", "#include <stdlib.h>\nint weight(int);\n"+gainLoop+
		"void ours(int *v, int n) { for (int i = 0; i < n; i++) v[i] = weight(i); }\n"+
		"void theirs(int *v, int n) { for (int i = 0; i < n; i++) v[i] = 3 * rand(); }\n")
	invoke(t, "check", "a.c", "--", "-O0").expect(t, 0, "at -O2: vectorized 4×2")
	invoke(t, "check", "a.c", "--", "-O2").expect(t, 0, "not vectorized: calls `weight`")
	invoke(t, "check", "a.c", "--", "-O2", "-flto").expect(t, 0, "decided at link time: calls `weight`", "not vectorized: calls `rand`")
}

func TestHeaderIsCompiledWhereItsLoopsAre(t *testing.T) {
	const include = "#include \"lib.h\"\n"
	enter(t)
	write(t, "lib.h", "static inline "+gainLoop+"static inline void twice(float *v, int n) { gain(v, 2, n); }\n"+
		"static inline "+blockLoop+"int total(int *, int);\n#ifdef LIB_IMPLEMENTATION\n"+
		"int total(int *v, int n) { int s = 0; for (int i = 0; i < n; i++) s += v[i]; return s; }\n#endif\n")
	write(t, "app.c", include+"int f(int *v) { return total(v, 99); } // Not block(v).\n")
	write(t, "b.c", include+"void g(float *v, int n) { twice(v, n); }\n")
	write(t, "via.h", include+"static inline void via(float *v) { block(v, 3); }\n")
	write(t, "c.c", "#include \"via.h\"\nvoid h(float *v) { via(v); }\n")
	for text, flag := range map[string]string{"#define LIB_IMPLEMENTATION\n": "", "": "-DLIB_IMPLEMENTATION"} {
		write(t, "impl.c", text+include)
		writeEntries(t, "-O2 app.c", "-O2 b.c", "-O2 c.c", "-O2 "+flag+" impl.c")
		if out := invoke(t, "check", "lib.h").expect(t, 0, "3 done", "is compiled through", "b.c", "c.c", "impl.c").out; strings.Contains(out, "not compiled") {
			t.Error(out)
		}
	}
	invoke(t, "explain", "lib.h:6").expect(t, 0, "vectorized")
}

func TestHeaderWhoseCallersDoNotNameItsFunctions(t *testing.T) {
	testkit.Slow(t)
	const body = "{ int *q = p; for (int i = 0, m = n; i < m; i++) q[i] += 3; }"
	for name, c := range map[string]struct{ member, after, caller string }{
		"operator":    {"void operator+=(int) " + body, "", "void z(V &v) { v += 3; }"},
		"call":        {"void operator()() " + body, "", "void z(V &v) { v(); }"},
		"conversion":  {"operator bool() { run(); return n; } void run() " + body, "", "bool z(V &v) { return v; }"},
		"constructor": {"V(int *p, int n) " + body, "using Buffer = V;", "void z(int *p, int n) { Buffer b(p, n); }"},
		"destructor":  {"~V() " + body, "", "void z(int *p, int n) { V v{p, n}; }"},
		"macro":       {"void run() " + body, "#define GO(v) v.run()", "void z(V &v) { GO(v); }"},
	} {
		t.Run(name, func(t *testing.T) {
			enter(t)
			write(t, "v.h", "struct V { int *p; int n;\n"+c.member+"\n};\n"+c.after+"\n")
			write(t, "a.cpp", "#include \"v.h\"\n")
			write(t, "b.cpp", "#include \"v.h\"\nint size(V &v) { return v.n; }\n")
			write(t, "z.cpp", "#include \"v.h\"\n"+c.caller+"\n")
			writeEntries(t, "-O2 a.cpp", "-O2 b.cpp", "-O2 z.cpp")
			invoke(t, "check", "v.h").expect(t, 0, "1 loop in 1 file: 1 done", "z.cpp")
			invoke(t, "check", ".").expect(t, 0, "1 loop in 3 files: 1 done")
		})
	}
}

func TestHeaderThatAMacroNames(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "lib.h", "#ifdef IMPL\n"+gainLoop+"#endif\n")
	write(t, "app.c", "#include \"lib.h\"\n")
	write(t, "names.h", "#define HDR \"lib.h\"\n")
	for text, flag := range map[string]string{
		"#define HDR \"lib.h\"\n#include HDR\n":        "",
		"#include \"names.h\"\n#include HDR\n":         "",
		"#include HDR\n":                               "-I. '-DHDR=<lib.h>'",
		"#define QUOTE(x) #x\n#include QUOTE(lib.h)\n": "",
	} {
		write(t, "z.c", "#define IMPL\n"+text)
		writeEntries(t, "-O2 app.c", "-O2 "+flag+" z.c")
		invoke(t, "check", "lib.h").expect(t, 0, "1 done", "compiled through z.c")
	}
}

func TestAssemblyOfAWindowsBuildHasPositions(t *testing.T) {
	enter(t)
	write(t, "a.c", gainLoop)
	writeEntries(t, "--driver-mode=cl /O2 /Z7 a.c")
	out := invoke(t, "explain", "--format", "json", "a.c:2").expect(t, 0, "mulps", "windows-msvc").out
	if _, rest, _ := strings.Cut(out, "mulps"); !strings.Contains(strings.SplitN(rest, "}", 2)[0], `"line"`) {
		t.Errorf("the multiplication has no line: %.300s", rest)
	}
}
