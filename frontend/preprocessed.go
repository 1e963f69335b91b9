package frontend

import (
	"path/filepath"
	"slices"
	"strconv"

	"loopls/loop"
)

var statementKeywords = []string{"if", "else", "for", "while", "do", "switch"}

// MacroBefore returns a macro that stands before the statement at offset, and so may hold pragmas for it.
func (f *File) MacroBefore(offset int) (Span, bool) {
	if use, ok := f.macroUses[offset]; ok {
		return use, true
	}
	use := Span{End: f.EndOfCodeBefore(offset)}
	use.Start = use.End
	for depth := 0; use.Start > 0 && (depth > 0 || use.Start == use.End && f.code[use.Start-1] == ')'); {
		switch use.Start--; f.code[use.Start] {
		case ')':
			depth++
		case '(':
			depth--
		}
	}
	nameEnd := f.EndOfCodeBefore(use.Start)
	for use.Start = nameEnd; use.Start > 0 && isWordByte(f.code[use.Start-1]); {
		use.Start--
	}
	return use, use.Start < nameEnd && !slices.Contains(statementKeywords, string(f.code[use.Start:nameEnd]))
}

// ReadPreprocessed reads the output of `clang -E`, which was run in dir. For each line that has a hinted
// loop, given as a position without a column, it lists the pragmas of all the line's loops in their order.
// Those of a do loop come at its `do`, and the `while` of any such loop counts as one more loop.
func ReadPreprocessed(text []byte, dir string) map[loop.Position][][]Pragma {
	s := scan(text)
	f := &File{Lines: NewLines("", text), Pragmas: s.pragmas}
	byLine, hinted := map[loop.Position][][]Pragma{}, map[loop.Position][][]Pragma{}
	for _, keyword := range s.loopKeywords {
		i := lastAtOrBefore(s.lineDirectives, keyword, func(d lineDirective) int { return d.Start })
		if i < 0 {
			continue
		}
		marker := s.lineDirectives[i]
		file, _ := strconv.Unquote(marker.file) // A marker that names no file leaves a place that no loop has.
		if !filepath.IsAbs(file) {
			file = filepath.Join(dir, file)
		}
		line := loop.Position{File: filepath.Clean(file), Line: marker.line + f.Position(keyword).Line - f.Position(marker.End).Line - 1}
		pragmas := f.PragmasOn(keyword)
		if byLine[line] = append(byLine[line], pragmas); pragmas != nil || hinted[line] != nil {
			hinted[line] = byLine[line]
		}
	}
	return hinted
}
