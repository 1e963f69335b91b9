package ast

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"loopls/frontend"
	"loopls/internal/testkit"
	"loopls/loop"
)

// parse returns the function f of a text.
func parse(text string, cxx bool) *Func {
	macros := frontend.Macros{}
	macros.Read([]byte(text))
	file := NewFile(frontend.Parse("t.c", []byte(text), cxx), func() frontend.Macros { return macros })
	return file.FuncAt(strings.Index(text, "void f("))
}

func (f *Func) code(n Node) string {
	if n == nil {
		return ""
	}
	return f.file.Code(n.Span())
}

func inBothLanguages(t *testing.T, test func(t *testing.T, cxx bool)) {
	t.Run("C", func(t *testing.T) { test(t, false) })
	t.Run("C++", func(t *testing.T) { test(t, true) })
}

func TestStatementsHaveTheirParts(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, cxx bool) {
		f := parse(`void f(int *a, int n) {
  static const unsigned char k = 3, *p;
#pragma unroll 2
  for (int i = 0; i < n; i++, a++) // Why.
    if ((a[i] > k)) a[i] += g(n, 1); else break;
  do n--; while (n);
  switch (n) { case 1: while (n > 2) ; }
}`, cxx)
		var got []string
		for n := range All[Node](f.Block) {
			switch n := n.(type) {
			case *Decl:
				got = append(got, fmt.Sprint(n.Keywords, f.code(n.Type), "|", f.code(n.Vars[0].Value), "|", n.Vars[len(n.Vars)-1].Derived))
			case *Loop:
				got = append(got, fmt.Sprint(n.Kind, "|", f.code(n.Init), "|", f.code(n.Cond), "|", len(Split(n.Step))))
			case *If:
				got = append(got, f.code(n.Cond)+"|"+f.code(n.Then)+"|"+f.code(n.Else))
			case *Assign:
				got = append(got, loop.Compose(n.Op, Expr(n.Target), Expr(n.Value)).String())
			case *Switch:
				got = append(got, f.code(n.Cond)+"|"+f.code(First[*Case](n.Body).Value))
			}
		}
		want := []string{
			"[static const]unsigned char|3|true", "for|int i = 0;|i < n|2", "[]int|0|false", "(a[i] > k)|a[i] += g(n, 1);|break;",
			"a[i] + g(n, 1)", "do||n|0", "n|1", "while||n > 2|0",
		}
		if !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	})
}

// In each text, a comment after `x` numbers its declarations, and says which of them a use refers to. 0 is none.
func TestNamesResolveToTheirDeclarations(t *testing.T) {
	for text, cxx := range map[string]bool{
		"void f(int x/*1*/) { x/*1*/++; { int x/*2*/ = sizeof(x/*2*/); s.x = x/*2*/; } return x/*1*/; }":      false,
		"void f(void) { x/*0*/ = 1; for (int x/*1*/ = 0; x/*1*/ < 3;) g((x/*1*/) - 1); x/*0*/ = 2; }":         false,
		"void f(int x/*1*/) { int g(int x/*2*/); int a[x/*1*/]; enum { x/*3*/ }; ODD(x/*3*/, <) }":            false,
		"void f(int x/*1*/) { auto g = [&](int x/*2*/) { return x/*2*/; }; T t(x/*1*/); }":                    true,
		"void f(V &v) { for (auto &[k, x/*1*/] : v) x/*1*/++; if (int x/*2*/ = g()) h(x/*2*/); h(x/*0*/); }":  true,
		"struct S { int x; void f(V v) { for (int x/*1*/ : v) g(static_cast<long>(x/*1*/)); x/*0*/ = 0; } };": true,
	} {
		f := parse(text, cxx)
		mark := func(end int) string { return text[end : end+len("/*0*/")] }
		seen := len(slices.DeleteFunc(slices.Concat(f.Params, slices.Collect(All[*Var](f.Block))), func(v *Var) bool { return v.Name != "x" }))
		for use := range All[*Ident](f.Block) {
			if use.Name != "x" {
				continue
			}
			seen++
			got := "/*0*/"
			if use.Var != nil {
				got = mark(use.Var.NameSpan.End)
			}
			if got != mark(use.Span().End) || use.Var != nil && !use.Var.Scope.Contains(use.Span().Start) {
				t.Errorf("%s: the use at %d resolves to %s", text, use.Span().Start, got)
			}
		}
		if want := strings.Count(text, "x/*"); seen != want {
			t.Errorf("%s: %d of %d names are in the tree", text, seen, want)
		}
	}
}

func TestMacrosAndBranchesAreMarked(t *testing.T) {
	f := parse(`#define INNER(arg) (arg + bias + s->member)
#define OUTER INNER(1)
void f(int *a) {
#ifdef A
  a[0] = OUTER;
#else
  a[0] = other;
#endif
#if 0
  a[0] = retired;
#endif
}`, false)
	if names := slices.Collect(All[*Ident](f.Block)); len(names) != 4 || !names[1].Macro || names[3].Macro {
		t.Errorf("got %+v", names)
	}
	if len(f.Branches) != 3 || f.Branches[1].Hidden || !f.Branches[2].Hidden || len(f.file.Directives(f.Body)) != 5 {
		t.Errorf("got %+v", f.Branches)
	}
	for name, want := range map[string][2]bool{"bias": {true, true}, "retired": {true, true}, "other": {true, false}, "arg": {}, "member": {}} {
		if got := [2]bool{f.Mentions(name), f.Hides(f.Block, name)}; got != want {
			t.Errorf("%s is mentioned and hidden: %v", name, got)
		}
	}
}

func TestHowAnExpressionIsUsed(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, cxx bool) {
		for body, want := range map[string]string{
			"g(p->n);":                "always",
			"g((p)->n + 1);":          "always",
			"++(p->n);":               "written always",
			"p->n <<= 1;":             "written always",
			"g(&p->n.x);":             "addressed always",
			"g((T)&p->n);":            "addressed always",
			"g(&p->n[1]);":            "always",
			"g(k & p->n);":            "always",
			"if (p->n) g();":          "always",
			"if (k) g(p->n);":         "",
			"g(k && p->n);":           "",
			"if (k) return; g(p->n);": "",
			"while (k) g(p->n);":      "",
		} {
			f := parse("void f(S *p, int k) { "+body+" }", cxx)
			use := Find(f.Block, loop.Select(loop.OpArrow, loop.Name("p"), "n"))[0]
			got := map[string]bool{"written": IsWritten(use), "addressed": IsAddressed(use), "always": AlwaysRuns(use, f.Block)}
			for word, holds := range got {
				if holds != strings.Contains(want, word) {
					t.Errorf("%s: %s is %v", body, word, holds)
				}
			}
		}
	})
}

// Users ask for fixes in the middle of an edit, and macros make valid code look broken.
func TestAnyTextGivesAWellFormedTree(t *testing.T) {
	testkit.Seed(t)
	words := strings.Fields("for if else while do int x y M ( ) ( ) [ ] { } ; ; , = + ++ * & < -> . ? : 1 sizeof case")
	rapid.Check(t, func(t *rapid.T) {
		body := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 30).Draw(t, "body"), " ")
		f := parse("void f(int x) { "+body+" }", rapid.Bool().Draw(t, "cxx"))
		if f == nil {
			return
		}
		for n := range All[Node](f.Block) {
			_, _ = Expr(n), IsPure(n)
			for _, child := range n.Children() {
				if child.Parent() != n || child.Span().Start < n.Span().Start || child.Span().End > n.Span().End {
					t.Fatalf("%q is no part of %q", f.code(child), f.code(n))
				}
			}
		}
	})
}
