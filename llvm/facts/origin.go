package facts

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
)

// IsSlot reports whether a value is the address of memory on the function's own stack.
func (f *Function) IsSlot(value string) bool {
	in := f.Def(value)
	return in != nil && in.Op == "alloca"
}

// IsVariable reports whether a pointer is the slot of a plain local variable: one that is only
// read and assigned as a whole. Lowered IR keeps these in memory, and optimized IR in registers.
func (f *Function) IsVariable(pointer string) bool {
	slot := f.Def(pointer)
	if slot == nil || slot.Op != "alloca" {
		return false
	}
	plain, known := f.variables[pointer]
	if !known {
		plain = slot.Block.Index == 0 && all(f.Users(pointer), func(user *ir.Instruction) bool {
			if user.Pointer() != pointer {
				return isLifetimeMark(user)
			}
			storesItself := user.Op == "store" && user.Operand(0).Value == pointer
			return user.Type() == slot.Type() && !isVolatileOrAtomic(user) && !storesItself
		})
		f.variables[pointer] = plain
	}
	return plain
}

func isLifetimeMark(in *ir.Instruction) bool { return strings.HasPrefix(in.Callee(), "llvm.lifetime.") }

func isVolatileOrAtomic(in *ir.Instruction) bool { return in.Has("volatile") || in.Has("atomic") }

// Origins returns the values that a pointer is computed from by address arithmetic, casts and
// choices. Each is a slot, a global, a parameter, a load or a call. For `c ? p + i : s->q`
// in lowered IR, they are the loads of p and of s->q.
func (f *Function) Origins(pointer string) []string { return f.trace([]string{pointer}, false) }

// Objects is Origins, but goes on through local variables to all that the function ever assigns
// to them. After `float *row = image + y * width`, the object of `row + x` is the parameter image.
func (f *Function) Objects(pointer string) []string {
	origins := f.Origins(pointer)
	if len(origins) != 1 {
		return f.trace(origins, true)
	}
	variable := f.variableRead(origins[0])
	if variable == "" {
		return origins
	}
	objects, known := f.held[variable]
	if !known {
		objects = f.trace(origins, true)
		f.held[variable] = objects
	}
	return objects
}

// variableRead returns the variable that a value is loaded from, or "".
func (f *Function) variableRead(value string) string {
	if in := f.Def(value); in != nil && in.Op == "load" && f.IsVariable(in.Pointer()) {
		return in.Pointer()
	}
	return ""
}

func (f *Function) trace(pointers []string, throughVariables bool) []string {
	var found []string
	seen := map[string]bool{"null": true, "undef": true, "poison": true} // These point to nothing.
	opened := map[string]bool{}
	for work := slices.Clone(pointers); len(work) > 0; work = work[1:] {
		value := work[0]
		if seen[value] {
			continue
		}
		seen[value] = true
		switch inputs, variable := forwarded(f.Definition(value)), f.variableRead(value); {
		case len(inputs) > 0:
			for _, input := range inputs {
				work = append(work, input.Value)
			}
		case variable == "" || !throughVariables:
			found = append(found, value)
		case !opened[variable]:
			opened[variable] = true
			for _, user := range f.Users(variable) {
				if user.Op == "store" {
					work = append(work, user.Operand(0).Value)
				}
			}
		}
	}
	return found
}

// forwarded returns the operands into whose objects an instruction's result points.
func forwarded(in *ir.Instruction) []ir.Operand {
	if in == nil {
		return nil
	}
	switch operands := in.Operands(); in.Op {
	case "getelementptr", "freeze", "bitcast", "addrspacecast", "ptrtoint", "inttoptr":
		return operands[:min(1, len(operands))]
	case "select":
		return operands[min(1, len(operands)):]
	case "phi":
		return operands
	}
	return nil
}

// SameObject reports whether the function itself derives two pointers from one.
func (f *Function) SameObject(p, q string) bool {
	others := f.Objects(q)
	return slices.ContainsFunc(f.Objects(p), func(object string) bool { return slices.Contains(others, object) })
}

// escapes reports whether an object's address can get to where Objects does not follow it:
// into memory, into an integer, or into a callee that keeps it.
func (f *Function) escapes(object string) bool {
	escapes, known := f.escaping[object]
	if !known {
		f.escaping[object] = true // The answer for a function that calls itself.
		escapes = f.findEscape(object)
		f.escaping[object] = escapes
	}
	return escapes
}

func (f *Function) findEscape(object string) bool {
	seen := map[string]bool{}
	for work := []string{object}; len(work) > 0; work = work[1:] {
		pointer := work[0]
		if seen[pointer] {
			continue
		}
		seen[pointer] = true
		for _, user := range f.Users(pointer) {
			switch {
			case user.Op == "load", user.Op == "icmp":
			case user.Op == "store" && user.Operand(0).Value != pointer:
			case user.Op == "store" && f.IsVariable(user.Pointer()):
				work = append(work, f.readsOf(user.Pointer())...)
			case user.IsCall() && !f.module.keeps(user, pointer):
			case user.Op != "ptrtoint" && len(forwarded(user)) > 0:
				work = append(work, user.Name)
			default:
				return true
			}
		}
	}
	return false
}

// readsOf returns the values that are loaded from a variable.
func (f *Function) readsOf(variable string) []string {
	var reads []string
	for _, user := range f.Users(variable) {
		if user.Op == "load" {
			reads = append(reads, user.Name)
		}
	}
	return reads
}

// keeps reports whether a pointer that is passed to a call can be used through it afterwards.
func (m *Module) keeps(call *ir.Instruction, pointer string) bool {
	if name := call.Callee(); strings.HasPrefix(name, "llvm.") || name == "free" {
		return call.Type() == "ptr"
	}
	callee := m.Callee(call)
	if callee == nil {
		return true
	}
	params := callee.Params()
	for i, arg := range call.Operands() {
		// An accessor's result is traced as memory that anyone can reach, so its object must be such.
		if arg.Value == pointer && (i >= len(params) || params[i].Value == marks.This || callee.escapes(params[i].Value)) {
			return true
		}
	}
	return false
}
