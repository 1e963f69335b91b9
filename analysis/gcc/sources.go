package gcc

import (
	"slices"
	"strconv"

	"loopls/analysis/backend"
	"loopls/analysis/clang"
	"loopls/frontend"
	"loopls/gcc/trace"
	"loopls/loop"
)

// A source is one loop of the text.
type source struct {
	*trace.Source
	facts *clang.WrittenLoop // Nil if clang made no code for it.
	// joinedWith is the start of the loop with which OpenMP's `collapse` joins it, if any. All its code is that loop's.
	joinedWith loop.Position
}

// sourceLoops are all loops that GCC's code may come from. The two compilers can take different branches
// of an #if and read different headers, so they are those that clang lowered, and those of the text.
type sourceLoops struct {
	all     []*source
	byStart map[loop.Position]*source
	lowered bool // clang has read the source.
}

func listSources(job backend.Job, code generated, facts *clang.Facts) *sourceLoops {
	s := &sourceLoops{byStart: map[loop.Position]*source{}, lowered: facts != nil}
	if facts != nil {
		for _, l := range facts.Loops {
			first, last := l.Extent()
			s.add(&source{Source: &trace.Source{Loop: l.Head, First: first, Last: last}, facts: l})
		}
	}
	parsed := map[string]bool{}
	addWritten := func(path string) {
		if !parsed[path] {
			parsed[path] = true
			s.addWritten(job, job.Sources.File(path))
		}
	}
	for _, path := range code.read {
		if path == job.File || job.Purpose == backend.Whole && job.Reports(path) {
			addWritten(path)
		}
	}
	// A library's header takes long to parse, so it is only read where it has a loop that clang did not see.
	known := s.index()
	places := loopPlaces(code)
	for _, at := range places {
		if len(known.Around(at)) == 0 && (facts == nil || !job.Command.SystemHeader(at.File) || !s.hasLoopsIn(at.File)) {
			addWritten(at.File)
		}
	}
	if facts == nil {
		s.addFromMacros(job, code.read, places)
	}
	return s
}

func (s *sourceLoops) add(l *source) {
	if s.byStart[l.Position] == nil {
		s.all, s.byStart[l.Position] = append(s.all, l), l
	}
}

func (s *sourceLoops) hasLoopsIn(path string) bool {
	return slices.ContainsFunc(s.all, func(l *source) bool { return l.File == path })
}

func (s *sourceLoops) addWritten(job backend.Job, file *frontend.File) {
	for _, l := range file.Loops {
		once := l.Kind == frontend.Do && slices.Contains([]string{"0", "false"}, file.Code(l.Condition))
		if once || l.Function < 0 && job.Reports(file.Path) {
			continue
		}
		head := loop.Loop{
			Position: file.Position(l.Start), End: file.Position(l.End - 1),
			Origin: loop.Written, Depth: l.Depth, Trip: loop.Trip{Kind: loop.Unknown},
		}
		if l.Function >= 0 { // A library's macros can hide where its functions start.
			head.Function = file.Functions[l.Function].Name
		}
		s.add(&source{Source: &trace.Source{Loop: head, First: head.Position, Last: head.End}})
		found := s.byStart[head.Position]
		found.joinedWith = collapsedInto(job, file, l)
		if outer := s.byStart[found.joinedWith]; outer != nil {
			outer.Joined = true
		}
		// GCC places a loop under a pragma at the start of its line, or at the pragma.
		if len(l.Pragmas) > 0 {
			found.First = slices.MinFunc([]loop.Position{found.First, file.Position(l.Pragmas[0].Start)}, loop.Position.Compare)
		}
	}
}

func collapsedInto(job backend.Job, file *frontend.File, l frontend.Loop) loop.Position {
	for levels := 2; l.Parent >= 0; levels++ {
		l = file.Loops[l.Parent]
		for _, p := range l.Pragmas {
			read := job.Command.Args.Has("-fopenmp") || job.Command.Summary.OpenMPSIMD && p.Form != nil && !p.Form.Shares
			if read && slices.ContainsFunc(p.Options, func(o frontend.Option) bool {
				joined, _ := strconv.Atoi(o.Value)
				return o.Name == "collapse" && joined >= levels
			}) {
				return file.Position(l.Start)
			}
		}
	}
	return loop.Position{}
}

// loopPlaces returns where GCC saw loops: the vectorizer's, and the exits of those in the final code.
func loopPlaces(code generated) (places []loop.Position) {
	for _, f := range code.Functions {
		for _, a := range code.attempts[f.Number] {
			places = append(places, a.Position)
		}
		for _, l := range f.Loops {
			if len(l.Exits) == 1 {
				places = append(places, l.Exits[0].Position)
			}
		}
	}
	return places
}

// addFromMacros adds the uses of macros at which GCC saw a loop. Each stands for all loops in it.
func (s *sourceLoops) addFromMacros(job backend.Job, read []string, places []loop.Position) {
	macros, known := frontend.Macros{}, s.index()
	for _, path := range read {
		if job.Reports(path) {
			macros.Read(job.Sources.File(path).Text)
		}
	}
	for _, at := range places {
		if !job.Reports(at.File) {
			continue
		}
		file := job.Sources.File(at.File)
		use := file.MacroUseAt(file.Offset(at))
		function := file.FunctionAt(use.Start)
		if use.End == use.Start || function == nil {
			continue
		}
		around, reached := known.Around(at), macros.Reach(file.Tokens(use)[0])
		// In a loop, a macro with `while` is more often a `do { } while (0)` that holds one of its exits.
		if !reached["for"] && (!reached["while"] || len(around) > 0) {
			continue
		}
		head := loop.Loop{Position: at, End: at, Function: function.Name, Origin: loop.Written, Depth: len(around), Trip: loop.Trip{Kind: loop.Unknown}}
		s.add(&source{Source: &trace.Source{Loop: head, First: at, Last: file.Position(statementEnd(file, use.End))}})
	}
}

// statementEnd returns the end of the body that follows a macro which makes only a loop's header, or else the macro's.
func statementEnd(file *frontend.File, offset int) int {
	depth := 0
	for i, c := range file.Blanked()[offset:] {
		switch c {
		case '{', '(':
			depth++
		case '}', ')':
			depth--
		}
		if depth < 0 || depth == 0 && (c == ';' || c == '}') {
			return offset + i
		}
	}
	return offset
}

func (s *sourceLoops) index() *trace.Sources {
	var all []*trace.Source
	for _, l := range s.all {
		if l.joinedWith.Line == 0 {
			all = append(all, l.Source)
		}
	}
	return trace.NewSources(all)
}

// starts returns the positions of the loops that pass a test.
func (s *sourceLoops) starts(passes func(*source) bool) (starts []loop.Position) {
	for _, l := range s.all {
		if passes(l) {
			starts = append(starts, l.Position)
		}
	}
	return starts
}
