package clang

import (
	"cmp"
	"slices"

	"loopls/analysis/backend"
	"loopls/explain/hints"
	"loopls/llvm/marks"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/loopmeta/fate"
	"loopls/remarks"
)

// evidence is what the steps found out about a whole file. It puts each loop of the report together.
type evidence struct {
	job      backend.Job
	source   sourceFacts
	followed followedLoops
	machine  machineLoops                          // Nil unless the target's code generator gives verdicts.
	remarks  map[*loopmeta.Source][]remarks.Remark // Those at the start of each hinted loop.
}

func (e evidence) loop(listed listedLoop, trips loopTrips, vectors []vectorWork) loop.Loop {
	l := listed.head
	l.Trip = trips.shared
	if l.Origin != loop.FromLibrary { // There the counts are those of all its callers together.
		l.Profile = e.source.profiles[listed.source]
	}
	for i, c := range listed.fates {
		out := e.headOfCopy(c, l)
		out.Trip = trips.own[i]
		out.Results = e.results(listed, c, *cmp.Or(out.Trip, &l.Trip), vectors[i].results)
		if vectors[i].review.InOrder && out.Has(loop.PassVectorize) {
			out.NoGain = loop.SumInOrder
		}
		if isScalarized(vectors[i].warnings) {
			out = out.WithUnrolledCode(loop.AllScalar, "")
		} else {
			out = out.WithUnrolledCode(vectors[i].unrolledCode, vectors[i].unrolledBy)
		}
		l.Copies = append(l.Copies, out)
		if c.Role == loop.Main {
			l.Warnings = withWarnings(l.Warnings, vectors[i].warnings...)
		}
	}
	l.Warnings = withWarnings(l.Warnings, starvedVectors(l, e.source.pragmas[listed.source])...)
	if e.machine != nil {
		l.Copies = e.machine.Describe(l)
	}
	if machine, ok := e.machine.(flagBlamer); ok {
		l.Warnings = machine.Warnings(l)
	}
	if pragmas := e.source.pragmas[listed.source]; pragmas != nil {
		found, warnings := hints.Audit(hints.Subject{
			Loop: l, Source: listed.source, Pragmas: pragmas, Remarks: e.remarks[listed.source],
			Target: e.job.Command.Target, Flags: e.job.Command.Summary,
		})
		l.Hints, l.Warnings = found, append(l.Warnings, warnings...)
	}
	return l
}

// withWarnings adds those of a copy's warnings whose codes the loop does not have yet.
func withWarnings(known []loop.Warning, more ...loop.Warning) []loop.Warning {
	for _, w := range more {
		if !(loop.Loop{Warnings: known}).Warns(w.Code) {
			known = append(slices.Clip(known), w)
		}
	}
	return known
}

func isScalarized(warnings []loop.Warning) bool {
	return loop.Loop{Warnings: warnings}.Warns(loop.Scalarized)
}

// headOfCopy says where a copy is.
func (e evidence) headOfCopy(c *fate.Fate, l loop.Loop) loop.Copy {
	out := loop.Copy{Function: e.usersName(c), Symbol: c.Symbol, Role: c.Role, Block: blockOf(c), Call: outermostCall(c)}
	if c.Function != nil {
		out.Variant = variant(c.Function)
	}
	switch {
	case l.Origin == loop.Written:
		out.Variant = cmp.Or(out.Variant, instanceName(c))
	case l.Origin == loop.FromLibrary && c.Function != nil && !isUsers(e.job, c.Function):
		out.Function, out.Call = l.Function, l.Position // The library's own function was not inlined.
	}
	return out
}

func blockOf(c *fate.Fate) string {
	if c.Loop == nil {
		return ""
	}
	return c.Loop.Header.Name
}

// usersName names the function that holds a copy. For an OpenMP region, that is the one in which it is written.
func (e evidence) usersName(c *fate.Fate) string {
	holder := c.Source.Function
	if c.Function != nil && c.Function.Subprogram != nil {
		holder = c.Function.Subprogram
	}
	// Where the symbol starts with the host's, it also tells the template instance.
	if name := shownName(c.Symbol); !marks.Outlined(name) {
		return name
	}
	return writtenName(e.followed.sources.Host(holder))
}

// outermostCall returns the call in the holding function that a copy was
// inlined through. Calls of OpenMP's outlined functions are not the user's.
func outermostCall(c *fate.Fate) (at loop.Position) {
	callee := c.Source.Function
	for call := c.InlinedAt; call != nil; call, callee = call.InlinedAt, call.Function {
		if !marks.Outlined(callee.Symbol()) {
			at = call.Position
		}
	}
	return at
}

// results returns what each pass did to a copy, those of the vectorizers first.
func (e evidence) results(listed listedLoop, c *fate.Fate, trip loop.Trip, vector []loop.Result) []loop.Result {
	results := slices.Clone(vector)
	for _, effect := range c.Effects {
		results = append(results, loop.Apply(inBodyStarts(effect, trip)))
	}
	if c.Regenerated {
		hasRemainder := slices.ContainsFunc(listed.fates, func(other *fate.Fate) bool { return other.Main == c.Descendant })
		return e.followed.polly.Results(c, results, hasRemainder)
	}
	if reason := e.followed.polly.Refusal(c.Descendant, e.source.names, e.followed.sources); reason != nil {
		results = append(results, loop.Refuse(loop.PassPolly, *reason))
	}
	if e.machine != nil && listed.source.Irreducible() && c.Loop == nil && c.Function != nil && len(c.Effects) == 0 && c.Untraced == "" {
		reason := loop.Reason{Code: loop.Layout, Message: "a `goto` or `case` jumps into it, so the backend sees no loop"}
		results = append(results, loop.Refuse(loop.PassHardwareLoop, reason))
	}
	return results
}

// inBodyStarts counts a full unrolling as a trip count does. If clang did
// not rotate the loop, its remark takes the last, failing test for an iteration.
func inBodyStarts(effect loop.Effect, trip loop.Trip) loop.Effect {
	unrolled, _ := effect.(loop.Unrolled)
	if count, constant := trip.Expr.Int(); constant && unrolled.Full && unrolled.Factor == count+1 {
		unrolled.Factor = count
		return unrolled
	}
	return effect
}

func hintRemarks(source sourceFacts, optimized optimizedCode) map[*loopmeta.Source][]remarks.Remark {
	said := map[*loopmeta.Source][]remarks.Remark{}
	for _, remark := range optimized.record {
		for _, s := range source.loops.StartingAt(remark.Position) {
			if source.pragmas[s] != nil {
				said[s] = append(said[s], remark)
			}
		}
	}
	return said
}
