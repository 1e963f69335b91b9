package vector

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
)

// A cycle is the way from a header phi to its value in the next iteration.
type cycle struct {
	phi   *ir.Instruction
	steps []*ir.Instruction // Latest first. Empty if the next value does not depend on this one.
	// operation is the one operator that all steps apply, keeps if they only choose, and mixed otherwise.
	operation string
}

const (
	keeps = "select"
	mixed = ""
)

var operators = map[string]string{
	"add": "+", "sub": "+", "fadd": "+", "fsub": "+", "fmuladd": "+", "mul": "*", "fmul": "*", "and": "&", "or": "|", "xor": "^",
	"smax": "max", "umax": "max", "maxnum": "max", "maximum": "max", "smin": "min", "umin": "min", "minnum": "min", "minimum": "min",
}

// opcode returns an instruction's operation, or an intrinsic's name without its prefixes and types.
func opcode(in *ir.Instruction) string {
	name, ok := strings.CutPrefix(in.Callee(), "llvm.")
	if !ok {
		return in.Op
	}
	for _, prefix := range []string{"experimental.", "vector.", "vp.", "partial.", "reduce."} {
		name = strings.TrimPrefix(name, prefix)
	}
	name, _, _ = strings.Cut(name, ".")
	return name
}

func (e *explainer) cycle(phi *ir.Instruction) cycle {
	steps, onCycle := e.between(phi, e.facts.Reads(phi))
	return cycle{phi, steps, e.operation(steps, onCycle)}
}

// between returns the instructions that lead from origin to some values, latest first, and the set of them and origin.
func (e *explainer) between(origin *ir.Instruction, values []string) ([]*ir.Instruction, map[*ir.Instruction]bool) {
	var slice []*ir.Instruction // All that the values are computed from.
	users := map[*ir.Instruction][]*ir.Instruction{}
	feed := func(user *ir.Instruction, values []string) {
		for _, value := range values {
			if in := e.facts.Inside(value); in != nil {
				if users[in] == nil && in != origin {
					slice = append(slice, in)
				}
				users[in] = append(users[in], user)
			}
		}
	}
	feed(origin, values)
	for i := 0; i < len(slice); i++ {
		feed(slice[i], e.facts.Reads(slice[i]))
	}
	reached := map[*ir.Instruction]bool{origin: true}
	for work := slices.Clone(users[origin]); len(work) > 0; work = work[1:] {
		if !reached[work[0]] {
			reached[work[0]] = true
			work = append(work, users[work[0]]...)
		}
	}
	return slices.DeleteFunc(slice, func(in *ir.Instruction) bool { return !reached[in] }), reached
}

func (e *explainer) operation(steps []*ir.Instruction, onCycle map[*ir.Instruction]bool) string {
	result := keeps
	for _, in := range steps {
		switch op := e.stepOperation(in, onCycle); {
		case op == keeps:
		case op == mixed, result != keeps && result != op:
			return mixed
		default:
			result = op
		}
	}
	return result
}

func (e *explainer) stepOperation(in *ir.Instruction, onCycle map[*ir.Instruction]bool) string {
	carries := func(index int) bool { return onCycle[e.Function.Def(operand(in, index))] }
	switch op := opcode(in); op {
	case "phi":
		if e.facts.IsHeaderPhi(in) {
			return mixed
		}
		return keeps
	case "select", "merge", "sext", "zext", "trunc", "freeze":
		return keeps
	case "icmp", "fcmp":
		return extremum(in, e.Function)
	case "fmuladd":
		if carries(0) || carries(1) {
			return mixed
		}
	case "sub", "fsub":
		if carries(1) {
			return mixed
		}
	default:
		if carries(0) && carries(1) {
			return mixed
		}
	}
	return operators[opcode(in)]
}

// extremum returns "min" or "max" if a comparison only chooses between the two values that it compares.
func extremum(compare *ir.Instruction, f *ir.Function) string {
	left, right, test := operand(compare, 0), operand(compare, 1), compare.Predicate()
	greater := strings.HasSuffix(test, "gt") || strings.HasSuffix(test, "ge")
	for _, user := range f.Users(compare.Name) {
		chosen := [2]string{operand(user, 1), operand(user, 2)}
		if user.Op != "select" || chosen != [2]string{left, right} && chosen != [2]string{right, left} {
			continue
		}
		if greater == (chosen[0] == left) {
			return "max"
		}
		return "min"
	}
	return mixed
}

// leak returns an instruction of the loop that needs the running value, which a reduction does not have.
func (e *explainer) leak(c cycle) *ir.Instruction {
	for _, step := range append([]*ir.Instruction{c.phi}, c.steps...) {
		if step.Op == "icmp" || step.Op == "fcmp" {
			continue
		}
		for _, user := range e.Function.Users(step.Name) {
			if user == c.phi || !e.Loop.Contains(user.Block) || slices.Contains(c.steps, user) {
				continue
			}
			if a, ok := e.facts.Access(user); !ok || !a.Store || !a.IsUniform() {
				return user
			}
		}
	}
	return nil
}

func isFloat(kind string) bool {
	if v, ok := ir.Vector(kind); ok {
		kind = v.Element
	}
	return slices.Contains([]string{"half", "bfloat", "float", "double", "x86_fp80", "fp128"}, kind)
}

// strictStep returns a floating-point sum or product of the cycle that the flags forbid to reorder.
func (c cycle) strictStep() *ir.Instruction {
	for _, in := range c.steps {
		if op := operators[opcode(in)]; isFloat(in.Type()) && (op == "+" || op == "*") && !in.Has("fast") && !in.Has("reassoc") {
			return in
		}
	}
	return nil
}

// chooses reports whether some iterations take another way round the cycle than others.
func (c cycle) chooses() bool {
	return slices.ContainsFunc(c.steps, func(in *ir.Instruction) bool { return in.Op == "phi" || in.Op == "select" })
}

func (c cycle) isExtremum() bool { return c.operation == "min" || c.operation == "max" }

// followsTestOf reports whether the cycle chooses by a comparison that is a step of another.
func (c cycle) followsTestOf(other cycle) bool {
	return slices.ContainsFunc(c.steps, func(in *ir.Instruction) bool {
		return in.Op == "select" && slices.Contains(other.steps, in.Block.Function.Def(operand(in, 0)))
	})
}

// isConditionalFloat reports a sum or product that clang accepts only with all of the fast-math flags.
func (c cycle) isConditionalFloat() bool {
	return c.chooses() && (c.operation == "+" || c.operation == "*") &&
		slices.ContainsFunc(c.steps, func(in *ir.Instruction) bool {
			return isFloat(in.Type()) && operators[opcode(in)] != "" && !in.Has("fast")
		})
}

// isFloatCounter reports whether the cycle adds the same floating-point amount in every iteration.
func (e *explainer) isFloatCounter(c cycle) bool {
	if !isFloat(c.phi.Type()) || c.operation != "+" {
		return false
	}
	_, next := e.facts.Ends(c.phi)
	return !c.chooses() && len(next) == 1 && len(e.facts.Inputs(next[0])) == 1
}

// cycles returns all that the loop carries besides its counters.
func (e *explainer) cycles() []cycle {
	var all []cycle
	for _, phi := range e.Loop.Phis() {
		if !e.facts.IsCounter(phi) && e.facts.ReloadedBy(phi) == nil && !isForwarded(phi) {
			all = append(all, e.cycle(phi))
		}
	}
	return all
}
