package ir

import (
	"path/filepath"

	"loopls/loop"
)

// A Location is where an instruction came from. Equal nodes share one Location.
type Location struct {
	loop.Position             // Line is 0 for code that was merged or made up.
	Function      *Subprogram // The function it was written in. Never nil.
	InlinedAt     *Location   // The call that brought it here, or nil. Each inlining has its own.
}

// Outermost returns the frame that lies in the function which holds the code now.
func (l *Location) Outermost() *Location {
	for l.InlinedAt != nil {
		l = l.InlinedAt
	}
	return l
}

// A Subprogram is a function as written, or one instance of a template.
type Subprogram struct {
	Name          string
	loop.Position // Without a column.
	Node          Node
}

// Symbol returns the mangled name where the debug information has it, else the plain one.
func (s *Subprogram) Symbol() string {
	if name := s.Node.Field("linkageName"); name != "" {
		return name
	}
	return s.Name
}

// Location returns the place that a DILocation stands for, or nil for any other node.
func (n Node) Location() *Location {
	if n.module == nil {
		return nil
	}
	return n.module.positions.location(n)
}

// positions resolves debug locations, each once. It is complete when Parse returns.
type positions struct {
	locations []*Location // By node number.
	scopes    map[int]scope
	files     map[int]string
	directory string // The compile's working folder.
}

type scope struct {
	file     string
	function *Subprogram
}

func newPositions(m *Module) positions {
	p := positions{locations: make([]*Location, len(m.metadata)), scopes: map[int]scope{}, files: map[int]string{}}
	var nodes []Node
	for id, text := range m.metadata {
		if len(text) > len("distinct ") && text[0] == 'd' {
			text = text[len("distinct "):]
		}
		switch node := (Node{id, text, m}); node.Kind() {
		case "DILocation":
			nodes = append(nodes, node)
		case "DICompileUnit":
			p.directory = node.Ref("file").Field("directory")
		}
	}
	slab := make([]Location, len(nodes))
	for i, node := range nodes {
		p.locations[node.ID] = &slab[i]
	}
	for i, node := range nodes {
		s := p.scope(node.Ref("scope"))
		position := loop.Position{File: s.file, Line: node.IntField("line"), Column: loop.ByteColumn(node.IntField("column"))}
		slab[i] = Location{position, s.function, p.location(node.Ref("inlinedAt"))}
		if s.function == nil {
			slab[i].Function = &Subprogram{}
		}
	}
	cutCycles(slab)
	return p
}

// cutCycles keeps walks over InlinedAt finite when the input is damaged.
func cutCycles(locations []Location) {
	const maxInliningDepth = 1 << 12
	for i := range locations {
		depth := 0
		for l := &locations[i]; l != nil; l = l.InlinedAt {
			if depth++; depth > maxInliningDepth {
				l.InlinedAt = nil
			}
		}
	}
}

func (p *positions) location(n Node) *Location {
	if !n.Exists() || n.ID < 0 {
		return nil
	}
	return p.locations[n.ID]
}

func (p *positions) scope(n Node) scope {
	s, known := p.scopes[n.ID]
	if known || !n.Exists() {
		return s
	}
	p.scopes[n.ID] = s // Ends the walk if damaged input has a cycle.
	s.file = p.file(n.Ref("file"))
	if n.Kind() == "DISubprogram" {
		s.function = &Subprogram{n.Field("name"), loop.Position{File: s.file, Line: n.IntField("line")}, n}
	} else {
		s.function = p.scope(n.Ref("scope")).function
	}
	p.scopes[n.ID] = s
	return s
}

func (p *positions) file(n Node) string {
	path, known := p.files[n.ID]
	if !known {
		path = n.Field("filename")
		for _, folder := range []string{n.Field("directory"), p.directory} {
			if !filepath.IsAbs(path) {
				path = filepath.Join(folder, path)
			}
		}
		path = filepath.Clean(path)
		p.files[n.ID] = path
	}
	return path
}
