package edit

import (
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
