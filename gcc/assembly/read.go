// Package assembly reads the final code from GCC's commented assembly. With -dAp, GCC says which blocks
// follow which, and from which pattern of its machine description each instruction comes:
//
//	# BLOCK 7, count:688053764 (estimated locally) seq:5
//		vaddps	%ymm0, %ymm0, %ymm0	# 34	[c=12 l=4]  *addv8sf3/1
//	# SUCC: 7 [89.0% (guessed)]  count:612367850 (DFS_BACK,CAN_FALLTHRU) 8 [11.0% (guessed)]
//
// Those comments are the same for every target, so this package knows no instruction set. The edges give the
// loops, a pattern's name gives the size of its vectors, and the debug information gives the inlined calls.
package assembly

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/gcc/dump"
	"loopls/loop"
)

// A Listing is the assembly of one file.
type Listing struct {
	Functions []*Function
	Calls     dump.Calls
	Variables []string // The objects that can be written to.
}

// A Function is the code of one function, or of one clone of it.
type Function struct {
	Symbol   string
	Number   int           // As the passes' dumps give it.
	Declared loop.Position // Zero for one that GCC made.
	Exported bool
	Code     []*Instruction
	Loops    []*Loop      // Each after the loops inside it.
	Events   []dump.Event // What the passes said while they worked on it.

	blocks []*block
}

// An Instruction is one line of code.
type Instruction struct {
	Text          string
	loop.Position        // An instruction that has none of its own gets that of the one before.
	Scope         *Scope // Nil unless it was inlined.
	Pattern       string // "" for all but the first line of a pattern.
	Bits          int    // The size of the vectors that it works on, or 0.
	Spill, Reload bool
}

type block struct {
	number   int
	label    string
	count    int64 // How often GCC expects it to run, on a scale of its own. -1 if it does not say.
	unlikely bool  // It lies in a section for code that hardly ever runs.
	code     []*Instruction
	succs    []int
}

// A place is where a label stands: before the instruction with this index.
type place struct {
	function *Function
	index    int
}

type reader struct {
	Listing
	paths   dump.Paths
	files   map[string]string
	labels  map[string]place
	globals map[string]bool
	vectors map[string]vectorPattern
	debug   debugInfo

	section  string
	symbol   string       // The last label that is not local.
	pending  []dump.Event // Those of the function that comes next.
	function *Function    // Nil between functions.
	source   loop.Position
}

// Read reads the assembly, and the messages that stand between its functions.
func Read(text string, paths dump.Paths) *Listing {
	r := reader{
		Listing: Listing{Calls: dump.NewCalls()}, paths: paths, files: map[string]string{}, labels: map[string]place{},
		globals: map[string]bool{}, vectors: map[string]vectorPattern{}, debug: newDebugInfo(paths),
	}
	for line := range strings.Lines(text) {
		r.read(strings.TrimRight(line, "\r\n"))
	}
	r.debug.apply(r.labels)
	for _, f := range r.Functions {
		f.Exported, f.Loops = r.globals[f.Symbol], findLoops(f.blocks)
	}
	return &r.Listing
}

func (r *reader) read(line string) {
	first, rest := cutWord(line)
	switch {
	case first == "":
	case first == ".section" || first == ".text" || first == ".data" || first == ".bss":
		r.section = first + rest
	case r.function == nil && strings.Contains(r.section, "debug_"):
		r.debug.read(first, rest)
	case line[0] == '\t' && first[0] == '.':
		r.readDirective(first, rest)
	case isComment(first):
		r.readComment(rest)
	case line[0] != '\t' && rest == "" && strings.HasSuffix(first, ":"):
		r.readLabel(strings.TrimSuffix(first, ":"))
	case r.function != nil:
		r.readInstruction(line)
	default:
		if m, ok := dump.ReadMessage(line, r.paths); ok && !r.Calls.Add(m) {
			if event, ok := m.Event(); ok {
				r.pending = append(r.pending, event)
			}
		}
	}
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimLeft(text, " \t")
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end], strings.TrimLeft(text[end:], " \t")
	}
	return text, ""
}

// commentMarks are those of all targets.
var commentMarks = []string{"#", "//", "@", ";", "!", "|"}

func isComment(word string) bool {
	return slices.ContainsFunc(commentMarks, func(mark string) bool { return strings.HasPrefix(word, mark) })
}

var lastString = regexp.MustCompile(`("(?:[^"\\]|\\.)*")$`)

func (r *reader) readDirective(name, operands string) {
	first, rest := cutWord(operands)
	symbol, _, _ := strings.Cut(first, ",")
	switch name {
	case ".file":
		if path, err := strconv.Unquote(lastString.FindString(rest)); err == nil {
			r.files[first] = r.paths.Of(path)
		}
	case ".loc":
		lineText, rest := cutWord(rest)
		columnText, _ := cutWord(rest)
		line, _ := strconv.Atoi(lineText)
		column, _ := strconv.Atoi(columnText)
		r.source = loop.Position{File: r.files[first], Line: line, Column: loop.ByteColumn(column)}
	case ".globl", ".global":
		r.globals[symbol] = true
	case ".comm", ".lcomm":
		r.Variables = append(r.Variables, symbol)
	case ".type":
		if strings.HasSuffix(operands, "object") && !strings.Contains(r.section, ".ro") {
			r.Variables = append(r.Variables, symbol)
		}
	}
}

var localLabel = regexp.MustCompile(`^(?:[.$]L|L[A-Z]*\d)`)

func (r *reader) readLabel(label string) {
	if !localLabel.MatchString(label) {
		r.symbol = label
		return
	}
	kind := strings.TrimRight(strings.TrimLeft(label, ".$"), "0123456789")
	if kind == "LFB" {
		number, _ := strconv.Atoi(strings.TrimLeft(label, ".$LFB"))
		r.function = &Function{Symbol: r.symbol, Number: number, Events: r.pending, blocks: []*block{{count: -1}}}
		r.Functions, r.pending, r.source = append(r.Functions, r.function), nil, loop.Position{}
	}
	f := r.function
	if f == nil {
		return
	}
	r.labels[label] = place{f, len(f.Code)}
	if b := f.blocks[len(f.blocks)-1]; kind == "L" && len(b.code) == 0 {
		b.label = label
	} else if kind == "LFE" {
		r.function = nil
	}
}

func (r *reader) readComment(text string) {
	f := r.function
	if f == nil {
		return
	}
	if edges, ok := strings.CutPrefix(text, "SUCC:"); ok {
		b := f.blocks[len(f.blocks)-1]
		for word := range strings.FieldsSeq(edges) { // The remarks on an edge hold no bare number.
			if number, err := strconv.Atoi(word); err == nil {
				b.succs = append(b.succs, number)
			}
		}
	} else if header, ok := strings.CutPrefix(text, "BLOCK "); ok {
		b := &block{count: -1}
		number, rest := cutWord(header)
		b.number, _ = strconv.Atoi(strings.TrimSuffix(number, ","))
		counted, _ := cutWord(rest)
		if count, err := strconv.ParseInt(strings.TrimPrefix(counted, "count:"), 10, 64); err == nil {
			b.count = count
		}
		f.blocks = append(f.blocks, b)
	}
}

// cutComment cuts a line at the tab before a comment's mark. With no blank after it, "#" starts a number on Arm.
func cutComment(line string) (code, comment string) {
	for at := range len(line) {
		if line[at] != '\t' {
			continue
		}
		mark, _ := cutWord(line[at:])
		if mark, _, _ = strings.Cut(mark, ","); slices.Contains(commentMarks, mark) {
			return line[:at], line[at:]
		}
	}
	return line, ""
}

func (r *reader) readInstruction(line string) {
	code, comment := cutComment(line)
	in := &Instruction{Text: strings.Join(strings.Fields(code), " "), Position: r.source}
	if _, costed, ok := strings.Cut(comment, "[c="); ok {
		_, pattern, _ := strings.Cut(costed, "]")
		in.Pattern, _, _ = strings.Cut(strings.TrimLeft(pattern, " *"), "/")
	}
	in.Spill, in.Reload = spillsOrReloads(code, comment)
	in.Bits = r.vectorBits(in)
	f := r.function
	b := f.blocks[len(f.blocks)-1]
	f.Code, b.code, b.unlikely = append(f.Code, in), append(b.code, in), strings.Contains(r.section, "unlikely")
}
