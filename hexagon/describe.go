package hexagon

import (
	"slices"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
	"loopls/machine/hwloop"
)

// describe returns the explainer's copy with the results of its machine loop.
func (e explainer) describe(f *compiled, l *machineLoop) loop.Copy {
	c, listed := e.copy, f.listed[l]
	var machine loop.Machine
	if listed != nil {
		machine = f.listing.count(listed)
		spills, reloads := f.listing.spills(listed)
		c.Machine, c.Spills, c.Reloads = &machine, new(loop.Tally(spills)), new(loop.Tally(reloads))
	}
	machine.Elements = e.elements()
	e.vectorUse(l, &machine)

	var verdict loop.Result
	switch off, start := e.build.noHardwareLoops(e.Function), f.listing.setupOf(l, listed); {
	case start != nil:
		count := map[bool]string{true: "immediate", false: "register"}[start.immediate]
		verdict = loop.Apply(loop.HardwareLoop{Register: l.register, Count: count, Extended: start.extended, Packets: machine.Packets})
	case l.register != "":
		verdict = hwloop.Refuse(loop.Layout, "it became one, but a later pass undid that")
	case off != "":
		verdict = hwloop.Refuse(loop.Disabled, off)
	default:
		verdict = loop.Refuse(loop.PassHardwareLoop, e.refusal(f.obstacles[l], f.refusals[l]))
	}
	c.Results = append(e.vectorResults(machine), verdict, e.pipelining(l, f.schedules[l], f.noPipelining))
	return c
}

// vectorResults returns the copy's results, with what the machine code says of the vector ones.
func (e explainer) vectorResults(machine loop.Machine) []loop.Result {
	results := slices.Clone(e.copy.Results)
	for i, r := range results {
		switch effect := r.Effect.(type) {
		case loop.Vectorized:
			effect.HVX = machine.HVXBytes > 0
			results[i].Effect = effect
		case loop.SIMD:
			effect.HVX = machine.HVXBytes > 0
			results[i].Effect = effect
		case nil:
			if r.Pass != loop.PassVectorize || r.Reason.Code != loop.NotProfitable {
				continue
			}
			if reason, ok := e.floatRefusal(); ok {
				reason.Clang = r.Reason.Clang
				results[i].Reason = &reason
			}
		}
	}
	return results
}

// elements returns how many source iterations one pass through the loop performs.
func (e explainer) elements() int {
	// No remark announces a vector epilogue, but the step of the vectorizer's index is always there.
	if e.origin != nil && marks.VectorBodies.Starts(e.origin.Header.Name) {
		for _, phi := range e.origin.Phis() {
			// The phi itself has several names: in an epilogue, clang 15 calls it offset.idx.
			isIndex := slices.ContainsFunc(phi.Incoming(), func(edge ir.Incoming) bool { return marks.NextVectorIndex.Starts(edge.Value) })
			if step := e.code.ConstantStep(phi); isIndex && step > 0 {
				return int(step)
			}
		}
	}
	return e.copy.Elements()
}

// absence explains a loop of the IR that is none in the machine code.
func (e explainer) absence(flattened []schedule) []loop.Result {
	if off := e.build.noHardwareLoops(e.Function); off != "" {
		return []loop.Result{hwloop.Refuse(loop.Disabled, off)}
	}
	for _, s := range flattened {
		if s.succeeded() && e.remarkedAt(e.origin, s.location) {
			return []loop.Result{
				hwloop.Refuse(loop.Layout, "none is needed, as its few iterations became straight-line code"),
				loop.Apply(loop.Pipelined{II: s.ii, Stages: s.stages}),
			}
		}
	}
	return []loop.Result{hwloop.Refuse(loop.Layout, hwloop.NoLoopLeft)}
}
