package frontend

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"loopls/internal/testkit"
)

// drawPragma returns a pragma from the grammar, written in any way, with the options that it must give.
func drawPragma(t *rapid.T, lineEnd string) (text, want string) {
	form := rapid.SampledFrom(Forms).Draw(t, "form")
	words := strings.Fields(rapid.SampledFrom(form.Names).Draw(t, "name"))
	var wanted []string
	if form.Own != nil {
		wanted = append(wanted, form.Own.Name+"=")
	}
	for _, spec := range form.Options {
		if rapid.Bool().Draw(t, "use") {
			value := rapid.SampledFrom(append(slices.Clone(spec.Values), Value{Name: "N"})).Draw(t, "value").Name
			words, wanted = append(words, spec.Name, "(", value, ")"), append(wanted, spec.Name+"="+value)
		}
	}
	if rapid.Bool().Draw(t, "operator") {
		return `_Pragma("` + strings.Join(words, " ") + `")`, strings.Join(wanted, " ")
	}
	gap := rapid.SampledFrom([]string{" ", "\t", " \\" + lineEnd, " /* \xe9" + lineEnd + "*/ "}).Draw(t, "gap")
	return lineEnd + "#pragma " + strings.Join(words, gap) + lineEnd, strings.Join(wanted, " ")
}

func TestPragmasStayWithTheirLoops(t *testing.T) {
	testkit.Seed(t)
	rapid.Check(t, func(t *rapid.T) {
		lineEnd := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line end")
		text := rapid.SampledFrom([]string{"", byteOrderMark}).Draw(t, "mark") + "void f(int n) {"
		var want, got []string
		depth := 0
		for range rapid.IntRange(1, 6).Draw(t, "loops") {
			var pragma, hints string
			if rapid.Bool().Draw(t, "hinted") {
				pragma, hints = drawPragma(t, lineEnd)
			}
			text += pragma
			want = append(want, fmt.Sprint(len(text), depth, hints))
			text += rapid.SampledFrom([]string{"for (;;)", "while (n)"}).Draw(t, "header")
			if depth++; rapid.Bool().Draw(t, "innermost") {
				text, depth = text+" n--; // for (;;)"+lineEnd, 0
			}
		}
		f := Parse("a.c", []byte(text+";}"), rapid.Bool().Draw(t, "C++"))
		for _, l := range f.Loops {
			hints := ""
			for _, p := range l.Pragmas {
				hints += options(p)
			}
			got = append(got, fmt.Sprint(f.Offset(f.Position(l.Start)), l.Depth, hints))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("void f(int *a) {\n#pragma clang loop unroll(full)\nfor (;;) do a[0]++; while (a->b); }", 50, false)
	f.Add("#define V(x) _Pragma(\"omp simd\") for (\n#if 0\n'\n#else\nV(1) R\"(\n#endif\n#line 3 \"x\"", 20, true)
	f.Add("#pragma clang lop vectorize_width(4, ", 37, false)
	f.Fuzz(func(t *testing.T, text string, offset int, cxx bool) {
		file := Parse("a.c", []byte(text), cxx)
		position := file.Position(min(max(offset, 0), len(text)))
		spans := []Span{file.statementAround(file.Offset(position))}
		for _, e := range file.ExpressionsAt(position) {
			spans = append(spans, e.Span, e.Operand)
		}
		for _, l := range file.Loops {
			spans = append(spans, l.Span, l.Keyword, l.Header, l.Body, l.Init, l.Condition)
		}
		for _, fn := range file.Functions {
			spans = append(spans, fn.Span, fn.NameSpan, fn.Body)
		}
		for _, p := range file.Pragmas {
			spans = append(spans, p.Span)
		}
		for _, s := range spans {
			if s.Start < 0 || s.Start > s.End || s.End > len(text) {
				t.Errorf("span %v of %d bytes", s, len(text))
			}
		}
		outline := NewOutline("a.c", []byte(text), cxx)
		slice := outline.Slice(nil, map[int]bool{0: true, 1: true})
		if preambles := outline.Preambles(); len(preambles) > 0 {
			slice = preambles[0].Skip(slice)
		}
		if got, want := NewLines("", slice).Position(len(slice)).Line, file.Position(len(text)).Line; got != want {
			t.Errorf("the slice has %d lines of %d", got, want)
		}
		file.MacroBefore(file.Offset(position))
		ReadPreprocessed([]byte(text), "/")
		if _, typed := Complete(text); typed > len(text) {
			t.Errorf("%d bytes typed of %d", typed, len(text))
		}
	})
}
