package edit

import (
	"strings"
	"testing"

	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/loop"
)

func firstLoop(body string) Place {
	file := ast.NewFile(frontend.Parse("t.c", []byte("void f() {\n"+body+"\n}"), false), func() frontend.Macros { return nil })
	place := NewPlace(loop.Loop{Position: file.Position(file.Loops[0].Start)}, file, false)
	place.Parse()
	return place
}

func TestCopiesKeepStyleAndComments(t *testing.T) {
	for before, want := range map[string]string{
		"  for (int i;;) // why\n    a[i] = 2 * i; // twice":                   "if (c) // why\n    a[i + 1] = 2 * (i + 1); // twice",
		"\tfor (int i;;) {\r\n\t\t// first\r\n\t\tg(i);\r\n\t\t// last\r\n\t}": "if (c) {\r\n\t\t// first\r\n\t\tg(i + 1);\r\n\t\t// last\r\n\t}",
		"   for (int i;;)\n   {\n      if (i)\n         x = i & 1;\n   }":      "if (c)\n   {\n      if (i + 1)\n         x = (i + 1) & 1;\n   }",
		"  for (int i;;) { g(-i); h(); }":                                      "if (c) {\n    g(-(i + 1)); h();\n  }",
	} {
		p := firstLoop(before)
		body := p.CopyBody(p.Stmt.Body, SubstituteAll(p.Stmt.Body, ast.First[*ast.Var](p.Stmt), "i + 1", loop.OpAdd)...)
		if got := p.Written(p.Headed("if (c)", p.HeaderComment(p.Stmt), body), p.Start); got != want {
			t.Errorf("%q became %q", before, got)
		}
	}
}

func TestOmit(t *testing.T) {
	p := firstLoop("  for (;;) {\n    a(); // one\n    // two\n    b();\n    c();\n  }")
	for i, want := range []Code{"// two\nb();\nc();", "a(); // one\nc();", "a(); // one\n// two\nb();"} {
		if got := p.CopyBody(p.Stmt.Body, p.Omit(p.Stmt.Body.Children()[i])); got != want {
			t.Errorf("without statement %d: %q", i, got)
		}
	}
}

func TestReplacing(t *testing.T) {
	for before, want := range map[string]string{
		"  for (;;) {$}\n  g();":              "  int i;\n  b();\n  g();",
		"  for (;;) {$}\n  g(i);":             "  {\n    int i;\n    b();\n  }\n  g(i);",
		"  if (c)\n    for (;;) a($); // why": "  if (c) {\n    int i;\n    b();\n  }",
		"  if (c) for (;;) {$}\n  else g();":  "  if (c) {\n    int i;\n    b();\n  }\n  else g();",
		"#pragma unroll\n  for (;;) {$}":      "  int i;\n  b();",
	} {
		p := firstLoop(strings.Replace(before, "$", "", 1))
		p.Loop.End = p.File.Position(len("void f() {\n") + strings.Index(before, "$"))
		e, ok := p.Replacing("int i;\nb();", "i")
		if got := string(Apply(p.File.Text, []Edit{e}, 0)); !ok || got != "void f() {\n"+want+"\n}" {
			t.Errorf("%q became %q", before, got)
		}
	}
}
