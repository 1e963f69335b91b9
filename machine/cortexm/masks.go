package cortexm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/machine/asm"
	"loopls/machine/hwloop"
)

// masksStay explains a loop that computes its tail masks in every iteration, where `letp` would give them for free.
// It mirrors MVETailPredication, and ARMLowOverheadLoops's ValidateTailPredicate, ValidateMVEInst and ValidateLiveOuts.
func (e explainer) masksStay(machine asm.Loop, masks []*ir.Instruction) *loop.Reason {
	if machine.Blocks > 1 {
		return &loop.Reason{Code: loop.ControlFlow, Message: "its body branches, and only a single block can be tail-predicated"}
	}
	if reason := e.unfitMasks(masks); reason != nil {
		return reason
	}
	if !slices.ContainsFunc(machine.Own, func(line loop.Line) bool { return asm.Mnemonic(line.Text) == "vctp" }) {
		return &loop.Reason{Code: loop.MaskCount, Message: "the backend did not turn its mask into a `vctp`, so it compares lane numbers instead"}
	}
	if slices.ContainsFunc(masks, e.leavesLoop) {
		return &loop.Reason{Code: loop.Unmasked, Message: "its last mask is needed after the loop, as to find a variable's last value"}
	}
	if reason := e.unfitInstruction(machine, neverPredicated); reason != nil {
		return reason
	}
	if in := e.find(e.isUnmaskedResult); in != nil {
		name := e.nameOf(in)
		message := hwloop.Quoted("", name, "a vector") + " is used after the loop, but its last update is not masked"
		return &loop.Reason{Code: loop.Unmasked, Message: message, Position: e.shown(in), Subjects: hwloop.Known(name)}
	}
	if reason := e.unfitInstruction(machine, predicatedIfZero); reason != nil {
		return reason
	}
	return &loop.Reason{Code: loop.Other, Message: "the backend kept its masks, for a reason that its code does not show"}
}

// unfitMasks checks that there is one mask, made from a count that drops by one vector in each iteration.
func (e explainer) unfitMasks(masks []*ir.Instruction) *loop.Reason {
	blame := func(in *ir.Instruction, message string) *loop.Reason {
		return &loop.Reason{Code: loop.MaskCount, Message: message, Position: e.shown(in)}
	}
	plan, _ := loop.Find[loop.Vectorized](e.copy)
	unrolled, _ := loop.Find[loop.Unrolled](e.copy)
	switch {
	case plan.Interleave > 1:
		return blame(nil, fmt.Sprintf("interleaved ×%d, it needs a mask for each vector", plan.Interleave))
	case len(masks) == 0:
		return nil
	case len(masks) > 1 && unrolled.Factor > 1:
		return blame(nil, fmt.Sprintf("unrolled ×%d, it needs a mask for each vector", unrolled.Factor))
	}
	first := masks[0]
	for _, other := range masks[1:] {
		if other.Callee() != first.Callee() || other.Operand(0) != first.Operand(0) {
			return blame(other, "it has several different `vctp` masks")
		}
	}
	mask, _ := ir.Vector(first.Type())
	const mostLanes = 16 // Bytes in a Helium register.
	if !isVCTP(first) {
		if mask.Lanes > mostLanes {
			return blame(nil, fmt.Sprintf("its %d lanes need several masks", mask.Lanes))
		}
		return nil
	}
	left := e.Inside(first.Operand(0).Value)
	if left == nil {
		return blame(first, "its `vctp` makes the same mask in every iteration")
	}
	_, step := e.Split(e.Evolution(left.Name))
	drop, isConstant := step.Int64()
	if count := hwloop.Quoted("", e.Variable(left.Name), "the count of its `vctp`"); !isConstant || -drop != int64(mask.Lanes) {
		return blame(first, fmt.Sprintf("%s does not drop by %d, the lanes of its `vctp`, in each iteration", count, mask.Lanes))
	}
	if left.Op != "phi" {
		return blame(first, "the count of its `vctp` is computed in the loop; keep it in a variable that drops after its use")
	}
	return nil
}

// An unfit is a kind of instruction that rules out tail predication. One under a mask has a t or an e added to its name, and is none.
type unfit struct {
	instruction *regexp.Regexp
	code        loop.Code
	words       string
}

// neverPredicated has the stores, and what LLVM does not mark as validForTailPredication.
var neverPredicated = []unfit{
	{regexp.MustCompile(`^vstr[bhwd]\.\w+ q\d, \[[^s]`), loop.Unmasked, "stores all lanes, without the mask"},
	{regexp.MustCompile(`^vst[24]\d\.`), loop.UnsupportedOperation, "stores interleaved data, and cannot be masked"},
	{regexp.MustCompile(`^v(psel|pnot|mrs \w+, p0)\b`), loop.UnsupportedOperation, "reads the mask itself"},
	{regexp.MustCompile(`^vstr p0`), loop.UnsupportedOperation, "saves the mask in memory, as there is one mask register"},
	{regexp.MustCompile(`^v(rev\d+|shlc|h?cadd|cmla|cmul|adci?|sbci?|qr?dml[as]dhx?)[. ]`), loop.UnsupportedOperation, "works across lanes"},
	{regexp.MustCompile(`^v((min|max)(nm)?a?v|abav|addlva?)\.`), loop.Unmasked, "reduces all lanes, without the mask"},
	{regexp.MustCompile(`^v(qr?dmlas?h|shll[bt]|cvt[bt])\.\S+ q`), loop.Unmasked, "works on all lanes, and LLVM predicates it only under the mask"},
}

// predicatedIfZero has what LLVM accepts under conditions, such as zeros in the lanes past the end. So it is asked last.
var predicatedIfZero = []unfit{
	{regexp.MustCompile(`^v(addv|r?ml[as]l?(da)?vh?)a?x?\.`), loop.Unmasked, "reduces all lanes, without the mask"},
	{regexp.MustCompile(`^v(movl|q?movu?n|q?r?shru?n)[bt]\.`), loop.Unmasked, "changes the width of all lanes, without the mask"},
	{regexp.MustCompile(`^vmov(\.\w+)? .*q\d\[`), loop.UnsupportedOperation, "moves a single lane"},
}

// firstUnfit blames the first instruction that is of one of the kinds, or returns nil.
func firstUnfit(code []loop.Line, kinds []unfit) *loop.Reason {
	for _, kind := range kinds {
		for _, line := range code {
			if kind.instruction.MatchString(line.Text) {
				return &loop.Reason{Code: kind.code, Message: quote(asm.Mnemonic(line.Text)) + " " + kind.words, Position: line.Source}
			}
		}
	}
	return nil
}

func (e explainer) unfitInstruction(machine asm.Loop, kinds []unfit) *loop.Reason {
	reason := firstUnfit(machine.Own, kinds)
	if reason != nil {
		reason.Position = e.shownAt(reason.Position)
	}
	return reason
}

// isUnmaskedResult reports a vector that outlives the loop with all its lanes updated. `letp` would leave the last ones as they were.
func (e explainer) isUnmaskedResult(in *ir.Instruction) bool {
	_, isVector := ir.Vector(in.Type())
	isMasked := in.Op == "select" || strings.Contains(in.Callee(), ".predicated.") || strings.Contains(in.Callee(), ".masked.")
	return isVector && in.Name != "" && !isMasked && e.leavesLoop(in)
}
