package hexagon

import (
	"regexp"
	"strconv"
	"strings"

	"loopls/loop"
)

// A function is the machine IR of one function, in SSA form.
type function struct {
	name    string
	blocks  []*block // In layout order.
	defs    map[string]*instruction
	remarks []remark // What the passes said on the way to this dump, in order.
}

type block struct {
	index        int    // Into function.blocks.
	name         string // Of the IR block that it came from; empty for one that the backend made.
	addressTaken bool
	succs, preds []*block
	instructions []*instruction
}

type instruction struct {
	block    *block
	opcode   string
	results  []operand
	operands []operand // Without the implicit ones.
	clobbers []string  // The physical registers that it writes, as "lc0".
	memory   string    // The memory operands, as printed.
	location string    // As printed: "a.c:3:5 @[ a.c:9:3 ]".
}

// An operand is a virtual register, an integer, a block, or something else that only has its text.
type operand struct {
	text     string
	register string // As "%12".
	part     string // The subregister, as "isub_lo".
	class    string // The register class, as "intregs".
	target   *block
}

func (o operand) integer() (int64, bool) {
	value, err := strconv.ParseInt(o.text, 10, 64)
	return value, err == nil
}

// operand returns the instruction's nth operand, or an empty one.
func (in *instruction) operand(n int) operand {
	if n >= len(in.operands) {
		return operand{}
	}
	return in.operands[n]
}

// result returns the last register that the instruction defines: for a post-increment access, the new address.
func (in *instruction) result() string {
	if len(in.results) == 0 {
		return ""
	}
	return in.results[len(in.results)-1].register
}

// compares reports whether the instruction is a comparison of this register.
func (in *instruction) compares(register string) bool {
	return in != nil && register != "" && strings.Contains(in.opcode, "cmp") &&
		(in.operand(0).register == register || in.operand(1).register == register)
}

type remark struct{ pass, message, location string }

var (
	remarkLine  = regexp.MustCompile(`^(?:(.*?:\d+:\d+): )?.*?remark: (?:(.*?:\d+:\d+): )?(.*) \[-Rpass(?:-\w+)?=([\w-]+)\]$`)
	blockLine   = regexp.MustCompile(`^(bb\.\d+)(?:\.(\S+))?(?: \((.*)\))?:$`)
	locationEnd = regexp.MustCompile(`^(.*):(\d+):(\d+)$`)
)

// readDump reads the functions that LLVM printed to standard error, with the remarks between them.
// A function whose dump is cut short is left out.
func readDump(text string) []*function {
	var functions []*function
	var remarks []remark
	var reader *functionReader
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if title, ok := strings.CutPrefix(line, "# Machine code for function "); ok {
			name := title[:max(strings.LastIndex(title, ":"), 0)]
			reader = &functionReader{labels: map[string]*block{}, successors: map[*block]string{}}
			reader.function = &function{name: name, remarks: remarks, defs: map[string]*instruction{}}
			remarks = nil
			continue
		}
		switch {
		case reader == nil:
			if m := remarkLine.FindStringSubmatch(line); m != nil {
				remarks = append(remarks, remark{location: m[1] + m[2], message: m[3], pass: m[4]})
			}
		case strings.HasPrefix(line, "# End machine code"):
			functions = append(functions, reader.finish())
			reader = nil
		default:
			reader.read(line)
		}
	}
	return functions
}

type functionReader struct {
	*function
	labels     map[string]*block // By "%bb.3".
	successors map[*block]string
}

func (r *functionReader) read(line string) {
	text, indented := strings.CutPrefix(line, "  ")
	if !indented {
		if m := blockLine.FindStringSubmatch(line); m != nil {
			b := &block{index: len(r.blocks), name: m[2], addressTaken: strings.Contains(m[3], "address-taken")}
			r.blocks = append(r.blocks, b)
			r.labels["%"+m[1]] = b
		}
		return
	}
	if len(r.blocks) == 0 || strings.HasPrefix(text, "liveins:") || strings.HasPrefix(text, "DBG_") {
		return
	}
	b := r.blocks[len(r.blocks)-1]
	if list, ok := strings.CutPrefix(text, "successors: "); ok {
		r.successors[b], _, _ = strings.Cut(list, ";")
		return
	}
	in := readInstruction(text)
	in.block = b
	b.instructions = append(b.instructions, in)
	for _, result := range in.results {
		if result.register != "" {
			r.defs[result.register] = in
		}
	}
}

// finish resolves the references to blocks, which may point forward.
func (r *functionReader) finish() *function {
	for _, b := range r.blocks {
		for entry := range strings.SplitSeq(r.successors[b], ", ") {
			label, _, _ := strings.Cut(entry, "(")
			if succ := r.labels[label]; succ != nil {
				b.succs = append(b.succs, succ)
				succ.preds = append(succ.preds, b)
			}
		}
		for _, in := range b.instructions {
			for i, o := range in.operands {
				in.operands[i].target = r.labels[o.text]
			}
		}
	}
	return r.function
}

// readInstruction reads "RESULTS = FLAGS OPCODE OPERANDS, debug-location !N :: MEMORY; LOCATION".
func readInstruction(text string) *instruction {
	in := &instruction{}
	text, in.location, _ = strings.Cut(withoutAsmText(text), "; ")
	text, in.memory, _ = strings.Cut(text, " :: ")
	if results, rest, ok := strings.Cut(text, " = "); ok {
		for result := range strings.SplitSeq(results, ", ") {
			in.results = append(in.results, readOperand(result))
			in.noteWrite(result)
		}
		text = rest
	}
	// Flags are in lower case, and opcodes start with a capital.
	for text != "" && (in.opcode == "" || in.opcode[0] >= 'a') {
		in.opcode, text, _ = strings.Cut(text, " ")
	}
	for field := range strings.SplitSeq(text, ", ") {
		switch {
		case strings.HasPrefix(field, "implicit-def "), strings.HasPrefix(field, "def "):
			in.noteWrite(field)
		case field != "" && !strings.HasPrefix(field, "implicit ") && !strings.HasPrefix(field, "debug-location "):
			in.operands = append(in.operands, readOperand(field))
		}
	}
	return in
}

// withoutAsmText removes the quoted text of inline assembly, which may hold any of our separators.
// LLVM escapes the quotes inside it.
func withoutAsmText(text string) string {
	if before, rest, ok := strings.Cut(text, ` &"`); ok && strings.HasPrefix(before, "INLINEASM") {
		_, after, _ := strings.Cut(rest, `"`)
		return before + " &asm" + after
	}
	return text
}

func (in *instruction) noteWrite(field string) {
	if _, register, ok := strings.Cut(field, "$"); ok {
		in.clobbers = append(in.clobbers, register)
	}
}

// readOperand reads forms like "killed %12.isub_lo:doubleregs(tied-def 0)".
func readOperand(text string) operand {
	o := operand{text: text}
	_, name, ok := strings.Cut(text, "%")
	if !ok || name == "" || name[0] < '0' || name[0] > '9' {
		return o
	}
	name, _, _ = strings.Cut(name, "(")
	name, o.class, _ = strings.Cut(name, ":")
	name, o.part, _ = strings.Cut(name, ".")
	o.register = "%" + name
	return o
}

// frames returns the places in a printed location, innermost first, with files named as the line table names them.
func frames(location string) []loop.Position {
	var places []loop.Position
	for frame := range strings.SplitSeq(strings.TrimRight(location, " ]"), " @[ ") {
		if m := locationEnd.FindStringSubmatch(frame); m != nil {
			line, _ := strconv.Atoi(m[2])
			column, _ := strconv.Atoi(m[3])
			places = append(places, loop.Position{File: m[1], Line: line, Column: loop.ByteColumn(column)})
		}
	}
	return places
}
