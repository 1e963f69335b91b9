package ir

import (
	"math/bits"
	"strconv"
	"strings"
)

// Size returns the bytes between neighbors in an array of a type, or 0 if that is not known.
func (m *Module) Size(kind string) int64 {
	size, _ := m.layout(kind, 0)
	return size
}

// Member returns the type and byte offset of a struct's field. Of an array it
// returns the element type and that element's offset. The type is "" if there is none.
func (m *Module) Member(kind string, index int64) (member string, offset int64) {
	if _, element, ok := array(kind); ok {
		return element, index * m.Size(element)
	}
	fields, offsets, _, _ := m.structure(kind, 0)
	if index < 0 || index >= int64(len(fields)) {
		return "", 0
	}
	return fields[index], offsets[index]
}

func array(kind string) (length int64, element string, ok bool) {
	if !strings.HasPrefix(kind, "[") {
		return 0, "", false
	}
	count, element, _ := strings.Cut(strings.TrimSuffix(kind[1:], "]"), " x ")
	length, err := strconv.ParseInt(count, 10, 64)
	return length, element, err == nil
}

func (m *Module) layout(kind string, depth int) (size, align int64) {
	const maxNesting = 32 // Damaged input may define a type by itself.
	if depth > maxNesting || strings.HasPrefix(kind, "<vscale") {
		return 0, 1
	}
	if length, element, ok := array(kind); ok {
		size, align = m.layout(element, depth+1)
		return length * size, align
	}
	if n := m.Bits(kind); n > 0 {
		size = 1 << bits.Len(uint((n+7)/8-1))
		if (kind == "i64" || kind == "double") && strings.Contains(m.DataLayout, "-f64:32:") {
			return size, 4
		}
		return size, size
	}
	_, _, size, align = m.structure(kind, depth)
	return size, align
}

func (m *Module) structure(kind string, depth int) (fields []string, offsets []int64, size, align int64) {
	if body := m.Type(kind); body != "" {
		kind = body
	}
	align = 1
	list, packed := strings.CutPrefix(kind, "<{")
	if !packed && !strings.HasPrefix(kind, "{") {
		return nil, nil, 0, align
	}
	list = strings.TrimPrefix(list, "{")
	fields = Split(list[:indexOutside(list, '}')])
	for _, field := range fields {
		fieldSize, fieldAlign := m.layout(field, depth+1)
		if !packed {
			align = max(align, fieldAlign)
			size += -size & (fieldAlign - 1)
		}
		offsets = append(offsets, size)
		size += fieldSize
	}
	return fields, offsets, size + -size&(align-1), align
}

// A ScaledIndex is an index of a getelementptr that is no constant, with the bytes that each step of it moves.
type ScaledIndex struct {
	Operand
	Stride int64
}

// Displacement returns how far a getelementptr moves: a constant, and each variable index.
// ok is false if it steps over a type of unknown size, such as a scalable vector.
func (m *Module) Displacement(gep *Instruction) (offset int64, scaled []ScaledIndex, ok bool) {
	operands := gep.Operands()
	if len(operands) == 0 {
		return 0, nil, false
	}
	kind := "[0 x " + gep.Type() + "]"
	for _, index := range operands[1:] {
		constant, isConstant := index.Int()
		inner, bytes := m.Member(kind, constant)
		if inner == "" || kind[0] == '[' && index.Value != "0" && m.Size(inner) == 0 {
			return 0, nil, false
		}
		if kind, offset = inner, offset+bytes; !isConstant {
			scaled = append(scaled, ScaledIndex{index, m.Size(inner)})
		}
	}
	return offset, scaled, true
}
