package backend

import (
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/zeebo/xxh3"

	"loopls/frontend"
	"loopls/loop"
)

// Sources parses each file of an input once, when it is first needed. It is safe for concurrent use.
type Sources struct {
	buffers map[string][]byte
	cxx     bool
	parsed  sync.Map // Path to func() *frontend.File.
}

// NewSources returns the sources of an input.
func NewSources(in Input) *Sources {
	return NewSourcesWith(in, func() *frontend.File { return frontend.Parse(in.File, in.Text, in.Command.CXX) })
}

// NewSourcesWith is NewSources for a caller that has a quicker way to parse Input.File.
func NewSourcesWith(in Input, parse func() *frontend.File) *Sources {
	s := &Sources{buffers: in.Buffers(), cxx: in.Command.CXX}
	s.parsed.Store(in.File, sync.OnceValue(parse))
	return s
}

// File returns a file as the compiler saw it. One that cannot be read, such as one named by #line, is empty.
func (s *Sources) File(path string) *frontend.File { return s.Lazy(path)() }

// Scan is File for a caller that cannot wait for its functions and loops.
func (s *Sources) Scan(path string) *frontend.File {
	text, _ := ReadSource(path, s.buffers)
	return frontend.Scan(path, text)
}

// Lazy returns File for one path. Once it has been called, it keeps no other file alive.
func (s *Sources) Lazy(path string) func() *frontend.File {
	parse, known := s.parsed.Load(path)
	if !known {
		parse, _ = s.parsed.LoadOrStore(path, sync.OnceValue(func() *frontend.File {
			text, _ := ReadSource(path, s.buffers)
			return parseHeader(path, text, s.cxx)
		}))
	}
	return parse.(func() *frontend.File)
}

// AccessAt returns the text of the load or store at a position, or "" where a macro hides it.
func (s *Sources) AccessAt(p loop.Position) string { return s.File(p.File).AccessAt(p) }

// ExpressionAt returns the text of the expression at a position, or "" where a macro hides it.
func (s *Sources) ExpressionAt(p loop.Position) string { return s.File(p.File).ExpressionAt(p) }

// Most files of a project include the same few headers, so their trees outlive an analysis.
// Together these limits keep at most 8 MB of text.
const (
	keptHeaders       = 128
	longestKeptHeader = 64 << 10
)

type headerKey struct {
	path string
	text xxh3.Uint128
	cxx  bool
}

var parsedHeaders, _ = lru.New[headerKey, *frontend.File](keptHeaders) // Only a size below 1 fails.

func parseHeader(path string, text []byte, cxx bool) *frontend.File {
	if len(text) >= longestKeptHeader {
		return frontend.Parse(path, text, cxx)
	}
	key := headerKey{path, xxh3.Hash128(text), cxx}
	file, known := parsedHeaders.Get(key)
	if !known {
		key.path = strings.Clone(path) // It may be a part of the compiler's output.
		file = frontend.Parse(key.path, text, cxx)
		parsedHeaders.Add(key, file)
	}
	return file
}
