package rewrite

import (
	"slices"
	"strconv"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/loop"
)

// unrollBounded unrolls by the most iterations that a loop can have, where a full unrolling wants a constant count.
//
//	#pragma clang loop unroll(full)    →   #pragma clang loop unroll_count(12)
//	for (i = 0; i < n && i < 12; i++)      for (i = 0; i < n && i < 12; i++)
type unrollBounded struct{}

// longestUnrolled is in iterations. Nobody who asked for a full unrolling had more copies than that in mind.
const longestUnrolled = 64

func (unrollBounded) applies(s *Site, p Problem) bool {
	asksForAll := func(h loop.Hint) bool {
		return h.Option == "unroll" && (h.Value == "full" || h.Value == "enable" || h.Value == "")
	}
	return p.Goal == HonoredHints && p.Pragma == nil && slices.ContainsFunc(s.Loop.IgnoredHints(), asksForAll)
}

func (unrollBounded) apply(s *Site, _ Problem) []edit.Plan {
	most, isBounded := s.Loop.Trip.Greatest()
	if !isBounded {
		most, isBounded = s.clampedBound()
	}
	if !isBounded || most < 2 || most > longestUnrolled {
		return nil
	}
	count := strconv.Itoa(most)
	for _, pragma := range s.Pragmas {
		if pragma.Text == "unroll" && edit.Editable(pragma) && s.File.Text[pragma.Start] == '#' {
			return just(edit.Step{Action: "correct the hint to %s", Subject: "unroll " + count, Edits: []edit.Edit{edit.Insert(pragma.End, " "+count)}})
		}
	}
	if !slices.ContainsFunc(s.Pragmas, func(pragma frontend.Pragma) bool { return pragma.Form == frontend.ClangLoop }) {
		return nil
	}
	step := edit.AddOption("unroll_count", count)
	step.Action = "correct the hint to %s"
	return just(step)
}

// clampedBound guesses the most iterations from a number that the function compares the bound with, as in `if (n > 16) n = 16;`.
// A wrong guess costs only speed.
func (s *Site) clampedBound() (most int, ok bool) {
	h, ok := s.headerOf(s.Stmt)
	if !ok || h.step != 1 {
		return 0, false
	}
	for _, use := range ast.Find(s.Func.Block, ast.Expr(h.bound)) {
		test, isTest := ast.User(use).(*ast.Binary)
		if isTest && mirrored[test.Op] != 0 && test.Span().End < s.Start {
			limit, _ := literalValue(test.Y)
			most = max(most, limit)
		}
	}
	return most, most > 0
}
