package program

import (
	"encoding/binary"
	"slices"

	"golang.org/x/arch/arm64/arm64asm"
)

const arm64Size = 4

var (
	arm64Jumps = []arm64asm.Op{arm64asm.B, arm64asm.BR, arm64asm.CBZ, arm64asm.CBNZ, arm64asm.TBZ, arm64asm.TBNZ, arm64asm.RET}
	// arm64Bitwise are those that scalar code uses on whole registers too: to set or copy one, or to change a sign.
	arm64Bitwise = []arm64asm.Op{arm64asm.MOV, arm64asm.MOVI, arm64asm.MVNI, arm64asm.BIT, arm64asm.BIF, arm64asm.BSL}
)

func decodeArm64(code []byte, address uint64) instruction {
	out := instruction{size: arm64Size}
	in, err := arm64asm.Decode(code)
	if err != nil {
		out.vector = len(code) >= arm64Size && isNewerArm64Vector(binary.LittleEndian.Uint32(code))
		return out
	}
	out.leaves = slices.Contains(arm64Jumps, in.Op)
	wholeRegister, array := false, false
	for _, arg := range in.Args {
		switch arg := arg.(type) {
		case arm64asm.PCRel:
			if out.leaves {
				out.target = address + uint64(arg)
			}
		case arm64asm.RegisterWithArrangement:
			out.vector = !slices.Contains(arm64Bitwise, in.Op)
		case arm64asm.Reg:
			wholeRegister = wholeRegister || arm64asm.Q0 <= arg && arg <= arm64asm.Q31
		case arm64asm.MemImmediate:
			array = arg.Base != arm64asm.RegSP(arm64asm.SP)
		case arm64asm.MemExtend:
			array = true
		}
	}
	out.vector = out.vector || wholeRegister && array
	return out
}

// isNewerArm64Vector knows, by their group in the encoding, SVE and the additions to NEON that arm64asm does not read.
func isNewerArm64Vector(word uint32) bool {
	const sve, neon = 0b0010, 0b0111
	group := word >> 25 & 0b1111
	return group == sve || group == neon
}
