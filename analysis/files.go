package analysis

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"loopls/frontend"
)

// sourceFiles parses each source file of a run once, when it is first needed.
type sourceFiles struct {
	overlay map[string][]byte
	cxx     bool
	parsed  sync.Map // Path to func() *frontend.File.
}

func newSourceFiles(in Input) *sourceFiles {
	return &sourceFiles{overlay: in.compile().Files, cxx: in.Command.CXX}
}

// get returns a file as the compiler saw it. One that cannot be read, such as one named by #line, is empty.
func (s *sourceFiles) get(path string) *frontend.File { return s.lazy(path)() }

func (s *sourceFiles) lazy(path string) func() *frontend.File {
	parse, known := s.parsed.Load(path)
	if !known {
		parse, _ = s.parsed.LoadOrStore(path, sync.OnceValue(func() *frontend.File {
			text, _ := readSource(path, s.overlay)
			return frontend.Parse(path, text, s.cxx)
		}))
	}
	return parse.(func() *frontend.File)
}

// functionsWithLoops reads a header before its language is known, since that comes from its includer.
func functionsWithLoops(header string, text []byte) (names []string) {
	cxx := bytes.Contains(text, []byte("template")) || bytes.Contains(text, []byte("class "))
	file := frontend.Parse(header, text, cxx)
	for _, l := range file.Loops {
		if l.Function >= 0 {
			name := file.Functions[l.Function].Name
			names = append(names, strings.Clone(name[strings.LastIndexByte(name, ':')+1:]))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
