package main

import "regexp"

// A machine is the syntax of an instruction set. Each pattern is matched against one instruction.
type machine struct {
	comment string
	packets bool // Only the first instruction of a packet has a position.

	branch   *regexp.Regexp // Any jump, whether or not it has a condition.
	final    *regexp.Regexp // Control does not go on to the next instruction.
	indirect *regexp.Regexp // A jump to the address in a register.
	call     *regexp.Regexp

	packed  *regexp.Regexp // Arithmetic or a shuffle on several lanes.
	wide    *regexp.Regexp // A load or store of a whole vector register. Scalar code copies structures so too.
	neutral *regexp.Regexp // It looks packed, but scalar code uses it: to clear, copy or negate a register.
	scalar  *regexp.Regexp // Arithmetic on one float, or a load or store of one element.
	stack   *regexp.Regexp // It spills or reloads, or uses a local array.
	unit    *regexp.Regexp // It uses HVX.
}

var pattern = regexp.MustCompile

var (
	// noReturn matches calls after which the next block is not reached.
	noReturn = pattern(`\b(abort|exit|_?longjmp|__assert_fail|__assert_func|__stack_chk_fail|_Unwind_Resume|` +
		`__cxa_(re)?throw|__clang_call_terminate|_ZSt\d+__throw_\w+)\b`)
	// vectorRoutine matches the calls that a vector loop may make: those of the vector function ABI.
	vectorRoutine = pattern(`_ZGV`)
	nothing       = pattern(`^$`)
)

var x86 = machine{
	comment:  "#",
	branch:   pattern(`^j`),
	final:    pattern(`^(jmp|ret|ud2)`),
	indirect: pattern(`^jmpq? \*`),
	call:     pattern(`^call`),
	packed:   pattern(`^v(p\w+|\w+p[sd][xy]?|cvtt?p\w+) .*%[xyz]mm`),
	wide:     pattern(`^v(mov(dq[au]\d*|[au]p[sd])|extract[fi]128) .*\(`),
	neutral:  pattern(`^v(mov\w+|p?broadcast\w+|pinsr\w|pextr\w|insertps|extractps) |^v(p?xor|p?andn?|p?or|blendv)(p[sd])? [^y]*$`),
	scalar:   pattern(`^v\w+s[sd][lq]? |^([^lvnp]|ne|no[t])\w* .*\(`),
	stack:    pattern(`\(%r[si]p\)`),
	unit:     nothing,
}

var aarch64 = machine{
	comment:  "//",
	branch:   pattern(`^(b|b\.\w+|br|[ct]bn?z) `),
	final:    pattern(`^(b|br|ret|brk)( |$)`),
	indirect: pattern(`^br `),
	call:     pattern(`^blr? `),
	packed:   pattern(`\bv\d+\.\d+[bhsd]\b`),
	wide:     pattern(`^(ld|st)(u?r|n?p) q\d`),
	neutral:  pattern(`^(mov|movi|mvni|fmov|dup|bi[ft]|bsl|cnt|addv|uaddlv) `),
	scalar:   pattern(`^f\w+ [hsd]\d|^(ld|st)\w+ [wxbhsd](\d|zr)`),
	stack:    pattern(`\[sp\b`),
	unit:     nothing,
}

var hexagon = machine{
	comment:  "//",
	packets:  true,
	branch:   pattern(`\bjumpr?\b`),
	final:    pattern(`^(r\d+ = [^;]*; )?(jumpr?|dealloc_return|r31:30 = dealloc_return)\b`),
	indirect: pattern(`\bjumpr(:n?t)? r([12]?\d|30)$`),
	call:     pattern(`\bcallr? `),
	packed:   pattern(`= v[a-z0-9]+(\.\w+)?\(`),
	wide:     pattern(`\bvmemu?\(`),
	neutral:  pattern(`= (vmemu?|vsplat\w*|valignb)\(`),
	scalar:   pattern(`\bmemu?[bhwd]\(|= [sd]f\w+\(`),
	stack:    pattern(`\((r29|r30)\+`),
	unit:     pattern(`\bv\d+\b`),
}

// work counts the kinds of instruction in some code.
type work struct{ all, packed, wide, scalar, unit, scalarCalls int }

func (m machine) count(w *work, s step) {
	for _, text := range s.instructions {
		w.all++
		if m.unit.MatchString(text) {
			w.unit++
		}
		switch {
		case m.call.MatchString(text) && !vectorRoutine.MatchString(text):
			w.scalarCalls++
		case m.packed.MatchString(text) && !m.neutral.MatchString(text):
			w.packed++
		case m.wide.MatchString(text):
			w.wide++
		case m.scalar.MatchString(text) && !m.stack.MatchString(text):
			w.scalar++
		}
	}
}

func (w work) hasVectors() bool { return w.packed+w.wide > 0 }

// isMostlyVector reports code that nobody would call scalar. Integer instructions may be work or only
// addresses and counters. In the smallest vector loop they are three in four, so more of them are work.
func (w work) isMostlyVector() bool {
	return w.packed > w.scalar+w.scalarCalls && 4*(w.packed+w.wide) >= w.all
}
