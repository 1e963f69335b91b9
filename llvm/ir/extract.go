package ir

import (
	"slices"
	"strconv"
	"strings"
)

// Extract returns a valid module that defines only the given functions. The
// functions that they name become declarations, and all else that they do not
// reach is left out, so that LLVM reads it quickly. Metadata keeps its numbers.
func (m *Module) Extract(functions []*Function) string {
	x := extract{module: m, symbols: map[string]bool{}, bodies: map[*Function]bool{}, nodes: make([]bool, len(m.metadata))}
	for _, f := range functions {
		x.define(f)
	}
	x.pending = append(x.pending, m.named...)
	for len(x.pending) > 0 {
		text := x.pending[len(x.pending)-1]
		x.pending = x.pending[:len(x.pending)-1]
		x.follow(text)
	}
	return x.text()
}

type extract struct {
	module  *Module
	symbols map[string]bool
	bodies  map[*Function]bool
	nodes   []bool
	pending []string // Text whose references are still to be followed.
}

func (x *extract) define(f *Function) {
	if !x.bodies[f] {
		x.bodies[f] = true
		x.pending = append(x.pending, f.text)
	}
}

func (x *extract) follow(text string) {
	// An alias or a block address must point at a definition.
	needsBody := text != "" && text[0] == '@' &&
		(strings.Contains(text, " alias ") || strings.Contains(text, " ifunc ") || strings.Contains(text, "blockaddress("))
	for ref := range references(text, '@') {
		name := Unquote(ref[1:])
		if f := x.module.functions[name]; f != nil && needsBody {
			x.define(f)
		}
		if !x.symbols[name] {
			x.symbols[name] = true
			x.pending = append(x.pending, x.module.globals[name])
		}
	}
	for ref := range references(text, '!') {
		if node := x.module.Node(ref); node.Exists() && node.ID >= 0 && !x.nodes[node.ID] {
			x.nodes[node.ID] = true
			x.pending = append(x.pending, node.Text)
		}
	}
}

func (x *extract) text() string {
	var out strings.Builder
	line := func(parts ...string) {
		for _, part := range parts {
			out.WriteString(part)
		}
		out.WriteByte('\n')
	}
	for _, text := range x.module.preamble {
		line(text)
	}
	for _, name := range x.module.symbols {
		if x.symbols[name] {
			line(x.module.globals[name])
		} else if _, err := strconv.Atoi(name); err == nil {
			line("@", name, " = external global i8") // clang 15 allows no gap in the numbers of unnamed globals.
		}
	}
	for _, f := range x.module.Functions {
		if x.bodies[f] {
			writeBody(&out, f.text+"\n")
		} else if x.symbols[f.Name] {
			line(f.declaration())
		}
	}
	for _, text := range x.module.named {
		line(text)
	}
	for id, kept := range x.nodes {
		if kept {
			line("!", strconv.Itoa(id), " = ", x.module.metadata[id])
		}
	}
	return out.String()
}

// writeBody drops the use-list orders of globals and constants, whose other users may be gone.
func writeBody(out *strings.Builder, text string) {
	body, orders, found := strings.Cut(text, "\n; uselistorder directives")
	out.WriteString(body)
	if !found {
		return
	}
	for line := range strings.Lines(orders) {
		order, isOrder := strings.CutPrefix(line, "  uselistorder ")
		if !isOrder || strings.HasPrefix(operand(order[:indexOutside(order, ',')]).Value, "%") {
			out.WriteString(line)
		}
	}
}

var definitionOnly = []string{"define", "private", "internal", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr"}

func (f *Function) declaration() string {
	at := strings.IndexByte(f.Header, '@')
	words := []string{"declare"}
	for _, word := range splitOutside(f.Header[:at], ' ') {
		if word == "private" || word == "internal" {
			words = append(words, "dso_local") // Calls to it must not go through the PLT.
		} else if !slices.Contains(definitionOnly, word) {
			words = append(words, word)
		}
	}
	for i, word := range splitOutside(f.Header[at:], ' ') {
		if i == 0 || word[0] == '#' || strings.HasSuffix(word, "unnamed_addr") {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
