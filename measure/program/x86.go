package program

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/arch/x86/x86asm"
)

// Scalar floats live in the vector registers too, so it takes the name to tell what an instruction works on.
var (
	// x86Packed matches names such as ADDPS, CVTPS2PD, PADDD and VINSERTF128.
	x86Packed = regexp.MustCompile(`^V?P|P[SDH]$|P[SDH]2|DQ|^V(INSERT|EXTRACT|GATHER|SCATTER)`)
	// x86Bitwise matches those that scalar code uses as well: to clear a register, to change a sign, or to choose a value.
	x86Bitwise = regexp.MustCompile(`^V?P?(XOR|OR|AND|ANDN|BLENDV?|TERNLOG)(P[SD]|[DQ])?$`)
	// x86Move matches those that copy or fill a whole register, as scalar code does with the masks for those.
	x86Move = regexp.MustCompile(`^V?MOV([AU]P[SD]|DQ[AU]\d*|DDUP)$|^VP?BROADCAST`)
)

// branchTarget is endbr64, which x86asm does not know.
var branchTarget = []byte{0xf3, 0x0f, 0x1e, 0xfa}

func decodeX86(code []byte, address uint64) instruction {
	if bytes.HasPrefix(code, branchTarget) {
		return instruction{size: len(branchTarget)}
	}
	in, err := x86asm.Decode(code, 64)
	if err != nil || in.Op == 0 {
		return instruction{size: unknownX86Size(code)}
	}
	name := in.Op.String()
	out := instruction{size: in.Len, vector: isX86Vector(in, name), leaves: strings.HasPrefix(name, "J") || in.Op == x86asm.RET}
	if distance, direct := in.Args[0].(x86asm.Rel); direct && out.leaves {
		out.target = address + uint64(in.Len) + uint64(distance)
	}
	return out
}

// unknownX86Size measures the bit manipulations, such as shlx, which x86asm does not know. After a three-byte prefix
// and the opcode, they give their operands as a mov does. Anything else is skipped a byte at a time.
func unknownX86Size(code []byte) int {
	const (
		prefix, prefixSize        = 0xc4, 3
		mov, longest              = 0x8b, 15
		mapMask, mapWithImmediate = 0x1f, 3
	)
	if len(code) <= prefixSize+1 || code[0] != prefix {
		return 1
	}
	in, err := x86asm.Decode(append([]byte{mov}, code[prefixSize+1:min(len(code), longest)]...), 64)
	switch {
	case err != nil:
		return 1
	case code[1]&mapMask == mapWithImmediate:
		return prefixSize + in.Len + 1
	}
	return prefixSize + in.Len
}

func isX86Vector(in x86asm.Inst, name string) bool {
	uses := func(first, last x86asm.Reg) bool {
		return slices.ContainsFunc(in.Args[:], func(arg x86asm.Arg) bool {
			r, ok := arg.(x86asm.Reg)
			return ok && first <= r && r <= last
		})
	}
	switch {
	case uses(x86asm.Y0, x86asm.Z31):
		return true
	case !uses(x86asm.X0, x86asm.X31):
		return false
	case x86Bitwise.MatchString(name), x86Move.MatchString(name):
		return slices.ContainsFunc(in.Args[:], isX86Array)
	}
	return x86Packed.MatchString(name)
}

// isX86Array reports whether an operand is memory, but neither a constant nor a slot of the stack frame.
func isX86Array(arg x86asm.Arg) bool {
	m, ok := arg.(x86asm.Mem)
	return ok && (m.Index != 0 || !slices.Contains([]x86asm.Reg{0, x86asm.RIP, x86asm.RSP, x86asm.RBP}, m.Base))
}
