package frontend

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

const stbImage = "/usr/include/stb/stb_image.h"

func parse(text string) *File {
	return Parse("/p/a.c", []byte(text), strings.Contains(text, "template"))
}

// outline lists each loop as function/depth/header/pragmas.
func outline(f *File) []string {
	var lines []string
	for _, l := range f.Loops {
		line := fmt.Sprintf("%s/%d/%s", f.Functions[l.Function].Name, l.Depth, f.Code(l.Header))
		for _, p := range l.Pragmas {
			line += "/" + p.Text
		}
		lines = append(lines, line)
	}
	return lines
}

func TestLoops(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"kinds": {"void f(int n) { for (;;) while (n) do n--; while (n > 3); /* for (;;); */ }",
			[]string{"f/0/for (;;)", "f/1/while (n)", "f/2/while (n > 3)"}},
		"pragma between loops": {"void f(int n) {\n#pragma nounroll\nfor (;;)\n#pragma clang loop \\\r\n unroll(full) // why\nwhile (n) for (;n;) n--; }",
			[]string{"f/0/for (;;)/nounroll", "f/1/while (n)/clang loop unroll(full)", "f/2/for (;n;)"}},
		"macros for pragmas": {"#define P(x) _Pragma(#x)\n#define V _Pragma(\"omp simd\")\n#define W V\nvoid f(int n) { W for (;;) P(unroll 2) _Pragma(\"nounroll\") while (n); }",
			[]string{"f/0/for (;;)/omp simd", "f/1/while (n)/nounroll"}},
		"branches that each open a block": {"void f(int n) {\n#if A\nwhile (n) {\n#else\nwhile (!n) {\n#endif\n}}\nvoid g() { for (;;); }",
			[]string{"f/0/while (n)", "g/0/for (;;)"}},
		"whole branches": {"#if A\nvoid f() { for (;;); }\n#else\nvoid g() { for (;;); }\n#endif\n#if 0\nit's { not code\n#endif\nvoid h() { for (;;); }",
			[]string{"f/0/for (;;)", "g/0/for (;;)", "h/0/for (;;)"}},
		"mark, Latin-1 and literals": {byteOrderMark + "#define A \xe9\nAPI char *f(void) { g(\"}\\\"\", '}', '\\''); // \xe9\\\n}\n for (;;); }",
			[]string{"f/0/for (;;)"}},
		"a function that tree-sitter cannot parse": {"int f() { int r; __asm { mov eax,1\n cpuid\n mov r,edx }\n return r; }\nint g(a) int a; { for (;;); } void h() { for (;;); }",
			[]string{"g/0/for (;;)", "h/0/for (;;)"}},
		"braces among the parameters": {"void f(struct { int a; } *p) { for (;;); }", []string{"f/0/for (;;)"}},
		"C++": {"namespace n { template <class T> struct S { T &at(V v) { auto s = R\"x(\")}\n)x\"; for (auto x : v) [&] { while (1'0); }(); } }; void S::g() { for (;;); } }",
			[]string{"at/0/for (auto x : v)", "at/1/while (1'0)", "S::g/0/for (;;)"}},
	} {
		if got := outline(parse(c.text)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestLoopClausesAndParameters(t *testing.T) {
	f := parse("static inline int *f(float *const out, int *__restrict *rows, short in[restrict 4], int n) { for (int i = 0; i < n; i++) { } }")
	fn, l := f.Functions[0], f.Loops[0]
	got := fmt.Sprint(fn.Static, fn.Inline, []string{f.Source(l.Init), f.Source(l.Condition), f.Source(l.Body)})
	for _, p := range fn.Parameters {
		got += fmt.Sprintf("|%s %s %v %v %s", p.Name, f.Source(p.Declarator), p.Pointer, p.Restrict, f.Source(Span{p.Qualifier, p.End}))
	}
	want := "true true [int i = 0 i < n { }]|out *const out true false out|rows *__restrict *rows true false rows" +
		"|in in[restrict 4] true true restrict 4]|n n false false n"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestExpressions(t *testing.T) {
	// ^ marks the position.
	for text, want := range map[string][3]string{
		"t->^bytes[c] = 0;":                  {"t->bytes[c]", "t->bytes[c]", "t->bytes[c] = 0"},
		"if (x) a[i] /* sum */ ^+= b[i];":    {"a[i] += b[i]", "a[i]", "a[i] += b[i]"},
		"if (x) y = 1; else s = ^m[i][j];":   {"m[i][j]", "m[i][j]", "s = m[i][j]"},
		"if (^*p++ > 0) y = 1;":              {"*p++", "*p++", "if (*p++ > 0)"},
		"for (i = 0; i < t->^size; i++) x;":  {"t->size", "t->size", "for (i = 0; i < t->size; i++)"},
		"for (;;) ^PIXEL(x, y) = 1;":         {"PIXEL(x, y)", "PIXEL(x, y)", "PIXEL(x, y) = 1"},
		"do { x = a ^/ b; } while (x);":      {"a / b", "", "x = a / b"},
		"do x++; while (^s->next(\"a;b\"));": {`s->next("a;b")`, "s", `while (s->next("a;b"))`},
	} {
		text = "void f() { " + text + " }"
		f := parse(strings.Replace(text, "^", "", 1))
		p := f.Position(strings.Index(text, "^"))
		if got := [3]string{f.ExpressionAt(p), f.AccessAt(p), f.Code(f.statementAround(f.Offset(p)))}; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func readStbImage(t testing.TB) []byte {
	t.Helper()
	text, err := os.ReadFile(stbImage)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestEveryLoopOfARealFileIsInAFunction(t *testing.T) {
	f := Parse(stbImage, readStbImage(t), false)
	keywords := 0
	for _, word := range f.Tokens(Span{0, len(f.Text)}) {
		if word == "for" || word == "while" {
			keywords++
		}
	}
	if len(f.Loops) != keywords {
		t.Errorf("%d loops for %d keywords", len(f.Loops), keywords)
	}
	for _, l := range f.Loops {
		// This library closes each function of several lines at the start of a line.
		if l.Function < 0 || strings.Contains(f.Source(Span{f.Functions[l.Function].Start, l.Start}), "\n}") {
			t.Errorf("%s: not in its function", f.Position(l.Start).Place())
		}
	}
}

func BenchmarkParse(b *testing.B) {
	image := readStbImage(b)
	loops := func(n int) []byte {
		return []byte("void f(int *a, int n) {\n" + strings.Repeat("#pragma unroll\nfor (int i = 0; i < n; i++) a[i]++;\n", n) + "}")
	}
	for name, text := range map[string][]byte{"image": image, "image×32": slices.Repeat(image, 32), "loops×2000": loops(2000), "loops×20000": loops(20000)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Parse(stbImage, text, false)
			}
		})
	}
}
