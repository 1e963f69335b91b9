package program

import (
	"bytes"
	"cmp"
	"debug/elf"
	"encoding/binary"
	"slices"

	"github.com/go-delve/delve/pkg/dwarf/frame"
	"github.com/go-delve/delve/pkg/dwarf/leb128"
)

const wordSize = 8

// A Frame holds the registers from which a function's caller can be found.
type Frame struct {
	PC, SP, FP uint64
	Link       uint64 // Where a call leaves its return address, on Arm. It is known only in the innermost frame.
}

// A Stack is a copy of the top of a thread's stack.
type Stack struct {
	Start uint64
	Data  []byte
}

func (s Stack) word(address uint64) (uint64, bool) {
	if offset := address - s.Start; offset < uint64(len(s.Data)) && offset+wordSize <= uint64(len(s.Data)) {
		return binary.LittleEndian.Uint64(s.Data[offset:]), true
	}
	return 0, false
}

// A convention numbers an architecture's registers as DWARF does.
type convention struct {
	sp, fp uint64
	// pushesReturn says that a call puts the return address on the stack, and not in a register.
	pushesReturn bool
}

var conventions = map[elf.Machine]convention{
	elf.EM_X86_64:  {sp: 7, fp: 6, pushesReturn: true},
	elf.EM_AARCH64: {sp: 31, fp: 29},
}

// An unwindRule says, for one instruction, where the caller's registers are.
// The canonical frame address, or CFA, is the stack pointer as it was before the call.
type unwindRule struct{ cfa, fp, returnAddress frame.DWRule }

// A frameTable is the call frame information that compilers emit for exceptions and debuggers, with or without -g.
type frameTable struct {
	functions []function // By address.
	rules     map[uint64]*unwindRule
}

type function struct {
	addresses
	*frame.FrameDescriptionEntry
}

func (f *File) readFrames() *frameTable {
	table := &frameTable{rules: map[uint64]*unwindRule{}}
	for _, entry := range slices.Concat(f.frameEntries(".eh_frame"), f.frameEntries(".debug_frame")) {
		if !isDiscarded(entry.Begin()) {
			table.functions = append(table.functions, function{addresses{entry.Begin(), entry.End()}, entry})
		}
	}
	slices.SortFunc(table.functions, func(a, b function) int { return cmp.Compare(a.start, b.start) })
	return table
}

func (f *File) frameEntries(name string) (entries frame.FrameDescriptionEntries) {
	defer func() { _ = recover() }() // The library panics on a damaged table, which then counts as missing.
	if data := sectionData(f.elf, name); data != nil && f.elf.Class == elf.ELFCLASS64 {
		entries, _ = frame.Parse(data, f.elf.ByteOrder, 0, wordSize, f.elf.Section(name).Addr)
	}
	return entries
}

func (t *frameTable) functionAt(address uint64) (function, bool) {
	i, found := slices.BinarySearchFunc(t.functions, address, function.locate)
	if !found {
		return function{}, false
	}
	return t.functions[i], true
}

func (fn function) ruleAt(address uint64, c convention) (rule *unwindRule) {
	defer func() { _ = recover() }() // As in frameEntries.
	state, err := fn.EstablishFrame(address)
	if err != nil {
		return nil
	}
	return &unwindRule{cfa: state.CFA, fp: state.Regs[c.fp], returnAddress: state.Regs[state.RetAddrReg]}
}

// entryRule holds at a function's first instruction.
func (c convention) entryRule() *unwindRule {
	rule := &unwindRule{cfa: frame.DWRule{Rule: frame.RuleCFA, Reg: c.sp}}
	if c.pushesReturn {
		rule.cfa.Offset, rule.returnAddress = wordSize, frame.DWRule{Rule: frame.RuleOffset, Offset: -wordSize}
	}
	return rule
}

// isStub reports whether an address is in one of the jumps through which a shared library's functions are called.
func (f *File) isStub(address uint64) bool {
	return slices.ContainsFunc(f.elf.Sections, func(s *elf.Section) bool {
		return (s.Name == ".plt" || s.Name == ".plt.sec") && address-s.Addr < s.Size
	})
}

func (f *File) ruleAt(address uint64, c convention) *unwindRule {
	table := f.frames()
	rule, known := table.rules[address]
	if known {
		return rule
	}
	if f.isStub(address) {
		rule = c.entryRule()
	} else if fn, ok := table.functionAt(address); ok {
		rule = fn.ruleAt(address, c)
	}
	table.rules[address] = rule
	return rule
}

// Caller returns the frame that called the one which runs the instruction at address. It needs no frame pointers.
func (f *File) Caller(address uint64, callee Frame, stack Stack) (caller Frame, ok bool) {
	c, known := conventions[f.elf.Machine]
	if !known {
		return Frame{}, false
	}
	rule := f.ruleAt(address, c)
	if rule == nil {
		return Frame{}, false
	}
	e := evaluator{c, callee, stack}
	cfa, ok := e.cfa(rule.cfa)
	if !ok {
		return Frame{}, false
	}
	caller = Frame{PC: e.saved(rule.returnAddress, cfa, callee.Link), SP: cfa, FP: e.saved(rule.fp, cfa, callee.FP)}
	return caller, caller.PC != 0 && caller.SP >= callee.SP
}

// An evaluator applies rules to one frame.
type evaluator struct {
	convention
	frame Frame
	stack Stack
}

func (e evaluator) register(number uint64) (uint64, bool) {
	if number == e.fp {
		return e.frame.FP, true
	}
	return e.frame.SP, number == e.sp
}

func (e evaluator) cfa(rule frame.DWRule) (uint64, bool) {
	if rule.Rule == frame.RuleExpression {
		return e.expression(rule.Expression)
	}
	base, ok := e.register(rule.Reg)
	return base + uint64(rule.Offset), ok
}

// saved returns the caller's value of a register that now holds current, or 0 if it is out of reach.
func (e evaluator) saved(rule frame.DWRule, cfa, current uint64) uint64 {
	var address uint64
	switch rule.Rule {
	case frame.RuleUndefined, frame.RuleSameVal:
		return current
	case frame.RuleOffset:
		address = cfa + uint64(rule.Offset)
	case frame.RuleExpression:
		address, _ = e.expression(rule.Expression)
	default:
	}
	value, _ := e.stack.word(address)
	return value
}

// expression evaluates those that GCC emits where it aligns the stack for wide vectors:
// a register plus an offset, and perhaps a load from there.
func (e evaluator) expression(code []byte) (uint64, bool) {
	const opRegister0, opLoad = 0x70, 0x06 // DW_OP_breg0 and DW_OP_deref.
	if len(code) < 2 {
		return 0, false
	}
	base, known := e.register(uint64(code[0] - opRegister0))
	_, size := binary.Uvarint(code[1:])
	if !known || size <= 0 {
		return 0, false
	}
	offset, _ := leb128.DecodeSigned(bytes.NewBuffer(code[1:]))
	address, rest := base+uint64(offset), code[1+size:]
	if len(rest) == 1 && rest[0] == opLoad {
		return e.stack.word(address)
	}
	return address, len(rest) == 0
}
