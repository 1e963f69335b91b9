package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
)

// A site is a stretch of source that holds a loop. Loops that start at one position, as those
// of one macro or one library call do, share a site: line tables cannot tell their code apart.
type site struct {
	from, to position
	loops    []*sourceLoop
}

func (s *site) isLibraryCall() bool { return s.loops[0].Origin == "library" }

// sites holds those of each file, outer ones first.
type sites map[string][]*site

func findSites(loops []*sourceLoop) (sites, error) {
	found, lines := sites{}, map[string][]string{}
	for _, l := range loops {
		if l.Origin == "compiler" {
			continue // Its position is only that of its function.
		}
		if lines[l.File] == nil {
			text, err := os.ReadFile(l.File)
			if err != nil {
				return nil, err
			}
			lines[l.File] = strings.Split(string(text), "\n")
		}
		s := found.of(l)
		if s == nil {
			s = &site{from: l.position, to: l.position}
			found[l.File] = append(found[l.File], s)
		}
		if s.loops = append(s.loops, l); !s.isLibraryCall() {
			s.from, s.to = withDirective(l.position, lines[l.File]), slices.MaxFunc([]position{s.to, l.End}, position.compare)
		}
	}
	for _, inFile := range found {
		slices.SortStableFunc(inFile, func(a, b *site) int { return a.from.compare(b.from) })
	}
	return found, nil
}

// of returns the site of a loop, or nil.
func (all sites) of(l *sourceLoop) *site {
	for _, s := range all[l.File] {
		if s.loops[0].position == l.position && s.loops[0].Origin == l.Origin {
			return s
		}
	}
	return nil
}

var openMPDirective = regexp.MustCompile(`^\s*#\s*pragma\s+omp\b.*\b(for|simd|taskloop|loop)\b`)

// withDirective moves the start of a loop up to its OpenMP directive, where clang places the code that repeats it.
func withDirective(start position, lines []string) position {
	for i := start.Line - 2; i >= 0; i-- {
		continues := i > 0 && strings.HasSuffix(lines[i-1], `\`)
		if !continues && !strings.HasPrefix(strings.TrimSpace(lines[i]), "#") {
			break
		}
		if openMPDirective.MatchString(lines[i]) {
			start.Line, start.Column = i+1, 0
		}
	}
	return start
}

// A level is a site, or else an inlined call, that some code lies in.
type level struct {
	site *site
	call position
}

// A path lists the levels around some code, from the outermost.
type path []level

func (all sites) around(frames []position) (p path) {
	for i, frame := range slices.Backward(frames) {
		isCall := i > 0
		for _, s := range all[frame.File] {
			inside := s.from.compare(frame) <= 0 && frame.compare(s.to) <= 0
			if inside && (isCall || !s.isLibraryCall()) {
				p = append(p, level{site: s})
			}
		}
		if isCall {
			p = append(p, level{call: frame})
		}
	}
	return p
}

// shared returns the levels that two paths start with.
func (p path) shared(other path) path {
	n := 0
	for n < len(p) && n < len(other) && p[n] == other[n] {
		n++
	}
	return p[:n]
}

// majority returns the longest path that more than half of some paths start with.
func majority(paths []path) (common path) {
	for total := len(paths); ; {
		byLevel := map[level][]path{}
		for _, p := range paths {
			if depth := len(common); depth < len(p) {
				byLevel[p[depth]] = append(byLevel[p[depth]], p)
			}
		}
		paths = nil
		for l, group := range byLevel {
			if 2*len(group) > total {
				common, paths = append(common, l), group
			}
		}
		if paths == nil {
			return common
		}
	}
}

// An instance is a site as one function holds it, through one call there or through none.
type instance struct {
	site   *site
	symbol string
	call   position
}

// instanceAt returns the instance of the site at a depth of the path.
func (p path) instanceAt(depth int, symbol string) instance {
	found := instance{site: p[depth].site, symbol: symbol}
	if i := slices.IndexFunc(p[:depth], func(l level) bool { return l.site == nil }); i >= 0 {
		found.call = p[i].call
	}
	return found
}

// instanceOf returns where a copy of a loop says that it is.
func (s *site) instanceOf(c loopCopy) instance {
	found := instance{s, c.Symbol, c.Call}
	if s != nil && s.isLibraryCall() && c.Call == s.from {
		found.call = position{} // The site is that call.
	}
	return found
}
