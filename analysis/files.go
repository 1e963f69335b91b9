package analysis

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/zeebo/xxh3"

	"loopls/frontend"
)

// sourceFiles parses each source file of a run once, when it is first needed.
type sourceFiles struct {
	overlay map[string][]byte
	own     string // Input.File.
	cxx     bool
	parsed  sync.Map // Path to func() *frontend.File.
}

func newSourceFiles(in Input) *sourceFiles {
	return &sourceFiles{overlay: in.compile().Files, own: in.File, cxx: in.Command.CXX}
}

// get returns a file as the compiler saw it. One that cannot be read, such as one named by #line, is empty.
func (s *sourceFiles) get(path string) *frontend.File { return s.lazy(path)() }

func (s *sourceFiles) lazy(path string) func() *frontend.File {
	parse, known := s.parsed.Load(path)
	if !known {
		parse, _ = s.parsed.LoadOrStore(path, sync.OnceValue(func() *frontend.File {
			text, _ := readSource(path, s.overlay)
			// The file itself changes with each edit, and a long header would hold too much memory.
			if path == s.own || len(text) >= longFile {
				return frontend.Parse(path, text, s.cxx)
			}
			return parseHeader(path, text, s.cxx)
		}))
	}
	return parse.(func() *frontend.File)
}

type headerKey struct {
	path string
	text xxh3.Uint128
	cxx  bool
}

// parsedHeaders outlives a run, since most files of a project include the same few.
var parsedHeaders, _ = lru.New[headerKey, *frontend.File](128) // Only a size below 1 fails.

func parseHeader(path string, text []byte, cxx bool) *frontend.File {
	key := headerKey{path, xxh3.Hash128(text), cxx}
	file, known := parsedHeaders.Get(key)
	if !known {
		key.path = strings.Clone(path) // It may be a part of the compiler's output.
		file = frontend.Parse(key.path, text, cxx)
		parsedHeaders.Add(key, file)
	}
	return file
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
