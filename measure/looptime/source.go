package looptime

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"loopls/frontend"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/measure/program"
)

// A sourceFile is a file that has loops. It is read only if the run came to it.
type sourceFile struct {
	path  string
	name  string      // From the project's root.
	info  os.FileInfo // Nil if it is gone.
	loops map[place]*sourceLoop

	parse     func() *frontend.File
	stretches func() []stretch

	sampled    bool
	builtBy    string          // The compiler of the code that was sampled.
	answeredBy map[string]bool // Those of its units.
	stale      bool            // It has changed since a binary was built from it.
	binary     string          // That binary.
}

// A place tells loops of one file apart. The instances of a template have one place, and so have the loops of a macro.
type place struct {
	line   int
	column loop.ByteColumn
}

func placeOf(l loop.Loop) place { return place{l.Line, l.Column} }

type sourceLoop struct {
	loop.Loop
	weights
	text  frontend.Span
	setUp frontend.Span // The part of it that runs once, before the loop.

	mayBeScalar bool // By the verdict on some loop at its place.
}

// sources are the files of the units' loops.
type sources struct {
	files  []*sourceFile
	byPath map[string]*sourceFile
	built  map[string]*sourceFile // By the path that the line tables have.
}

// pathOf returns the absolute path of a loop's file.
func pathOf(u loop.Unit, l loop.Loop) string {
	if path := filepath.FromSlash(l.File); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(u.Root, l.File)
}

// hasText reports whether a loop's position leads to its text, without which no sample can be given to it.
func hasText(u loop.Unit, l loop.Loop) bool {
	return l.Origin != loop.FromCompiler && !u.HasNote(loop.StaleRecord)
}

func findSources(units []loop.Unit) *sources {
	s := &sources{byPath: map[string]*sourceFile{}, built: map[string]*sourceFile{}}
	for _, u := range units {
		compiler, _, _ := strings.Cut(u.Compiler, " ")
		for _, l := range u.Loops {
			if !hasText(u, l) {
				continue
			}
			file := s.add(u, pathOf(u, l))
			file.answeredBy[compiler] = true
			known := file.loops[placeOf(l)]
			if known == nil {
				known = &sourceLoop{Loop: l}
				file.loops[placeOf(l)] = known
			}
			if known.End.Compare(l.End) < 0 {
				known.Loop = l
			}
			known.mayBeScalar = known.mayBeScalar || !lists.All(l.MainCopies(), hasVectors)
		}
	}
	return s
}

func hasVectors(c loop.Copy) bool {
	v, vectorized := loop.Find[loop.Vectorized](c)
	return vectorized && v.Width > 1
}

// add returns the file at a path, which it adds if that is new.
func (s *sources) add(u loop.Unit, path string) *sourceFile {
	if s.byPath[path] == nil {
		file := &sourceFile{path: path, name: u.RelativePath(path), loops: map[place]*sourceLoop{}, answeredBy: map[string]bool{}}
		file.info, _ = os.Stat(path)
		file.parse = sync.OnceValue(func() *frontend.File { return file.read(filepath.Ext(u.File) != ".c") })
		file.stretches = sync.OnceValue(func() []stretch { return stretchesOf(file.parse()) })
		s.byPath[path], s.files = file, append(s.files, file)
	}
	return s.byPath[path]
}

func (f *sourceFile) read(cxx bool) *frontend.File {
	text, _ := os.ReadFile(f.path) // It was just compiled. If it is gone since, it matches no binary.
	source := frontend.Parse(f.path, text, cxx)
	for _, l := range f.loops {
		l.text, l.setUp = textOf(l.Loop, source), setUpOf(l.Loop, source)
	}
	return source
}

// textOf returns the text whose code counts for a loop.
func textOf(l loop.Loop, source *frontend.File) frontend.Span {
	start := source.Offset(l.Position)
	if l.Origin == loop.FromLibrary {
		return frontend.Span{Start: start, End: source.Line(l.Line).End}
	}
	written := source.LoopAt(start)
	if written == nil { // A macro or a goto makes it.
		return frontend.Span{Start: start, End: max(source.MacroUseAt(start).End, source.Offset(cmp.Or(l.End, l.Position))+1)}
	}
	// The code that steps an OpenMP loop is placed at its directive.
	for _, pragma := range written.Pragmas {
		if !pragma.InDefinition {
			start = min(start, pragma.Start)
		}
	}
	return frontend.Span{Start: start, End: endOfConditionals(source, written.Span)}
}

// setUpOf returns the first clause of a for loop, or all between the parentheses if it goes over a range.
func setUpOf(l loop.Loop, source *frontend.File) frontend.Span {
	switch written := source.LoopAt(source.Offset(l.Position)); {
	case written == nil:
		return frontend.Span{}
	case written.Kind == frontend.RangeFor:
		return frontend.Span{Start: written.Keyword.End, End: written.Header.End}
	default:
		return written.Init
	}
}

// endOfConditionals returns the end of a loop, or of the #if that its body stands in: the compiler may have taken another branch.
func endOfConditionals(source *frontend.File, text frontend.Span) int {
	opens := map[string]int{"if": 1, "ifdef": 1, "ifndef": 1, "endif": -1}
	open, end := 0, text.End
	for _, d := range source.Directives(frontend.Span{Start: text.Start, End: len(source.Text)}) {
		if d.Start >= text.End && open == 0 {
			break
		}
		open, end = max(open+opens[d.Name], 0), max(end, d.End)
	}
	return end
}

// A holder is a loop whose text holds a place.
type holder struct {
	*sourceLoop
	setsUp bool // The place is a call in its setUp.
}

// loopsAround returns the loops that hold a place, innermost first. A library's loop holds only the call that it is placed at.
func (f *sourceFile) loopsAround(p program.Place, isCall bool) (loops []holder) {
	source := f.parse()
	at := source.Line(p.Line)
	if p.Column > 0 {
		at.Start = source.Offset(loop.Position{Line: p.Line, Column: loop.ByteColumn(p.Column)})
		at.End = at.Start + 1
	}
	for _, l := range f.loops {
		if p.Line > 0 && l.text.Start < at.End && at.Start < l.text.End && (isCall || l.Origin != loop.FromLibrary) {
			loops = append(loops, holder{l, isCall && l.setUp.Start <= at.Start && at.End <= l.setUp.End})
		}
	}
	slices.SortFunc(loops, func(a, b holder) int { return cmp.Or(b.text.Start-a.text.Start, b.Compare(a.Position)) })
	return loops
}
