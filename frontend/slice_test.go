package frontend

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func definitions(o *Outline) []string {
	var list []string
	for _, d := range o.Definitions {
		text := fmt.Sprint(d.Name, []string{"()", "!", "="}[d.Kind], strings.Repeat(" static", map[bool]int{true: 1}[d.Static]))
		for _, use := range d.Uses {
			text += " >" + o.Definitions[use].Name
		}
		list = append(list, text)
	}
	return list
}

func TestOutline(t *testing.T) {
	for text, want := range map[string][]string{
		"#define local static\n#define TWICE(x) f(x) + f(x)\nlocal int f(int); static int n, (*hook)(int) = f, t[2] = {1, 2};\nint f(int x) { return n; }\n" +
			"struct s { int a; } v = {0};\nint (*g(void))(int) { return TWICE(1); }\nvoid h() {\n#include \"x.def\"\n}": {
			"n= static", "hook= static >f", "t= static", "f() static >n", "g() >f >f", "h()"},
		"namespace { int f() { return 1; } } extern \"C\" { struct S { int m() { return f(); } }; }\nS::S() : a{1}, b(2) { } int S::k() const { }\n" +
			"template <class T = int> T t(T x) { } auto d() { } bool operator==(S, S) { }": {
			"f() static", "S! >f", "S()", "k()", "t!", "d!", "=!"},
	} {
		if got := definitions(NewOutline("a.c", []byte(text), strings.Contains(text, "namespace"))); !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestSliceKeepsPositionsAndDirectives(t *testing.T) {
	const text = "static int n;\r\nvoid f() { /* a\r\n*/\r\n#define K 2\r\n#pragma unroll\r\n for (;;); } void g() { }\r\nvoid S::m() { } int x;"
	const want = "static int " + keepAlive + "n;\r\nvoid f() ;\n\n#define K 2\n\n             void g() { }\r\n                int x;"
	if got := NewOutline("a.c", []byte(text), true).Slice(map[int]bool{2: true}, map[int]bool{0: true}); string(got) != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestPreambles(t *testing.T) {
	// ^ marks the end of each.
	for _, marked := range []string{
		"// a\n#define A\n#include <a>\n#if B\n#include <b>\n#endif^\n#define C\nvoid f() { }\n#include <c>\n",
		"#include <a>^\nint x;\n#ifdef ALL\n#include <b>^\n#if C\n#include <c>^\nstatic int y;\n#endif\n#endif\n",
		"#if A\n#include <a>\n#else^\nvoid f() { }\n#endif\n",
		"#include <a>^\nenum {\n#include <names>\n};\n",
	} {
		text := strings.ReplaceAll(marked, "^", "")
		got := text
		for _, p := range NewOutline("a.c", []byte(text), false).Preambles() {
			got = got[:p.Length] + "^" + got[p.Length:]
		}
		if got != marked {
			t.Errorf("got  %q\nwant %q", got, marked)
		}
	}
}

func BenchmarkOutline(b *testing.B) {
	text := readStbImage(b)
	for b.Loop() {
		NewOutline(stbImage, text, false).Slice(nil, nil)
	}
}
