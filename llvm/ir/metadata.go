package ir

import (
	"strconv"
	"strings"
)

// A Node is a metadata node or one of its operands. The zero Node stands for
// a missing one, and all its methods return zero values.
type Node struct {
	ID   int    // Its number; -1 for an operand written in place.
	Text string // Such as `!{!"llvm.loop.vectorize.width", i32 8}`.

	module *Module
}

// Node returns the node that a reference such as "!12" names. Other text is an operand written in place.
func (m *Module) Node(ref string) Node {
	if ref == "" || ref == "null" {
		return Node{}
	}
	if ref[0] != '!' || digits(ref[1:]) == 0 {
		return Node{-1, ref, m}
	}
	id, err := strconv.Atoi(ref[1:])
	if err != nil || id >= len(m.metadata) {
		return Node{}
	}
	return Node{id, strings.TrimPrefix(m.metadata[id], "distinct "), m}
}

func (m *Module) attachment(line, kind string) Node {
	key := " !" + kind + " !"
	at := strings.LastIndex(line, key)
	if at < 0 {
		return Node{}
	}
	ref := line[at+len(key)-1:]
	return m.Node(ref[:1+digits(ref[1:])])
}

// Exists reports whether n is a node.
func (n Node) Exists() bool { return n.Text != "" }

// Kind returns the name of a specialized node, such as "DILocation", or "".
func (n Node) Kind() string {
	if !strings.HasPrefix(n.Text, "!DI") {
		return ""
	}
	return n.Text[1 : 1+nameLength(n.Text[1:])]
}

func (n Node) field(name string) string {
	_, rest, _ := strings.Cut(n.Text, "(")
	for rest = strings.TrimSuffix(rest, ")"); rest != ""; {
		end := indexOutside(rest, ',')
		if end > len(name) && rest[len(name)] == ':' && strings.HasPrefix(rest, name) {
			return strings.TrimSpace(rest[len(name)+1 : end])
		}
		rest = rest[min(end+2, len(rest)):]
	}
	return ""
}

// Field returns a field of a specialized node, unquoted.
func (n Node) Field(name string) string { return Unquote(n.field(name)) }

// IntField returns a numeric field, or 0.
func (n Node) IntField(name string) int {
	value, _ := strconv.Atoi(n.field(name))
	return value
}

// Ref returns the node that a field refers to.
func (n Node) Ref(name string) Node { return n.module.Node(n.field(name)) }

// Elements returns the operands of a tuple.
func (n Node) Elements() []Node {
	list, ok := strings.CutPrefix(n.Text, "!{")
	if !ok {
		return nil
	}
	var elements []Node
	for _, part := range Split(strings.TrimSuffix(list, "}")) {
		elements = append(elements, n.module.Node(part))
	}
	return elements
}

// Value returns the content of a string or constant operand: "8" for `i32 8`.
func (n Node) Value() string {
	if strings.HasPrefix(n.Text, `!"`) {
		return Unquote(n.Text[1:])
	}
	return operand(n.Text).Value
}

// Property returns the operands that follow name in one of a loop node's tuples.
func (n Node) Property(name string) (values []Node, ok bool) {
	for _, element := range n.Elements() {
		if strings.HasPrefix(element.Text, `!{!"`+name+`"`) {
			return element.Elements()[1:], true
		}
	}
	return nil, false
}
