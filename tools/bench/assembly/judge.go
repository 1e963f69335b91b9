package main

import (
	"fmt"
	"maps"
	"slices"
)

// An outcome is what the instructions say of a claim.
type outcome int

const (
	confirmed outcome = iota
	unjudged
	contradicted
)

// A finding is one claim about one copy of a loop, judged.
type finding struct {
	loop    *sourceLoop
	claim   string
	outcome outcome
	shown   string // What the instructions are.
}

// A trial holds one copy against the code of its instance. Line tables do not say which cycle
// is which copy there, so the claims of all its copies, the rivals, are counted against the cycles.
type trial struct {
	*evidence
	loop              *sourceLoop
	copy              loopCopy
	at                instance
	rivals            []loopCopy // With the copy itself.
	certain, possible []*machineLoop
	unclaimed         []*machineLoop // Cycles of the same site, where the report has no loop.
}

func (e *evidence) judge(loops []*sourceLoop) (findings []finding) {
	claimed := map[instance][]loopCopy{}
	for _, l := range loops {
		for _, c := range l.Copies {
			at := e.sites.of(l).instanceOf(c)
			claimed[at] = append(claimed[at], c)
		}
	}
	unclaimed := e.unclaimedCycles(claimed)
	for _, l := range loops {
		for _, c := range l.Copies {
			t := trial{evidence: e, loop: l, copy: c, at: e.sites.of(l).instanceOf(c)}
			t.rivals, t.unclaimed = claimed[t.at], unclaimed[t.at.site]
			t.certain, t.possible = e.cyclesOf(t.at)
			for _, r := range c.Results {
				if claim, verdict := t.judgeResult(r); claim != "" && c.Role == "main" {
					findings = append(findings, finding{l, claim, verdict, t.describe()})
				}
			}
		}
	}
	return findings
}

func (t trial) describe() string {
	return fmt.Sprintf("in %s: cycles %v and perhaps %d more; unclaimed cycles %v; all its code %+v",
		t.at.symbol, t.certain, len(t.possible), t.unclaimed, t.code[t.at])
}

func (e *evidence) unclaimedCycles(claimed map[instance][]loopCopy) map[*site][]*machineLoop {
	found := map[*site][]*machineLoop{}
	mayRepeat := func(c loopCopy) bool { return c.isLoop() || c.refusedFor("untraced") }
	for _, symbol := range slices.Sorted(maps.Keys(e.loops)) {
		for _, l := range e.loops[symbol] {
			if len(l.owners) == 1 && !slices.ContainsFunc(claimed[l.owners[0]], mayRepeat) {
				found[l.owners[0].site] = append(found[l.owners[0].site], l)
			}
		}
	}
	return found
}

// judgeResult names the claim that a result makes, or returns "" if it is no ✓, ✗ or "deleted".
func (t trial) judgeResult(r result) (claim string, verdict outcome) {
	switch code := r.Reason.Code; {
	case code == "untraced" || t.copy.has("collapse"): // The loop around a collapsed one makes the same claims.
		return "", unjudged
	case code == "not-compiled":
		return "not compiled", t.isGone()
	case r.Pass == "delete":
		return "deleted", t.isGone()
	case r.Pass == "unroll" && r.Full:
		return "fully unrolled", t.isGone()
	case r.Pass == "idiom" && !t.copy.isLoop():
		return "replaced by a call", t.isGone()
	case r.Pass == "vectorize" && r.Applied && t.loop.warns("dead-vector-loop") && (r.Folded || t.neverRuns() == confirmed):
		return "the vector body never runs", t.neverRuns()
	case r.Pass == "vectorize" && r.Applied:
		return "vectorized", t.isVector(r)
	case r.Pass == "simd":
		return "vector code", t.isVector(r)
	case r.Pass == "vectorize" && !t.copy.claimsVector():
		return "not vectorized", t.isScalar()
	case r.Pass == "hardware-loop" && r.Applied:
		return "hardware loop", t.repeatsBy(r.Register)
	case r.Pass == "hardware-loop":
		return "no hardware loop", t.repeatsBy("")
	}
	return "", unjudged
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// enough holds the number of copies that make a claim against the cycles that bear it out.
func (t trial) enough(wanted int, bearsOut func(*machineLoop) bool) outcome {
	switch certain := count(t.certain, bearsOut); {
	case certain >= wanted:
		return confirmed
	case certain+count(t.possible, bearsOut) >= wanted:
		return unjudged
	}
	return contradicted
}

// isGone judges the claim that no loop is left.
func (t trial) isGone() outcome {
	mayBeThis := func(l *machineLoop) bool { return len(l.owners) > 0 }
	whole := count(t.certain, func(l *machineLoop) bool { return !l.part })
	switch {
	case len(t.unclaimed) > 0 && len(t.at.site.loops) == 1:
		return contradicted
	case len(t.unclaimed) > 0 && !slices.ContainsFunc(t.at.site.loops, isAnywhereALoop):
		return contradicted
	case len(t.unclaimed) > 0, whole > count(t.rivals, loopCopy.isLoop), slices.ContainsFunc(t.possible, mayBeThis):
		return unjudged
	}
	return confirmed
}

func isAnywhereALoop(l *sourceLoop) bool { return slices.ContainsFunc(l.Copies, loopCopy.isLoop) }

// isVector judges the claim that vector instructions do the work.
func (t trial) isVector(r result) outcome {
	bearsOut := func(w work) bool {
		// A call for each lane is no vector code, unless a warning owns up to it.
		callsByLane := r.Pass == "vectorize" && w.scalarCalls >= r.Width && len(t.loop.Warnings) == 0
		return w.hasVectors() && !callsByLane && (w.unit > 0 || !r.HVX)
	}
	inCycle := func(l *machineLoop) bool { return bearsOut(l.work) }
	if r.Pass == "vectorize" && t.copy.isLoop() {
		claims := func(c loopCopy) bool { return c.has("vectorize") && c.isLoop() && c.Role == "main" }
		return t.enough(count(t.rivals, claims), inCycle)
	}
	// Straight-line code, or vector code that may lie in the loop's unrolled inner loops.
	code, unplaced := t.code[t.at], t.unplaced[t.at.symbol]
	switch {
	case code != nil && code.hasVectors() && (code.unit > 0 || !r.HVX), slices.ContainsFunc(t.certain, inCycle):
		return confirmed
	case unplaced != nil && unplaced.hasVectors(), t.at.site == nil:
		return unjudged
	case code == nil && t.at.site.isLibraryCall(): // The kernel was not inlined, so no line ties it to the call.
		return t.enough(1, inCycle)
	}
	return contradicted
}

// neverRuns can be confirmed only where the vector code is gone. Otherwise it would take a run.
func (t trial) neverRuns() outcome {
	if code := t.code[t.at]; code != nil && code.hasVectors() {
		return unjudged
	}
	return confirmed
}

// isScalar judges the claim that the loop is not vector code.
func (t trial) isScalar() outcome {
	// A copy that only says "contains a loop" accounts for a cycle that does, whatever lies between its inner loops.
	outer := slices.ContainsFunc(t.rivals, func(c loopCopy) bool { return c.refusedFor("outer-loop") })
	isVector := func(l *machineLoop) bool { return l.work.isMostlyVector() && (!outer || !l.nested) }
	vectors := count(t.certain, isVector)
	switch {
	case vectors > 0 && !slices.ContainsFunc(t.rivals, loopCopy.claimsVector):
		return contradicted
	case slices.ContainsFunc(t.unclaimed, isVector) && !slices.ContainsFunc(t.at.site.loops, claimsVectorAnywhere):
		return contradicted
	case vectors < len(t.certain):
		return confirmed
	case vectors > 0 || slices.ContainsFunc(t.possible, isVector):
		return unjudged
	case t.copy.isLoop() && len(t.possible) == 0: // Nothing was found that could be vector code or not.
		return unjudged
	case t.code[t.at] != nil && t.code[t.at].isMostlyVector(): // Unrolled, and perhaps another copy's.
		return unjudged
	}
	return confirmed
}

func claimsVectorAnywhere(l *sourceLoop) bool {
	return slices.ContainsFunc(l.Copies, loopCopy.claimsVector)
}

// repeatsBy judges the claim that the loop repeats by a hardware loop's register or, for "", by a branch.
func (t trial) repeatsBy(register string) outcome {
	claims := func(c loopCopy) bool {
		return slices.ContainsFunc(c.Results, func(r result) bool { return r.Pass == "hardware-loop" && r.Register == register })
	}
	wanted := count(t.rivals, claims)
	if register == "" {
		wanted = 1 // The backend may join two such loops into one cycle, and neither has a hardware loop then.
	}
	return t.enough(wanted, func(l *machineLoop) bool { return l.register == register })
}
