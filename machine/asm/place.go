package asm

import (
	"regexp"
	"strings"

	"loopls/llvm/ir"
)

// A Place is what the comments at the top of a block say of it. Loops go by the labels of their headers, such as "BB0_3".
type Place struct {
	Name   string // Of its IR block.
	Header string // Of the innermost loop around it.
	Parent string // In a header, the loop around its own.
}

var loopComment = regexp.MustCompile(`^(in Loop: Header=|Parent Loop )(BB\d+_\d+)`)

// Read takes in one comment of the block with this label, and reports whether it makes the block a loop's header.
func (p *Place) Read(label, comment string) (isHeader bool) {
	switch m := loopComment.FindStringSubmatch(comment); {
	case strings.HasPrefix(comment, "%"):
		p.Name = ir.Unquote(comment[1:])
	case strings.Contains(comment, "Loop Header: Depth=") && label != "" && p.Header == "":
		p.Header = label
		return true
	case m != nil && m[1] == "Parent Loop ":
		p.Parent = m[2]
	case m != nil:
		p.Header = m[2]
	}
	return false
}
