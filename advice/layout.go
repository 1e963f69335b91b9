package advice

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"loopls/frontend"
)

const blanks = " \t"

func (s *site) line(offset int) frontend.Span { return s.file.Line(s.file.Position(offset).Line) }

// newline returns the line end that the file uses at the loop.
func (s *site) newline() string {
	end := s.line(s.start).End
	if end == len(s.file.Text) {
		end = s.file.Line(1).End
	}
	if bytes.HasPrefix(s.file.Text[end:], []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// indent returns the white space that starts the line of an offset.
func (s *site) indent(offset int) string {
	line := s.file.Source(s.line(offset))
	return line[:len(line)-len(strings.TrimLeft(line, blanks))]
}

func (s *site) startsLine(offset int) bool {
	return s.line(offset).Start+len(s.indent(offset)) == offset
}

// level returns one level of the file's indentation, as the loop's body or else its function shows it.
func (s *site) level() string {
	own := s.indent(s.start)
	for _, t := range s.tokens() {
		if deeper, ok := strings.CutPrefix(s.indent(t.Start), own); ok && deeper != "" && s.written.Body.Contains(t.Start) {
			return deeper
		}
	}
	if s.function != nil {
		if body := s.file.Lex(s.function.Body); len(body) > 1 {
			return cmp.Or(s.indent(body[1].Start), "    ")
		}
	}
	return "    "
}

// lineBefore puts text on a line of its own, before the code at an offset.
func (s *site) lineBefore(offset int, indent, text string) edit {
	if s.startsLine(offset) {
		return insert(s.line(offset).Start, indent+text+s.newline())
	}
	start := len(bytes.TrimRight(s.file.Text[:offset], blanks))
	return edit{frontend.Span{Start: start, End: offset}, s.newline() + indent + text + s.newline() + indent}
}

// lineAfter puts text on a new line after the code that ends at an offset, and after a comment that ends its line.
func (s *site) lineAfter(offset int, indent, text string) edit {
	end := s.line(offset).End
	rest := strings.Trim(string(s.file.Text[offset:end]), blanks)
	comment := strings.HasPrefix(rest, "//") && !strings.HasSuffix(rest, `\`) || strings.HasPrefix(rest, "/*") && strings.Index(rest, "*/") == len(rest)-2
	if rest == "" || comment {
		offset = end
	}
	return insert(offset, s.newline()+indent+text)
}

// remove deletes a span, with its line if nothing else is on it.
func (s *site) remove(span frontend.Span) edit {
	last := s.line(span.End)
	if s.startsLine(span.Start) && len(bytes.Trim(s.file.Text[span.End:last.End], blanks)) == 0 {
		span = frontend.Span{Start: s.line(span.Start).Start, End: s.file.Line(s.file.Position(span.End).Line + 1).Start}
	}
	return edit{Span: span}
}

// head returns where the loop starts with its pragmas, and the token before that.
// It reports false if another directive lies between, which might part what is put there from the loop.
func (s *site) head() (start int, previous frontend.Token, ok bool) {
	if s.function == nil || s.written == nil {
		return 0, previous, false
	}
	before := s.file.Lex(frontend.Span{Start: s.function.Body.Start, End: s.start})
	if len(before) == 0 {
		return 0, previous, false
	}
	start, previous = s.start, before[len(before)-1]
	for _, p := range s.pragmas {
		if p.Conditional {
			return 0, previous, false
		}
		start = min(start, p.Start)
	}
	// A line that ends a statement may be followed by any directive but a pragma, which would belong to the loop.
	between := s.file.Source(frontend.Span{Start: previous.End, End: start})
	return start, previous, !strings.Contains(between, "pragma") && (endsStatement(previous) || !strings.Contains(between, "#"))
}

func endsStatement(t frontend.Token) bool { return t.Text == ";" || t.Text == "{" || t.Text == "}" }

// endsPlainly reports whether a brace may close after the loop. A macro that stands as its last
// statement may hold several, or lack a semicolon and so hide where the next one starts.
func (s *site) endsPlainly() bool {
	code, end := s.tokens(), s.file.Offset(s.loop.End)
	last := slices.IndexFunc(code, func(t frontend.Token) bool { return t.Start == end }) // The last token, as clang saw it.
	switch {
	case last < 0:
		return false
	case code.at(last) != "}" && strings.Contains(s.file.Source(s.written.Span), "#"):
		return false
	case !code[last].IsName():
		return last == len(code)-1 || code.at(last) != "}" && last+slices.Index(code[last:].words(), ";") == len(code)-1
	case code.at(last-1) == "else" || code.at(last-1) == ")" && slices.Contains([]string{"for", "while", "if"}, code.at(code.enclosing(last-1)-1)):
		return false
	}
	return code.until(last, ";") == len(code)-1
}

// before puts statements before the loop, and braces around both where one statement is expected.
func (s *site) before(statements []string, inBlock bool) (edits []edit, ok bool) {
	start, previous, ok := s.head()
	if !ok {
		return nil, false
	}
	// C89 takes declarations only at the start of a block.
	ownBlock := s.isC89() && endsStatement(previous) && previous.Text != "{"
	braced := (!endsStatement(previous) || ownBlock) && !inBlock
	if braced && !s.endsPlainly() {
		return nil, false
	}
	if !s.startsLine(start) {
		text := strings.Join(statements, " ") + " "
		if braced {
			return []edit{insert(start, "{ "+text), insert(s.written.End, " }")}, true
		}
		return []edit{insert(start, text)}, true
	}
	if braced && ownBlock {
		statements = append([]string{"{"}, statements...)
	}
	for _, statement := range statements {
		edits = append(edits, s.lineBefore(start, s.indent(s.start), statement))
	}
	if braced && ownBlock {
		edits = append(edits, s.lineAfter(s.written.End, s.indent(s.start), "}"))
	} else if braced {
		edits = append(edits, insert(previous.End, " {"), s.lineAfter(s.written.End, s.indent(previous.Start), "}"))
	}
	return edits, true
}

// inBody puts pragmas at the start of the loop's body, which gets braces if it has none.
func (s *site) inBody(pragmas []string) (edits []edit, ok bool) {
	if s.written == nil || s.written.Kind == frontend.Do && s.file.Text[s.written.Body.Start] != '{' {
		return nil, false
	}
	body, own := tokens(s.file.Lex(s.written.Body)), s.indent(s.start)
	if len(body) < 2 || body.at(0) != "{" && !s.endsPlainly() {
		return nil, false
	}
	opening, first := body[0].End, body[1]
	if body.at(0) != "{" {
		opening, first = s.written.Header.End, body[0]
		edits = []edit{insert(opening, " {"), s.lineAfter(s.written.End, own, "}")}
	}
	indent := own + s.level()
	text := "#pragma " + strings.Join(pragmas, s.newline()+indent+"#pragma ")
	if s.startsLine(first.Start) {
		return append(edits, s.lineAfter(opening, indent, text)), true
	}
	return append(edits, s.lineBefore(first.Start, indent, text)), true
}

// specialize writes the loop twice, first under a condition, each time with those of the merged edits that
// are in it. It returns all edits, and how far the first keyword moves beyond what those before it add.
func (s *site) specialize(condition string, edits []edit) (all []edit, lead int, ok bool) {
	start, previous, ok := s.head()
	if !ok || !endsStatement(previous) && previous.Text != ")" || !s.endsPlainly() {
		return nil, 0, false
	}
	span := frontend.Span{Start: start, End: s.written.End}
	if s.startsLine(start) {
		span.Start = s.line(start).Start
	}
	var inner []edit
	for _, e := range edits {
		if e.Start < span.Start {
			all = append(all, e)
		} else {
			inner, span.End = append(inner, e), max(span.End, e.End)
		}
	}
	text := string(apply(s.file.Text[span.Start:span.End], inner, -span.Start))
	toKeyword := text[:follow(s.start, inner)-span.Start]
	opening, middle, closing := "if ("+condition+") { ", " } else { ", " }"
	if s.startsLine(start) {
		own, nl := s.indent(s.start), s.newline()
		opening, middle, closing = own+"if ("+condition+") {"+nl, nl+own+"} else {"+nl, nl+own+"}"
		text, toKeyword = s.deeper(text), s.deeper(toKeyword)
	}
	return append(all, edit{span, opening + text + middle + text + closing}), len(opening) + len(toKeyword) - (s.start - span.Start), true
}

// deeper indents lines of the loop by one more level. An unfinished last line counts too.
func (s *site) deeper(text string) string {
	own, level := s.indent(s.start), s.level()
	lines := strings.SplitAfter(text, "\n")
	for i, line := range lines {
		if rest, indented := strings.CutPrefix(line, own); indented && (strings.TrimSpace(line) != "" || i == len(lines)-1) {
			lines[i] = own + level + rest
		}
	}
	return strings.Join(lines, "")
}
