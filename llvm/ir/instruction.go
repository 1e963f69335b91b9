package ir

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

// An Instruction is one instruction of a block.
type Instruction struct {
	Name     string // The value that it defines, with '%', or "".
	Op       string // Such as "load". A tail call is "call".
	Args     string // What follows Op, without metadata.
	Text     string // As printed.
	Block    *Block
	Location *Location // Nil if it has none.

	operands atomic.Pointer[[]Operand] // Read when first asked for.
}

// read fills in the instruction from its Text.
func (in *Instruction) read() {
	text, block := in.Text, in.Block
	if text[0] == '%' {
		n := 1 + nameLength(text[1:])
		in.Name, text = text[:n], strings.TrimPrefix(text[n:], " = ")
	}
	for end := len(text); ; {
		comma := strings.LastIndex(text[:end], ", !")
		if comma < 0 || strings.ContainsAny(text[comma:end], `)"`) && !strings.Contains(text[comma:end], " !{") {
			text = text[:end]
			break
		}
		if id, ok := strings.CutPrefix(text[comma:end], ", !dbg "); ok {
			m := block.Function.Module
			in.Location = m.positions.location(m.Node(id))
		}
		end = comma
	}
	in.Op, in.Args, _ = strings.Cut(text, " ")
	if strings.HasSuffix(in.Op, "tail") {
		in.Op, in.Args, _ = strings.Cut(in.Args, " ")
	}
}

// Attachment returns the instruction's metadata of a kind such as "llvm.loop" or "tbaa".
func (in *Instruction) Attachment(kind string) Node {
	return in.Block.Function.Module.attachment(in.Text, kind)
}

// IsCall reports whether the instruction calls a function, an intrinsic or inline assembly.
func (in *Instruction) IsCall() bool {
	return in.Op == "call" || in.Op == "invoke" || in.Op == "callbr"
}

// target returns a call's text from the callee on.
func (in *Instruction) target() string {
	for rest := in.Args; rest != ""; {
		end := indexOutside(rest, ' ')
		word := strings.TrimSpace(rest[:end]) // An invoke goes on in the next line.
		if word == "asm" || strings.HasSuffix(word, ")") && (word[0] == '@' || word[0] == '%') {
			return rest
		}
		rest = rest[min(end+1, len(rest)):]
	}
	return ""
}

// Callee returns the symbol that a direct call names, without '@', or "".
func (in *Instruction) Callee() string {
	if in.IsCall() {
		if target := in.target(); strings.HasPrefix(target, "@") {
			return symbol(target)
		}
	}
	return ""
}

// CalledValue returns the pointer of an indirect call, "asm" for inline assembly, or "@name".
func (in *Instruction) CalledValue() string {
	target := in.target()
	if target == "" || !in.IsCall() {
		return ""
	}
	return target[:1+nameLength(target[1:])]
}

// Has reports whether a keyword such as "nsw", "volatile" or "slt" stands before the first operand.
func (in *Instruction) Has(keyword string) bool {
	for word := range strings.FieldsSeq(in.Args) {
		if word == keyword || isType(word) {
			return word == keyword
		}
	}
	return false
}

// Predicate returns a comparison's test, such as "slt".
func (in *Instruction) Predicate() string {
	before, _, _ := strings.Cut(in.Args, " "+in.Type()+" ")
	return before[strings.LastIndexByte(before, ' ')+1:]
}

// Labels returns the blocks that a terminator names, in order.
func (in *Instruction) Labels() []string {
	var labels []string
	for rest, ok := in.Args, true; ok; {
		if _, rest, ok = strings.Cut(rest, "label %"); ok {
			labels = append(labels, Unquote(rest[:nameLength(rest)]))
		}
	}
	return labels
}

// An Operand is a typed value.
type Operand struct {
	Type  string // Such as "i32" or "<8 x float>".
	Value string // Such as "%sum", "@table", "7" or a constant expression.
	Text  string // As printed, with attributes.
}

// Int returns the value of an integer constant.
func (o Operand) Int() (int64, bool) {
	n, err := strconv.ParseInt(o.Value, 10, 64)
	return n, err == nil
}

// Operands returns the values that the instruction reads, in order: for a call
// its arguments, for a phi the incoming values, for a store the value and then
// the address. Labels, alignments and bare types are left out. Callers share the list.
func (in *Instruction) Operands() []Operand {
	if known := in.operands.Load(); known != nil {
		return *known
	}
	list := slices.Clip(in.readOperands())
	in.operands.Store(&list)
	return list
}

func (in *Instruction) readOperands() []Operand {
	var list []Operand
	switch {
	case in.IsCall():
		return operands(arguments(in.target()))
	case in.Op == "phi":
		for _, edge := range in.Incoming() {
			list = append(list, edge.Operand)
		}
		return list
	case in.IsCast():
		return operands(in.Args[:max(strings.LastIndex(in.Args, " to "), 0)])
	}
	for i, o := range operands(in.Args) {
		if o.Type == "" && i > 0 && len(list) > 0 {
			o.Type = list[0].Type
		}
		if o.Value != "" && o.Type != "" && o.Type != "label" && !strings.HasPrefix(o.Text, "align ") {
			list = append(list, o)
		}
	}
	return list
}

// Operand returns one of Operands, or the zero Operand if there are fewer.
func (in *Instruction) Operand(i int) Operand {
	if operands := in.Operands(); i < len(operands) {
		return operands[i]
	}
	return Operand{}
}

var casts = []string{"trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp",
	"ptrtoint", "ptrtoaddr", "inttoptr", "bitcast", "addrspacecast"}

// IsCast reports whether the instruction converts one value to another type.
func (in *Instruction) IsCast() bool { return slices.Contains(casts, in.Op) }

// Type returns the type that the instruction works on: what a load, call, cast
// or select gives, what a store writes or a comparison compares, and the element
// type of an alloca or a getelementptr.
func (in *Instruction) Type() string {
	text := in.Args
	if in.IsCast() {
		text = text[max(strings.LastIndex(text, " to "), 0):]
	} else if in.Op == "select" {
		text = text[min(indexOutside(text, ',')+1, len(text)):]
	}
	for text != "" {
		end := indexOutside(text, ' ')
		word, last := strings.CutSuffix(text[:end], ",")
		if isType(word) {
			return word
		}
		if last {
			break
		}
		text = text[min(end+1, len(text)):]
	}
	return ""
}

// An Incoming is the value that a phi takes when control comes from a block.
type Incoming struct {
	Operand
	From *Block // Nil for an unnamed entry block.
}

// Incoming returns the edges of a phi.
func (in *Instruction) Incoming() []Incoming {
	var edges []Incoming
	kind := in.Type()
	for _, part := range Split(in.Args) {
		words := splitOutside(part, ' ')
		if len(words) == 0 {
			continue
		}
		if pair := Split(strings.TrimSuffix(strings.TrimPrefix(words[len(words)-1], "["), "]")); len(pair) == 2 {
			from := in.Block.Function.Block(Unquote(strings.TrimPrefix(pair[1], "%")))
			edges = append(edges, Incoming{Operand{kind, pair[0], pair[0]}, from})
		}
	}
	return edges
}
