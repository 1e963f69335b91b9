package hexagon

import "math"

// A counter is a value of the header that a constant is added to in each iteration.
type counter struct {
	first operand // Its value on entry.
	value string  // The register that holds it in the header.
	next  string  // The register that holds it after the addition.
	step  int64
}

// counters returns the counters of a loop with one latch.
func (l *machineLoop) counters() []counter {
	var list []counter
	for _, phi := range l.header.instructions {
		if phi.opcode != "PHI" {
			break
		}
		c := counter{value: phi.result()}
		for i := 0; i+1 < len(phi.operands); i += 2 {
			if phi.operands[i+1].target == l.latches[0] {
				c.next = phi.operands[i].register
			} else {
				c.first = phi.operands[i]
			}
		}
		add := l.function.defs[c.next]
		if add == nil || add.opcode != "A2_addi" && add.opcode != "A2_addp" || l.function.defs[add.operand(0).register] != phi {
			continue
		}
		var constant bool
		if c.step, constant = l.function.constant(add.operand(1)); constant && c.step != 0 {
			list = append(list, c)
		}
	}
	return list
}

// A relation is the set of orders between counter and bound for which the loop goes on.
type relation int

const (
	less relation = 1 << iota
	equal
	greater
)

var relations = map[string]relation{
	"C2_cmpeq": equal, "C2_cmpeqi": equal, "C2_cmpeqp": equal,
	"C4_cmpneq": less | greater, "C4_cmpneqi": less | greater,
	"C4_cmplte": less | equal, "C4_cmpltei": less | equal, "C4_cmplteu": less | equal, "C4_cmplteui": less | equal,
	"C2_cmpgt": greater, "C2_cmpgti": greater, "C2_cmpgtp": greater,
	"C2_cmpgtu": greater, "C2_cmpgtui": greater, "C2_cmpgtup": greater,
}

func (r relation) negated() relation { return r ^ (less | equal | greater) }
func (r relation) swapped() relation { return r&equal | (r&less)<<2 | (r&greater)>>2 }

// countObstacle checks that a count can be computed before the loop. The loop goes on while the
// comparison holds, or while it fails if negated.
func (l *machineLoop) countObstacle(o obstacle, c counter, negated bool) obstacle {
	o.step = c.step
	goesOn, known := relations[o.compare.opcode]
	if negated {
		goesOn = goesOn.negated()
	}
	bound := o.compare.operand(1)
	if o.compare.operand(0).register != c.next {
		bound, goesOn = o.compare.operand(0), goesOn.swapped()
	}
	f := l.function
	_, fixed := f.constant(bound)
	def := f.defs[bound.register]
	first, last := f.loaded(c.first), f.loaded(bound)
	switch {
	case !known:
		o.check = oddComparison
	case def != nil && !fixed && l.contains(def.block):
		o.check, o.at = boundInLoop, []*instruction{def}
	case goesOn == equal:
		o.check = runsWhileEqual
	case first.symbolic() || last.symbolic():
		o.check = symbolicBound
	case goesOn&^equal == less && c.step < 0, goesOn&^equal == greater && c.step > 0:
		o.check = countsAway
	case first.register == "" && last.register == "":
		o.check = constantCountCheck(first, last, c.step, goesOn)
	default:
		o.check = f.runtimeCountCheck(first, last, c.step)
	}
	return o
}

// loaded looks through the instruction that loads a constant into a register.
func (f *function) loaded(o operand) operand {
	if def := f.defs[o.register]; def != nil && (def.opcode == "A2_tfrsi" || def.opcode == "A2_tfrpi") {
		return def.operand(0)
	}
	return o
}

func (o operand) symbolic() bool {
	_, isInteger := o.integer()
	return o.register == "" && !isInteger
}

func constantCountCheck(first, last operand, step int64, goesOn relation) check {
	from, _ := first.integer()
	to, _ := last.integer()
	distance := to - from
	switch {
	case distance == 0 || distance < 0 != (step < 0) || goesOn == less|greater && distance%step != 0:
		return missesBound
	case distance/step > math.MaxUint32:
		return wideCount
	}
	return unexplained
}

func (f *function) runtimeCountCheck(first, last operand, step int64) check {
	wide := func(o operand) bool { return o.class == "doubleregs" && o.part == "" }
	origin := f.defs[first.register]
	switch {
	case wide(first) || wide(last):
		return wideCount
	case !powerOfTwo(max(step, -step)):
		return oddStep
	// Only here does the pass search for a test that guards the count. No other check is left, so it found none.
	case last.register == "" && origin != nil && (origin.opcode == "COPY" || origin.opcode == "PHI"):
		return unguardedCount
	}
	return unexplained
}

func powerOfTwo(n int64) bool { return n > 0 && n&(n-1) == 0 }
