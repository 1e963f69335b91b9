package report

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/loop"
)

// maxSourceSize is several times the largest amalgamated library. A larger file is not quoted, to bound memory.
const maxSourceSize = 64 << 20

var sourceExtensions = strings.Fields(".c .h .i .cc .hh .ii .cpp .hpp .cxx .hxx .c++ .h++ .inc .inl .ipp .tcc .tpp .def .m .mm")

// Sources reads the files that a report quotes, each once.
type Sources map[string]frontend.Lines

// Path returns the absolute form of a path in a unit.
func Path(u *loop.Unit, file string) string {
	if file = filepath.FromSlash(file); filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(u.Root, file)
}

// Of returns a file's lines, with no text if it cannot be read. Since a #line directive, a record
// or a merged report can name any file, only C and C++ sources are read.
func (s Sources) Of(path string) frontend.Lines {
	lines, known := s[path]
	if !known {
		lines = frontend.NewLines(path, ReadSource(path))
		s[path] = lines
	}
	return lines
}

// ReadSource returns the text of a C or C++ source, and nil for any other file or an unreadable one.
func ReadSource(path string) []byte {
	target, err := filepath.EvalSymlinks(path)
	if err != nil || !slices.Contains(sourceExtensions, strings.ToLower(filepath.Ext(target))) {
		return nil
	}
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() || info.Size() > maxSourceSize {
		return nil
	}
	text, _ := os.ReadFile(target) // A report is still of use without its quotations.
	return text
}

// Line returns the line of a position in a unit, trimmed and printable, or "".
func (s Sources) Line(u *loop.Unit, p loop.Position) string {
	lines := s.Of(Path(u, p.File))
	span := lines.Line(p.Line)
	if p.Line < 1 || u.HasNote(loop.StaleRecord) || lines.Position(span.Start).Line != p.Line {
		return ""
	}
	return Printable(string(bytes.TrimSpace(bytes.TrimPrefix(lines.Text[span.Start:span.End], []byte("\ufeff")))))
}
