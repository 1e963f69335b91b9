package ir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Parse reads a module. The result keeps slices of text.
func Parse(text string) (*Module, error) {
	m := &Module{
		globals:    map[string]string{},
		functions:  map[string]*Function{},
		types:      map[string]string{},
		attributes: map[string]string{},
	}
	for rest := text; rest != ""; {
		line, after, _ := strings.Cut(rest, "\n")
		if !strings.HasPrefix(line, "define ") {
			if err := m.addLine(strings.TrimSuffix(line, "\r"), len(text)); err != nil {
				return nil, err
			}
			rest = after
			continue
		}
		end := strings.Index(rest, "\n}")
		if end < 0 || !strings.Contains(line, "@") {
			return nil, fmt.Errorf("IR function is incomplete: %.80s", line)
		}
		f := &Function{Name: symbol(line), Header: line, Module: m, text: rest[:end+2]}
		m.Functions = append(m.Functions, f)
		m.functions[f.Name] = f
		rest = rest[end+2:]
	}
	m.positions = newPositions(m)
	for _, f := range m.Functions {
		if err := f.parseBody(); err != nil {
			return nil, fmt.Errorf("IR function %s: %w", f.Name, err)
		}
	}
	return m, nil
}

func (m *Module) addLine(line string, maxNodes int) error {
	if line == "" || line[0] == ';' || strings.HasPrefix(line, "uselistorder") {
		return nil
	}
	left, right, _ := strings.Cut(line, " = ")
	switch {
	case line[0] == '!' && digits(line[1:]) > 0:
		id, err := strconv.Atoi(left[1:])
		if err != nil || id > maxNodes*16 {
			return fmt.Errorf("bad IR metadata number: %.80s", line)
		}
		if id >= len(m.metadata) {
			m.metadata = slices.Grow(m.metadata, id+1-len(m.metadata))[:id+1]
		}
		m.metadata[id] = right
		return nil
	case line[0] == '!':
		m.named = append(m.named, line)
		return nil
	case line[0] == '@', strings.HasPrefix(line, "declare "):
		name := symbol(line)
		m.symbols = append(m.symbols, name)
		m.globals[name] = line
		return nil
	case line[0] == '%':
		m.types[left] = strings.TrimPrefix(right, "type ")
	case strings.HasPrefix(left, "attributes #"):
		m.attributes[strings.TrimPrefix(left, "attributes #")] = right
	case left == "target triple":
		m.Triple = Unquote(right)
	case left == "target datalayout":
		m.DataLayout = Unquote(right)
	}
	m.preamble = append(m.preamble, line)
	return nil
}

// symbol returns the first global that a line names.
func symbol(line string) string {
	for name := range references(line, '@') {
		return Unquote(name[1:])
	}
	return ""
}

func (f *Function) parseBody() error {
	f.Subprogram = f.Module.positions.scope(f.Attachment("dbg")).function
	f.blocks = map[string]*Block{}
	body := f.text[len(f.Header) : len(f.text)-1]
	slab := make([]Instruction, 0, strings.Count(body, "\n"))
	var block *Block
	for body != "" {
		var line string
		line, body = nextStatement(body)
		text := strings.TrimSpace(line)
		switch {
		case text == "" || text[0] == ';' || strings.HasPrefix(text, "uselistorder"):
		case line[0] != ' ':
			block = f.addBlock(Unquote(text[:nameLength(text)]))
		case text[0] == '#' || strings.HasPrefix(strings.TrimPrefix(text, "tail "), "call void @llvm.dbg."):
			f.records = append(f.records, text)
			if kind, _, _ := strings.Cut(text, "("); block != nil && strings.HasSuffix(kind, "label") {
				block.Label = f.Module.Node(strings.TrimSuffix(text[strings.LastIndexByte(text, ' ')+1:], ")")).Location()
			}
		default:
			if block == nil {
				block = f.addBlock("")
			}
			slab = append(slab, Instruction{Text: text, Block: block})
			slab[len(slab)-1].read()
			block.Instructions = append(block.Instructions, &slab[len(slab)-1])
		}
	}
	if err := f.linkBlocks(); err != nil {
		return err
	}
	f.findLoops()
	return nil
}

// nextStatement cuts off one line, with the lines that continue it (switch, invoke, landingpad).
func nextStatement(text string) (statement, rest string) {
	for end := 0; ; {
		next := strings.IndexByte(text[end:], '\n')
		if next < 0 {
			return text, ""
		}
		end += next + 1
		rest = text[end:]
		continued := strings.HasPrefix(rest, "    ") && !strings.HasPrefix(rest, "    #") || strings.HasPrefix(rest, "  ]")
		if !continued {
			return text[:end-1], rest
		}
	}
}

func (f *Function) addBlock(name string) *Block {
	b := &Block{Name: name, Index: len(f.Blocks), Function: f}
	f.Blocks = append(f.Blocks, b)
	f.blocks[name] = b
	return b
}

func (f *Function) linkBlocks() error {
	for _, b := range f.Blocks {
		if len(b.Instructions) == 0 {
			return fmt.Errorf("block %q is empty", b.Name)
		}
		for _, label := range b.Terminator().Labels() {
			succ := f.blocks[label]
			if succ == nil {
				return fmt.Errorf("block %q jumps to the unknown %q", b.Name, label)
			}
			if n := len(succ.Preds); n == 0 || succ.Preds[n-1] != b {
				b.Succs, succ.Preds = append(b.Succs, succ), append(succ.Preds, b)
			}
		}
	}
	return nil
}
