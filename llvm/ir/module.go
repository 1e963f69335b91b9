// Package ir reads the textual LLVM IR that clang prints. It splits a module
// into functions, blocks and instructions at once, and reads operands and
// metadata fields only when asked. A Module never changes after Parse, so it
// is safe for concurrent use.
package ir

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Module is one translation unit.
type Module struct {
	Triple     string
	DataLayout string
	Functions  []*Function // Definitions, in order.

	preamble   []string // Lines that every extract keeps: target, types, comdats, attributes.
	symbols    []string // Names of globals and declarations, in order.
	globals    map[string]string
	functions  map[string]*Function
	types      map[string]string
	attributes map[string]string
	named      []string // Named metadata, such as !llvm.module.flags.
	metadata   []string // By number.
	positions  positions
}

// Function returns the definition with this symbol name, or nil.
func (m *Module) Function(name string) *Function { return m.functions[name] }

// Global returns the line that declares a function or defines a variable or alias, or "".
func (m *Module) Global(name string) string { return m.globals[name] }

// Type returns the body of a named type such as "%struct.image", or "".
func (m *Module) Type(name string) string { return m.types[name] }

// Attributes returns the attribute group that a function's header or a call refers to.
func (m *Module) Attributes(line string) string {
	_, rest, _ := strings.Cut(line[strings.LastIndex(line, ")")+1:], " #")
	return m.attributes[rest[:digits(rest)]]
}

// A Function is a definition.
type Function struct {
	Name       string // The symbol, without '@' or quotes.
	Header     string // The "define" line.
	Module     *Module
	Blocks     []*Block
	Loops      []*Loop     // All natural loops, outer ones first.
	Subprogram *Subprogram // Nil without debug information.

	text    string // From "define" to the closing brace.
	blocks  map[string]*Block
	records []string // Debug records and intrinsics, which are not instructions here.

	indexOnce sync.Once
	defs      map[string]*Instruction
	users     map[string][]*Instruction
}

// Block returns the block with this label, or nil.
func (f *Function) Block(name string) *Block { return f.blocks[name] }

// Def returns the instruction that defines a value such as "%sum", or nil for anything else.
func (f *Function) Def(value string) *Instruction {
	f.indexOnce.Do(f.index)
	return f.defs[value]
}

// Users returns the instructions that use a local value such as "%sum".
func (f *Function) Users(value string) []*Instruction {
	f.indexOnce.Do(f.index)
	return f.users[value]
}

func (f *Function) index() {
	f.defs, f.users = map[string]*Instruction{}, map[string][]*Instruction{}
	for _, b := range f.Blocks {
		for _, in := range b.Instructions {
			if in.Name != "" {
				f.defs[in.Name] = in
			}
			for value := range references(in.Args, '%') {
				if users := f.users[value]; len(users) == 0 || users[len(users)-1] != in {
					f.users[value] = append(users, in)
				}
			}
		}
	}
}

// Params returns the parameters. Their attributes, such as noalias, are in Operand.Text.
func (f *Function) Params() []Operand {
	return operands(arguments(f.Header[strings.IndexByte(f.Header, '@'):]))
}

// TypeOf returns the type of a value of the function, or "" for a number.
func (f *Function) TypeOf(value string) string {
	switch in := f.Definition(value); {
	case in == nil && strings.HasPrefix(value, "@"):
		return "ptr"
	case in == nil:
		params := f.Params()
		if i := slices.IndexFunc(params, func(p Operand) bool { return p.Value == value }); i >= 0 {
			return params[i].Type
		}
		return ""
	case in.Op == "alloca", in.Op == "getelementptr":
		return "ptr"
	case in.Op == "icmp", in.Op == "fcmp":
		return "i1"
	default:
		return in.Type()
	}
}

// Attribute returns the value of a string attribute such as "target-cpu".
func (f *Function) Attribute(key string) string {
	_, rest, _ := strings.Cut(f.Module.Attributes(f.Header), `"`+key+`"="`)
	value, _, _ := strings.Cut(rest, `"`)
	return value
}

// Attachment returns the function's metadata of a kind such as "prof".
func (f *Function) Attachment(kind string) Node { return f.Module.attachment(f.Header, kind) }

// A Binding ties an IR value to a source variable.
type Binding struct {
	Value    string // Such as "%n.addr".
	Variable Node   // A DILocalVariable.
	Address  bool   // Value is the variable's address.
	// Indirect says that the address is instead the pointer that is stored Offset bytes behind Value.
	Indirect bool
	Offset   int64
}

var indirection = regexp.MustCompile(`DIExpression\((?:DW_OP_plus_uconst, (\d+), )?DW_OP_deref\)`)

// Bindings returns what the debug information says of the function's variables.
func (f *Function) Bindings() []Binding {
	var bindings []Binding
	for _, record := range f.records {
		args := Split(strings.ReplaceAll(arguments(record), "metadata ", ""))
		if len(args) >= 2 {
			kind, _, _ := strings.Cut(record, "(")
			b := Binding{Value: operand(args[0]).Value, Variable: f.Module.Node(args[1]), Address: strings.HasSuffix(kind, "declare")}
			if found := indirection.FindStringSubmatch(record); found != nil && b.Address {
				b.Address, b.Indirect = false, true
				b.Offset, _ = strconv.ParseInt(found[1], 10, 64) // It is left out if it is 0.
			}
			bindings = append(bindings, b)
		}
	}
	return bindings
}

// A Block is a basic block.
type Block struct {
	Name         string // The label, without '%' or quotes.
	Index        int    // In Function.Blocks.
	Function     *Function
	Instructions []*Instruction // Never empty.
	Succs, Preds []*Block       // Without duplicates.
	Loop         *Loop          // The innermost loop that holds it, or nil.
	Label        *Location      // The source label that starts it. Needs full debug information.

	dominators *Dominators
}

// Terminator returns the block's last instruction.
func (b *Block) Terminator() *Instruction { return b.Instructions[len(b.Instructions)-1] }

// Dominates reports whether every path from the entry to other passes b.
func (b *Block) Dominates(other *Block) bool { return b.dominators.Dominates(b.Index, other.Index) }

// Dominator returns the immediate dominator, or nil for the entry and for unreachable blocks.
func (b *Block) Dominator() *Block {
	if parent := b.dominators.Parent(b.Index); parent >= 0 {
		return b.Function.Blocks[parent]
	}
	return nil
}
