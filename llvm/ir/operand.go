package ir

import (
	"slices"
	"strconv"
	"strings"
)

var scalarBits = map[string]int{"half": 16, "bfloat": 16, "float": 32, "double": 64, "x86_fp80": 80, "fp128": 128, "ppc_fp128": 128}

func isType(word string) bool {
	switch {
	case word == "":
		return false
	case word[0] == 'i':
		return len(word) > 1 && digits(word[1:]) == len(word)-1
	case strings.ContainsRune("<[{%", rune(word[0])):
		return true
	}
	return scalarBits[word] > 0 || slices.Contains([]string{"ptr", "void", "label", "metadata", "token"}, word)
}

var constantOps = []string{"splat", "getelementptr", "blockaddress", "add", "sub", "mul", "shl", "xor", "icmp", "select",
	"shufflevector", "insertelement"}

func operands(list string) []Operand {
	var all []Operand
	for _, part := range Split(list) {
		all = append(all, operand(part))
	}
	return all
}

func operand(text string) Operand {
	o := Operand{Text: text}
	words := splitOutside(text, ' ')
	kind := slices.IndexFunc(words, isType)
	// One word is a value that shares the type before it, unless it can only be a type.
	if len(words) == 1 && (kind < 0 || text[0] == '%' || text[0] == '<' && !strings.Contains(text, " x ")) {
		o.Value = text
		return o
	}
	if kind >= 0 {
		o.Type = words[kind]
	}
	words = words[kind+1:]
	if start := slices.IndexFunc(words, func(w string) bool { return slices.Contains(constantOps, w) || slices.Contains(casts, w) }); start >= 0 {
		o.Value = strings.Join(words[start:], " ")
	} else if len(words) > 0 {
		o.Value = words[len(words)-1]
	}
	return o
}

// A VectorType is a type such as <8 x float> or <vscale x 4 x i32>.
type VectorType struct {
	Lanes    int
	Element  string
	Scalable bool
}

// Vector takes a type apart, if it is a vector.
func Vector(kind string) (v VectorType, ok bool) {
	if !strings.HasPrefix(kind, "<") {
		return v, false
	}
	kind, v.Scalable = strings.CutPrefix(strings.Trim(kind, "<>"), "vscale x ")
	lanes, element, _ := strings.Cut(kind, " x ")
	n, err := strconv.Atoi(lanes)
	v.Lanes, v.Element = n, element
	return v, err == nil
}

// Bits returns the size of an integer, floating-point, pointer or vector type, and 0 for any other.
func (m *Module) Bits(kind string) int {
	if v, ok := Vector(kind); ok {
		return v.Lanes * m.Bits(v.Element)
	}
	if kind == "ptr" {
		if strings.Contains(m.DataLayout, "-p:32:") {
			return 32
		}
		return 64
	}
	if n, err := strconv.Atoi(strings.TrimPrefix(kind, "i")); err == nil {
		return n
	}
	return scalarBits[kind]
}
