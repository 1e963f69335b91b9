package loop

import (
	"cmp"
	"fmt"
)

// ByteColumn counts as clang does: bytes from 1, with 0 for unknown.
type ByteColumn int

// A Position is a place in a file. The zero value is no place.
type Position struct {
	File   string     `json:"file,omitempty"`
	Line   int        `json:"line,omitempty"`
	Column ByteColumn `json:"column,omitempty"`
}

// Compare orders positions by file, line and column.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// Within reports whether p lies between start and end, both included.
func (p Position) Within(start, end Position) bool {
	return start.Compare(p) <= 0 && p.Compare(end) <= 0
}

// Place returns the position as file:line:column.
func (p Position) Place() string {
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}
