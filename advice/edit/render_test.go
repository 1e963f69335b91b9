package edit

import (
	"strings"
	"testing"

	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/loop"
)

// render applies a plan to the first loop of a function's body. A `$` marks the token at which clang says the loop ends.
func render(body string, plan Plan) (after string, loops []int, ok bool) {
	const head, tail = "void f() {\n", "\n}"
	end := len(head) + strings.Index(body, "$")
	text := head + strings.Replace(body, "$", "", 1) + tail
	file := ast.NewFile(frontend.Parse("t.c", []byte(text), false), func() frontend.Macros { return nil })
	place := NewPlace(loop.Loop{Position: file.Position(file.Loops[0].Start), End: file.Position(end)}, file, false)
	place.Parse()
	patch, ok := place.Render(plan)
	edited := string(Apply(file.Text, patch.Edits, 0))
	for _, offset := range patch.Loops(patch.Edits) {
		loops = append(loops, offset-len(head))
	}
	return edited[len(head) : len(edited)-len(tail)], loops, ok
}

func TestRender(t *testing.T) {
	statement, inBody, copied := Step{Statement: "s();"}, AddToBody("p", ""), Step{CopyIf: "c"}
	hint := AddOption("unroll", "disable")
	const refused = ""
	cases := []struct {
		name          string
		plan          Plan
		before, after string
	}{
		{"in a list", Plan{statement}, "  x();\n  for (;;) y($);", "  x();\n  s();\n  for (;;) y();"},
		{"under an if", Plan{statement}, "  if (a)\n    for (;;) y$++;\n  else z();", "  if (a) {\n    s();\n    for (;;) y++;\n  }\n  else z();"},
		{"inside a line", Plan{statement}, "  if (a) for (;;) y = $1;", "  if (a) { s(); for (;;) y = 1; }"},
		{"before the pragmas", Plan{statement, hint}, "#pragma clang loop unroll_count(2)\n  for (;;) {$}", "  s();\n#pragma clang loop unroll(disable)\n  for (;;) {}"},
		{"both pairs of braces", Plan{statement, inBody}, "  if (a)\n    for (;;)\n      y($);", "  if (a) {\n    s();\n    for (;;) {\n      #pragma p\n      y();\n    }\n  }"},
		{"a copy", Plan{copied, statement}, "  for (;;) y($);", "  if (c) {\n    s();\n    for (;;) y();\n  } else {\n    s();\n    for (;;) y();\n  }"},
		{"a macro ends an expression", Plan{inBody}, "  for (;;)\n   y = $M(1);", "  for (;;) {\n   #pragma p\n   y = M(1);\n  }"},

		{"a macro is the body", Plan{inBody}, "  for (;;) $M(1);", refused},
		{"an unknown pragma belongs to the loop", Plan{statement}, "#pragma acc parallel loop\n  for (;;) {$}", refused},
		{"the pragma is conditional", Plan{statement}, "#if A\n#pragma unroll\n#endif\n  for (;;) {$}", refused},
		{"the if is conditional", Plan{statement}, "  if (a)\n#define B\n  for (;;) {$}", refused},
		{"edits overlap", Plan{{Edits: []Edit{Replace(frontend.Span{Start: 13, End: 16}, "a"), Insert(14, "b")}}}, "  for (;;) {$}", refused},
	}
	for _, c := range cases {
		after, loops, ok := render(c.before, c.plan)
		if ok != (c.after != refused) || ok && after != c.after {
			t.Errorf("%s: got %v and\n%s", c.name, ok, after)
		}
		if ok && len(loops) != strings.Count(after, "for") {
			t.Errorf("%s: the new loops are at %v", c.name, loops)
		}
		for _, offset := range loops {
			if !strings.HasPrefix(after[offset:], "for") {
				t.Errorf("%s: no loop starts at %d", c.name, offset)
			}
		}
	}
}

func TestAPlanKnowsItsStepsByWhatTheyDo(t *testing.T) {
	size := loop.Select(loop.OpArrow, loop.Name("t"), "size")
	local := func(name string) Step { return Step{Local: &Local{Name: name, Object: size}} }
	reworded := AddOption("vectorize_width", "4")
	reworded.Action = "correct the hint to %s"
	plan := Plan{local("n"), AddOption("vectorize_width", "4")}
	if !plan.Covers(Plan{local("m"), reworded}) || plan.Covers(Plan{AddOption("vectorize_width", "8")}) {
		t.Error("steps are told apart by their words")
	}
	if got := plan.Original(loop.Compose(loop.OpAdd, loop.Name("i"), loop.Name("n"))).String(); got != "i + t->size" {
		t.Errorf("got %s", got)
	}
}
