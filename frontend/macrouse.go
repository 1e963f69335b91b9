package frontend

import "bytes"

// MacroUseAt returns the name at offset with its arguments, if it has any. It is empty where no name starts.
func (f *File) MacroUseAt(offset int) Span {
	use := f.wordAt(offset)
	open := len(f.code) - len(bytes.TrimLeft(f.code[use.End:], " \t\r\n"))
	if use.End == use.Start || open == len(f.code) || f.code[open] != '(' {
		return use
	}
	depth := 0
	for i := open; i < len(f.code); i++ {
		switch f.code[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return Span{offset, i + 1}
			}
		}
	}
	return use
}

// UsesWithSeveralLoops returns, in order, the uses of those macros of the file whose
// definitions spell more than one loop. A use in the arguments of another is left out.
func (f *File) UsesWithSeveralLoops() []Span {
	var uses []Span
	active := map[string]bool{}
	for i, d := range f.directives {
		if d.Name == "define" || d.Name == "undef" {
			words := phraseOf(f.Text, Span{d.Start + 1, d.End})
			if delete(active, words.word(1)); loopsSpelled(words) > 1 {
				active[words.word(1)] = true
			}
		}
		if len(active) == 0 {
			continue
		}
		code := Span{d.End, len(f.code)}
		if i+1 < len(f.directives) {
			code.End = f.directives[i+1].Start
		}
		for _, t := range tokensIn(f.code, code) {
			if active[string(f.code[t.Start:t.End])] && (uses == nil || uses[len(uses)-1].End <= t.Start) {
				uses = append(uses, f.MacroUseAt(t.Start))
			}
		}
	}
	return uses
}

// loopsSpelled does not count the `do { } while (0)` that makes a macro one statement.
func loopsSpelled(words phrase) (count int) {
	for i := range words.tokens {
		if word := words.word(i); word == "for" || word == "while" && words.word(i+2) != "0" && words.word(i+2) != "false" {
			count++
		}
	}
	return count
}
