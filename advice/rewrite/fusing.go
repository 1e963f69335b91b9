package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/internal/lists"
	"loopls/llvm/ir"
)

// A product that is fused with a sum is not rounded first. This file tells where new loops may fuse others than the old one did.

// withFusing warns of a compiler that may fuse other multiplications and additions in the new loops than in the old.
func (f *flow) withFusing(step edit.Step) edit.Step {
	if lacksFMA(f.instances[0].Function.Function) || !f.site.Command.Args.FusesAtWill() || !f.multipliesAndAdds() {
		return step
	}
	return fusingOthers(step)
}

// withFusingAnywhere is withFusing for a flag, which reaches every function of the file.
func (s *Site) withFusingAnywhere(step edit.Step) edit.Step {
	mayFuse := func(function *ir.Function) bool {
		var all []*ir.Instruction
		for _, block := range function.Blocks {
			all = append(all, block.Instructions...)
		}
		return !lacksFMA(function) && multipliesAndAdds(all)
	}
	if !s.Command.Args.FusesAtWill() || !slices.ContainsFunc(s.WholeFile().Functions, mayFuse) {
		return step
	}
	return fusingOthers(step)
}

func fusingOthers(step edit.Step) edit.Step {
	step.Promise = joinPromises(step.Promise, "without `-ffp-contract=off`, other products may be fused into sums, which can change the last bits")
	return step.Rounding()
}

func (f *flow) multipliesAndAdds() bool { return multipliesAndAdds(f.instructionsIn(f.stmt)) }

func multipliesAndAdds(instructions []*ir.Instruction) bool {
	has := func(ops ...string) bool {
		return slices.ContainsFunc(instructions, func(in *ir.Instruction) bool {
			return slices.Contains(ops, in.Op) || strings.HasPrefix(in.Callee(), "llvm.fmuladd.")
		})
	}
	return has("fmul") && has("fadd", "fsub")
}

// withFolding is withFusing for a loop that is cut into pieces. In one of those, both factors of a product may be
// known. The compiler then works it out, and so rounds it.
func (f *flow) withFolding(step edit.Step) edit.Step {
	warned := f.withFusing(step)
	if warned.Rounds || lacksFMA(f.instances[0].Function.Function) || !slices.ContainsFunc(f.instances, instance.mayFoldFusedProduct) {
		return warned
	}
	step.Promise = joinPromises(step.Promise, "without `-ffp-contract=off`, a product of known values is not fused into its sum, which can change the last bits")
	return step.Rounding()
}

func (i instance) mayFoldFusedProduct() bool {
	for in := range i.loop.Instructions() {
		if !strings.HasPrefix(in.Callee(), "llvm.fmuladd.") {
			continue
		}
		factors := in.Operands()[:2]
		if lists.All(factors, func(factor ir.Operand) bool { return i.mayBeKnown(factor, map[string]bool{}) }) {
			return true
		}
	}
	return false
}

// mayBeKnown reports whether a value is made of constants on some path. found has the answers for the variables that were followed.
func (i instance) mayBeKnown(value ir.Operand, found map[string]bool) bool {
	isKnown := func(operand ir.Operand) bool { return i.mayBeKnown(operand, found) }
	switch in := i.Def(value.Value); {
	case in == nil:
		return !strings.HasPrefix(value.Value, "%")
	case in.Op == "load":
		slot := in.Pointer()
		if _, isFollowed := found[slot]; !isFollowed && i.IsVariable(slot) {
			found[slot] = false // This ends a cycle.
			found[slot] = slices.ContainsFunc(i.Users(slot), func(user *ir.Instruction) bool { return user.Op == "store" && isKnown(user.Operand(0)) })
		}
		return found[slot]
	case in.Op == "phi":
		return slices.ContainsFunc(in.Operands(), isKnown)
	case in.Op == "select":
		return slices.ContainsFunc(in.Operands()[1:], isKnown)
	default:
		return lists.All(in.Operands(), isKnown)
	}
}
