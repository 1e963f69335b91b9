package assembly

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	// vectorMode finds a machine mode in a pattern's name: v8sf is 8 floats, vnx4si is SVE's, and rvvm1si is RISC-V's.
	vectorMode  = regexp.MustCompile(`(?:v(?:nx)?(\d+)|rvvmf?\d)(qi|hi|si|di|hf|bf|sf|df)`)
	elementBits = map[string]int{"qi": 8, "hi": 16, "si": 32, "di": 64, "hf": 16, "bf": 16, "sf": 32, "df": 64}

	// oneLane finds the patterns with a vector mode that scalar code uses too: those
	// for one lane, and the bit operations that take a float's sign or choose between two.
	oneLane = regexp.MustCompile(`vec_(set|extract|concat|dup)|_vm|fmai_|[gs]et_lane|rev16|copysign|(and|andnot|ior|xor|blendvp[sd]|bsl)v?\d*([sd]f|$)`)
	// vectorRegister has the names on x86, Arm and RISC-V. A short vector can also live in a general register.
	vectorRegister = regexp.MustCompile(`mm\d|\b[qdsvz]\d+\b`)
	move           = regexp.MustCompile(`mov(v|misalign)`)
)

type vectorPattern struct {
	bits int
	move bool
}

// leastScalableBits is what SVE and RISC-V's V promise.
const leastScalableBits = 128

func (r *reader) vectorBits(in *Instruction) int {
	p, known := r.vectors[in.Pattern]
	if !known {
		for _, mode := range vectorMode.FindAllStringSubmatch(in.Pattern, -1) {
			if lanes, err := strconv.Atoi(mode[1]); err != nil {
				p.bits = leastScalableBits
			} else if lanes > 1 {
				p.bits = max(p.bits, lanes*elementBits[mode[2]])
			}
		}
		if oneLane.MatchString(in.Pattern) {
			p.bits = 0
		}
		p.move = move.MatchString(in.Pattern)
		r.vectors[in.Pattern] = p
	}
	// Scalar code copies and clears whole registers too, and loads its masks.
	if p.move && (!strings.ContainsAny(in.Text, "([") || strings.Contains(in.Text, "LC")) {
		return 0
	}
	const generalRegisterBits = 64
	if 0 < p.bits && p.bits <= generalRegisterBits && !vectorRegister.MatchString(in.Text) {
		return 0
	}
	return p.bits
}

// spillsOrReloads reads the operands' names, among which a slot that the register allocator made is "%sfp".
func spillsOrReloads(text, comment string) (spill, reload bool) {
	if !strings.Contains(comment, "%sfp") {
		return false, false
	}
	mnemonic, operands := cutWord(text)
	if strings.Contains(operands, "%") { // AT&T's syntax names the destination last.
		spill = strings.HasSuffix(strings.TrimSpace(operands), ")") && !strings.Contains(mnemonic, "cmp") && !strings.HasPrefix(mnemonic, "test")
	} else {
		first, _, _ := strings.Cut(operands, ",")
		spill = storeMnemonic.MatchString(mnemonic) || strings.Contains(first, "PTR")
	}
	return spill, !spill
}

var (
	storeMnemonic   = regexp.MustCompile(`^(v?st|f?s[bhwd]$|vs\dr)`)
	throughRegister = regexp.MustCompile(`^((blr|br|blx|bx|jalr|jr) ([a-z]\d+|ip|lr|fp)|(call|jmp) (r\d+|[er][a-ds][xi]))$`)
	calledName      = regexp.MustCompile(`([A-Za-z_][\w.$]*)(@plt|@PLT|\(PLT\)|@GOTPCREL.*)?$`)
)

// Callee returns the symbol that an instruction calls, which is "" for a call through a pointer.
func (in *Instruction) Callee() (symbol string, isCall bool) {
	if !strings.Contains(in.Pattern, "call") || strings.Contains(in.Pattern, "vzero") {
		return "", false
	}
	_, operands := cutWord(in.Text)
	found := calledName.FindStringSubmatch(operands)
	if found == nil || throughRegister.MatchString(in.Text) || strings.Contains(operands, "%") && found[2] == "" {
		return "", true
	}
	return found[1], true
}

var extractsLane = regexp.MustCompile(`vec_extractv\d+[a-z]{2}(_|$)|get_lane|store1_lane`)

// ExtractsLane reports whether the instruction takes one lane out of a vector.
func (in *Instruction) ExtractsLane() bool { return extractsLane.MatchString(in.Pattern) }

// intrinsics matches the headers in which GCC defines them.
var intrinsics = regexp.MustCompile(`(intrin|arm_\w+|altivec|riscv_vector)\.h$`)

// IsIntrinsic reports whether the source asked for the instruction by name.
func (in *Instruction) IsIntrinsic() bool { return intrinsics.MatchString(in.File) }

// WidestVector returns the size of the widest vectors in some code, or 0.
func WidestVector(code []*Instruction) (bits int) {
	for _, in := range code {
		bits = max(bits, in.Bits)
	}
	return bits
}
