package edit

import (
	"bytes"
	"cmp"
	"strings"

	"loopls/frontend"
	"loopls/frontend/ast"
)

const blanks = " \t"

func (p *Place) line(offset int) frontend.Span { return p.File.Line(p.File.Position(offset).Line) }

// newline returns the line end that the file uses at the loop.
func (p *Place) newline() string {
	end := p.line(p.Start).End
	if end == len(p.File.Text) {
		end = p.File.Line(1).End
	}
	if bytes.HasPrefix(p.File.Text[end:], []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// indent returns the white space that starts the line of an offset.
func (p *Place) indent(offset int) string {
	line := p.File.Source(p.line(offset))
	return line[:len(line)-len(strings.TrimLeft(line, blanks))]
}

func (p *Place) startsLine(offset int) bool {
	return p.line(offset).Start+len(p.indent(offset)) == offset
}

// level returns one level of the file's indentation, as the loop's body or else its function shows it.
func (p *Place) level() string {
	own := p.indent(p.Start)
	var body ast.Node
	if p.Stmt != nil {
		body = p.Stmt.Body
	}
	for n := range ast.All[ast.Node](body) {
		if deeper, ok := strings.CutPrefix(p.indent(n.Span().Start), own); ok && deeper != "" {
			return deeper
		}
	}
	const usual = "    "
	return cmp.Or(p.indent(p.Func.Block.Children()[0].Span().Start), usual)
}

// lineBefore puts text on a line of its own, before the code at an offset.
func (p *Place) lineBefore(offset int, indent, text string) Edit {
	if p.startsLine(offset) {
		return Insert(p.line(offset).Start, indent+text+p.newline())
	}
	start := len(bytes.TrimRight(p.File.Text[:offset], blanks))
	return Edit{frontend.Span{Start: start, End: offset}, p.newline() + indent + text + p.newline() + indent}
}

// lineAfter puts text on a new line after the code that ends at an offset, and after a comment that ends its line.
func (p *Place) lineAfter(offset int, indent, text string) Edit {
	end := p.line(offset).End
	rest := strings.Trim(string(p.File.Text[offset:end]), blanks)
	lineComment := strings.HasPrefix(rest, "//") && !strings.HasSuffix(rest, `\`)
	blockComment := strings.HasPrefix(rest, "/*") && strings.Index(rest, "*/") == len(rest)-len("*/")
	if rest == "" || lineComment || blockComment {
		offset = end
	}
	return Insert(offset, p.newline()+indent+text)
}

// remove deletes a span, with its line if nothing else is on it.
func (p *Place) remove(span frontend.Span) Edit {
	last := p.line(span.End)
	if p.startsLine(span.Start) && len(bytes.Trim(p.File.Text[span.End:last.End], blanks)) == 0 {
		span = frontend.Span{Start: p.line(span.Start).Start, End: p.File.Line(p.File.Position(span.End).Line + 1).Start}
	}
	return Edit{Span: span}
}

// deeper indents lines of the loop by one more level. An unfinished last line counts too.
func (p *Place) deeper(text string) string {
	own, level := p.indent(p.Start), p.level()
	lines := strings.SplitAfter(text, "\n")
	for i, line := range lines {
		if rest, indented := strings.CutPrefix(line, own); indented && (strings.TrimSpace(line) != "" || i == len(lines)-1) {
			lines[i] = own + level + rest
		}
	}
	return strings.Join(lines, "")
}
