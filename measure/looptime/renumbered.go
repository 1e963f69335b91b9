package looptime

import (
	"regexp"
	"strconv"

	"loopls/frontend"
	"loopls/internal/lists"
	"loopls/measure/program"
)

// A stretch is the lines between two #line directives. Loops are placed where they are written, but a line table obeys those.
type stretch struct {
	first, last int    // As written.
	name        string // The file that they claim to be of, or "" for their own.
	claimed     int    // The number of the first.
}

var lineDirective = regexp.MustCompile(`^\s*#\s*(?:line\s+)?(\d+)\s*(?:"([^"]*)")?`)

// stretchesOf returns nil for a file without such directives.
func stretchesOf(source *frontend.File) (stretches []stretch) {
	lastLine := source.Position(len(source.Text)).Line
	current := stretch{first: 1, last: lastLine, claimed: 1}
	for _, d := range source.Directives(frontend.Span{End: len(source.Text)}) {
		words := lineDirective.FindStringSubmatch(source.Source(d.Span))
		if words == nil {
			continue
		}
		current.last = source.Position(d.Start).Line
		stretches = append(stretches, current)
		current.first, current.last = current.last+1, lastLine
		current.claimed, _ = strconv.Atoi(words[1]) // No compiler takes one that is too large.
		if words[2] != "" {
			current.name = words[2]
		}
	}
	if stretches == nil {
		return nil
	}
	return append(stretches, current)
}

// written returns the file that holds the text of a place, and the place in it. The file is nil if none is known to, or it has changed.
func (s *sources) written(p program.Place) (*sourceFile, program.Place) {
	file, isOwn := s.built[p.Source.Path]
	if !isOwn { // The place may be in a grammar, say, from which the compiled file was made.
		file = s.built[p.Source.Main.Path]
	}
	switch {
	case file == nil || file.stale:
		return nil, p
	case isOwn && file.stretches() == nil:
		return file, p
	}
	claiming := lists.Filter(file.stretches(), func(in stretch) bool {
		isNamed := in.name == "" && isOwn || in.name != "" && endsWith(p.Source.Path, in.name)
		return isNamed && in.claimed <= p.Line && p.Line <= in.claimed+in.last-in.first
	})
	if len(claiming) != 1 {
		return nil, p
	}
	p.Line += claiming[0].first - claiming[0].claimed
	return file, p
}
