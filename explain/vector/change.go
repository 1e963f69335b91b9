package vector

import (
	"cmp"
	"strings"

	"loopls/llvm/ir"
)

// A change says how a value moves from one iteration to the next, from the tamest to the wildest.
type change int

const (
	fixed    change = iota
	reloaded        // Read in the loop, but always from the same address.
	stepping        // Moves by the same amount each time.
	computed        // Another function of the counter, such as i/2.
	dataDependent
)

// change says how a result of `of` moves.
func (e *evolution) change(s sum) change {
	worst := fixed
	for product := range s {
		if strings.Count(times+product, times+iteration) > 1 {
			worst = max(worst, computed)
		}
		for _, a := range factors(product) {
			worst = max(worst, e.atomChange(a))
		}
	}
	return worst
}

func (e *evolution) atomChange(value string) change {
	in := e.inLoop(value)
	switch {
	case value == iteration:
		return stepping
	case in == nil:
		return fixed
	}
	if _, known := e.changes[value]; !known {
		e.changes[value] = dataDependent
		e.changes[value] = e.instructionChange(in)
	}
	return e.changes[value]
}

func (e *evolution) instructionChange(in *ir.Instruction) change {
	switch {
	case in.Op == "load":
		if in.Has("volatile") || e.change(e.of(pointerOf(in))) > reloaded || e.isWritten(in) {
			return dataDependent
		}
		return reloaded
	case in.Op == "phi", in.IsCall() && !isPureIntrinsic(in):
		return dataDependent
	}
	worst := fixed
	for _, o := range in.Operands() {
		worst = max(worst, e.change(e.of(o.Value)))
	}
	if worst == stepping {
		return computed
	}
	return worst
}

// isWritten reports whether the loop stores to the very address that load reads.
func (e *evolution) isWritten(load *ir.Instruction) bool {
	if e.written == nil {
		e.written = map[string]bool{}
		for in := range e.loop.Instructions() {
			if in.Op == "store" {
				e.written[e.addressKey(in)] = true
			}
		}
	}
	return e.written[e.addressKey(load)]
}

// inputs returns the loads, calls and carried values of the loop that a value is computed from, nearest first.
func (e *evolution) inputs(value string) []*ir.Instruction {
	var found []*ir.Instruction
	seen := map[*ir.Instruction]bool{}
	for work := []string{value}; len(work) > 0; work = work[1:] {
		in := e.inLoop(e.resolve(work[0]))
		if in == nil || seen[in] {
			continue
		}
		seen[in] = true
		if in.Op == "phi" {
			in = cmp.Or(e.reloadedBy(in), in)
		}
		if in.Op == "load" || e.isCarried(in) || in.IsCall() && !isPureIntrinsic(in) {
			found = append(found, in)
			continue
		}
		for _, o := range in.Operands() {
			work = append(work, o.Value)
		}
	}
	return found
}

// reloads returns the loads of unchanging addresses that a sum rests on.
func (e *evolution) reloads(s sum) []*ir.Instruction {
	var loads []*ir.Instruction
	for _, a := range s.atoms() {
		for _, in := range e.inputs(a) {
			if in.Op == "load" && e.atomChange(in.Name) == reloaded {
				loads = append(loads, in)
			}
		}
	}
	return loads
}
