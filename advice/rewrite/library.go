package rewrite

import (
	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/loop"
)

// This file is about a loop inside a library's algorithm. The user can change only the flags, and the lambda that the call is given.

// libraryRegistry is the registry for such a loop.
var libraryRegistry = [][]rewrite{
	{captureCopies{}},
	{liftLimits{}},
	{dropFlag{}},
	{reassociateInCall{}, noNaNs{}},
	{noErrno{}, vectorMath{}, limitedRange{}, noTraps{}},
	{vectorUnitFlags{}},
}

func (s *Site) registry() [][]rewrite {
	if s.Loop.Origin == loop.FromLibrary {
		return libraryRegistry
	}
	return registry
}

// libraryCall returns the call that holds the loop, or nil.
func libraryCall(place *edit.Place) *ast.Call {
	if place.Func == nil || place.Loop.Origin != loop.FromLibrary {
		return nil
	}
	for call := range ast.All[*ast.Call](place.Func.Block) {
		if call.Func.Span().Contains(place.Start) {
			return call
		}
	}
	return nil
}

// lambdas returns those that are written in the call's arguments.
func (s *Site) lambdas() (found []*ast.Lambda) {
	if call := libraryCall(&s.Place); call != nil && !call.Broken() && !s.HoldsDirective(call) && macroCallAround(call) == nil {
		for _, argument := range call.Args {
			if lambda, ok := argument.(*ast.Lambda); ok && len(ast.Statements(lambda.Body)) > 0 {
				found = append(found, lambda)
			}
		}
	}
	return found
}

// reassociateInCall lets the compiler reorder a sum: by a pragma if the lambda adds, and by flags if the library does.
//
//	std::accumulate(v.begin(), v.end(), 0.f,     →   std::accumulate(v.begin(), v.end(), 0.f, [](float s, float x) {
//	  [](float s, float x) { return s + x * x; })      #pragma clang fp reassociate(on)
//	                                                   return s + x * x;
//	                                                 })
type reassociateInCall struct{}

func (reassociateInCall) applies(_ *Site, p Problem) bool { return keepsSumOrder(p) }

func (reassociateInCall) apply(s *Site, _ Problem) []edit.Plan {
	var plans []edit.Plan
	if lambdas := s.lambdas(); s.Can.BodyPragmas && len(lambdas) > 0 && !s.code.floats.cancels() {
		// Of two lambdas, the first sums.
		body, _ := lambdas[0].Body.(*ast.Block)
		step := s.Can.reassociate
		step.Action, step.Edits, step.BodyPragma = "add %s to the lambda", s.PragmaInto(body, step.BodyPragma), ""
		plans = just(step)
	}
	if !s.code.floats.cancels() && !cancelsAnywhere(s.code.module) {
		plans = append(plans, edit.Plan{s.Can.reassociateFile})
	}
	return plans
}
