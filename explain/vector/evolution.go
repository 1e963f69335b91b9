package vector

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/names"
)

// An evolution expresses the values of a loop as sums. It takes arithmetic of
// 32 bits and more never to wrap, since an index that did would leave its array.
type evolution struct {
	*locals
	loop    *ir.Loop // Nil for straight-line code.
	sums    map[string]sum
	changes map[string]change
	loads   map[string]string // The first load in the loop from each address.
	written map[string]bool   // The addresses that the loop stores to.

	keepsVariables bool // A variable that the loop does not assign is an atom, whatever it holds.
}

func (c Input) newEvolution(f *ir.Function, l *ir.Loop) *evolution {
	return &evolution{locals: c.Index.localsOf(f), loop: l, sums: map[string]sum{}, changes: map[string]change{}, loads: map[string]string{}}
}

// inLoop returns the instruction of the loop that defines value, or nil.
func (e *evolution) inLoop(value string) *ir.Instruction {
	if in := e.def(value); in != nil && e.loop != nil && e.loop.Contains(in.Block) {
		return in
	}
	return nil
}

func (e *evolution) isCarried(in *ir.Instruction) bool {
	return in != nil && in.Op == "phi" && e.loop != nil && in.Block == e.loop.Header
}

// ends returns what a header phi starts with and what it receives for the next iteration.
func (e *evolution) ends(phi *ir.Instruction) (start, next []string) {
	for _, edge := range phi.Incoming() {
		if e.loop.Contains(edge.From) {
			next = append(next, e.resolve(edge.Value))
		} else {
			start = append(start, e.resolve(edge.Value))
		}
	}
	return slices.Compact(start), slices.Compact(next)
}

// of returns a value in terms of iteration, as far as counters explain it.
func (e *evolution) of(value string) sum {
	s := e.raw(value)
	for _, a := range s.atoms() {
		if step, ok := e.step(e.def(a)); ok {
			first := atom("start of " + a)
			if start, _ := e.ends(e.def(a)); len(start) == 1 {
				first = e.raw(start[0])
			}
			rest, coefficient := s.split(a)
			s = rest.plus(1, coefficient.mul(first.plus(1, step.mul(atom(iteration)))))
		}
	}
	return s
}

// step returns how far a counter moves in each iteration.
func (e *evolution) step(phi *ir.Instruction) (sum, bool) {
	if !e.isCarried(phi) {
		return nil, false
	}
	_, next := e.ends(phi)
	if len(next) != 1 {
		return nil, false
	}
	step := e.raw(next[0]).minus(atom(phi.Name))
	for _, a := range step.atoms() {
		if e.isCarried(e.def(a)) || e.atomChange(a) > reloaded {
			return nil, false
		}
	}
	return step, true
}

func (e *evolution) isCounter(phi *ir.Instruction) bool {
	_, counts := e.step(phi)
	return counts
}

// raw takes a value apart down to atoms, among which are the header's phis.
func (e *evolution) raw(value string) sum {
	if n, err := strconv.ParseInt(value, 10, 64); err == nil {
		return constant(n)
	}
	if in := e.def(value); e.keepsVariables && in != nil && e.isSetOutside(pointerOf(in)) {
		e.changes[value] = fixed
		return atom(value)
	}
	value = e.resolve(value)
	if s, known := e.sums[value]; known {
		return s
	}
	e.sums[value] = atom(value)
	if n, err := strconv.ParseInt(value, 10, 64); err == nil {
		e.sums[value] = constant(n)
	} else if s := e.expand(value); s != nil && s.small() {
		e.sums[value] = s
	}
	return e.sums[value]
}

func (e *evolution) isSetOutside(variable string) bool {
	return e.isVariable(variable) && (e.loop == nil || !e.isAssignedIn(variable, e.loop.Blocks))
}

func (e *evolution) expand(value string) sum {
	in := e.def(value)
	if in == nil {
		in = names.ConstantAddress(e.function, value)
	}
	if in == nil {
		return nil
	}
	args := in.Operands()
	switch {
	case len(args) == 0:
		return nil
	case in.Op == "getelementptr":
		return e.address(in.Type(), args)
	case in.Op == "load":
		return e.load(in)
	case in.Op == "phi":
		return e.merge(in)
	case in.IsCast() || in.Op == "freeze":
		return e.cast(in, args[0])
	case len(args) == 2 && !in.IsCall():
		return e.arithmetic(in, args[0].Value, args[1].Value)
	}
	return nil
}

func (e *evolution) address(kind string, args []ir.Operand) sum {
	m, s := e.function.Module, e.raw(args[0].Value)
	for i, index := range args[1:] {
		if i > 0 {
			n, _ := index.Int()
			member, offset := m.Member(kind, n)
			isField := !strings.HasPrefix(kind, "[")
			if kind = member; isField && member != "" {
				s = s.plus(1, constant(offset))
				continue
			}
		}
		size := m.Size(kind)
		if size == 0 && index.Value != "0" {
			return nil
		}
		s = s.plus(size, e.raw(index.Value))
	}
	return s
}

// load makes all reads of one address in the loop the same atom.
func (e *evolution) load(in *ir.Instruction) sum {
	if e.inLoop(in.Name) == nil || in.Has("volatile") {
		return nil
	}
	key := e.addressKey(in)
	if e.loads[key] == "" {
		e.loads[key] = in.Name
	}
	return atom(e.loads[key])
}

func (e *evolution) addressKey(in *ir.Instruction) string { return fmt.Sprint(e.raw(pointerOf(in))) }

// merge sees through a phi whose paths all compute the same value.
func (e *evolution) merge(phi *ir.Instruction) sum {
	if load := e.reloadedBy(phi); load != nil {
		return e.raw(load.Name)
	}
	if l := phi.Block.Loop; l != nil && l.Header == phi.Block {
		return nil
	}
	var first sum
	for _, edge := range phi.Incoming() {
		s := e.raw(edge.Value)
		if first != nil && !s.equal(first) {
			return nil
		}
		first = s
	}
	return first
}

// reloadedBy returns the load that a phi stands for. Where only some paths may change a value
// in memory, clang reads it anew on those and carries it along the others.
func (e *evolution) reloadedBy(phi *ir.Instruction) *ir.Instruction {
	if e.inLoop(phi.Name) == nil || e.phis[phi.Name] != nil {
		return nil
	}
	var load *ir.Instruction
	web := []*ir.Instruction{phi}
	for i := 0; i < len(web); i++ {
		for _, value := range e.reads(web[i]) {
			switch in := e.inLoop(value); {
			case in != nil && in.Op == "phi":
				if !slices.Contains(web, in) {
					web = append(web, in)
				}
			case in != nil && in.Op == "load" && (load == nil || e.addressKey(in) == e.addressKey(load)):
				load = in
			default:
				return nil
			}
		}
	}
	if load == nil || e.atomChange(load.Name) != reloaded {
		return nil
	}
	return load
}

func (e *evolution) cast(in *ir.Instruction, from ir.Operand) sum {
	const wide = 32
	bits := e.function.Module.Bits
	switch in.Op {
	case "ptrtoint", "ptrtoaddr", "inttoptr", "freeze", "sext", "zext", "trunc":
		if min(bits(in.Type()), bits(from.Type)) >= wide || in.Op != "trunc" && e.def(from.Value) == nil {
			return e.raw(from.Value)
		}
	}
	return nil
}

func (e *evolution) arithmetic(in *ir.Instruction, left, right string) sum {
	n, err := strconv.ParseInt(right, 10, 64)
	isConstant := err == nil
	switch {
	case in.Op == "add", in.Op == "or" && (in.Has("disjoint") || isConstant && e.lowBitsClear(left, n)):
		return e.raw(left).plus(1, e.raw(right))
	case in.Op == "sub":
		return e.raw(left).minus(e.raw(right))
	case in.Op == "mul":
		return e.raw(left).mul(e.raw(right))
	case in.Op == "shl" && isConstant && uint64(n) <= 48:
		return e.raw(left).mul(constant(1 << n))
	case in.Op == "xor" && n == -1:
		return constant(-1).minus(e.raw(left))
	case in.Op == "and" && n == 1<<32-1:
		return e.raw(left)
	case in.Op == "ashr" && isConstant && uint64(n) <= 48 && e.raw(left).unit()%(1<<n) == 0:
		return e.raw(left).divide(1 << n)
	}
	return nil
}

// lowBitsClear reports whether or-ing n into value is an addition, which old releases do not mark.
func (e *evolution) lowBitsClear(value string, n int64) bool {
	s := e.raw(value)
	alignment := s.unit()
	if phi := e.def(value); e.isCarried(phi) {
		alignment = e.evenStep(phi)
	}
	return n >= 0 && alignment&-alignment > n
}

// evenStep returns a number that divides every value of a phi which counts from a constant by a constant.
func (e *evolution) evenStep(phi *ir.Instruction) int64 {
	start, next := e.ends(phi)
	if len(start) != 1 || len(next) != 1 || e.def(next[0]) == nil {
		return 1
	}
	add := e.def(next[0])
	first, startErr := strconv.ParseInt(start[0], 10, 64)
	step, stepErr := strconv.ParseInt(operand(add, 1), 10, 64)
	if add.Op != "add" || operand(add, 0) != phi.Name || startErr != nil || stepErr != nil {
		return 1
	}
	return first | step
}
