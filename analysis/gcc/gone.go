package gcc

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"loopls/analysis/backend"
	"loopls/analysis/clang"
	"loopls/gcc/assembly"
	"loopls/gcc/dump"
	"loopls/loop"
)

// loopsWithoutCode answers for the project's loops of which the assembly has no instruction.
func (e evidence) loopsWithoutCode(listed []loop.Loop, preprocess func() (string, error)) (loops []loop.Loop, err error) {
	var active map[loop.Position]bool
	for _, s := range e.sources.all {
		if !e.job.Reports(s.File) || len(e.followed.copies[s.Source]) > 0 {
			continue
		}
		l, copied := e.likeTwin(s)
		if !copied {
			l.Copies = []loop.Copy{e.withoutCode(s, listed)}
		}
		if e.job.Purpose != backend.Whole && (s.facts == nil || !l.IsCompiled()) {
			continue
		}
		// A loop under an inactive #if is no part of this program.
		if e.job.Purpose == backend.Whole && active == nil {
			text, err := preprocess()
			if err != nil {
				return nil, err
			}
			active = clang.ActiveLines(text, e.job.Command.Dir)
		}
		if e.job.Purpose != backend.Whole || active[loop.Position{File: s.File, Line: s.Line}] {
			loops = append(loops, l)
		}
	}
	return loops, nil
}

// loopsOf returns the loops that are written in a function, by its last name.
func (e evidence) loopsOf(function string) []*source {
	all := slices.DeleteFunc(slices.Clone(e.sources.all), func(s *source) bool { return dump.LastName(s.Function) != function })
	slices.SortStableFunc(all, func(a, b *source) int { return a.Compare(b.Position) })
	return all
}

// likeTwin gives a loop the code of its counterpart, where GCC found two functions identical and kept one.
func (e evidence) likeTwin(s *source) (loop.Loop, bool) {
	name := dump.LastName(s.Function)
	twin, merged := e.code.Calls.Twins[name]
	if !merged || twin == name {
		return s.Loop, false
	}
	own, theirs := e.loopsOf(name), e.loopsOf(twin)
	if len(own) != len(theirs) {
		return s.Loop, false
	}
	kept := theirs[slices.Index(own, s)]
	copies := e.followed.copies[kept.Source]
	l := e.loop(s.Loop, s, copies)
	if len(copies) > 0 && e.job.Reports(kept.File) {
		l.Twin = kept.Position
	}
	return l, len(copies) > 0
}

func (e evidence) withoutCode(s *source, listed []loop.Loop) loop.Copy {
	c := loop.Copy{Function: s.Function, Role: loop.Main}
	with := func(result loop.Result) loop.Copy { c.Results = []loop.Result{result}; return c }
	refuse := func(code loop.Code, format string, args ...any) loop.Copy {
		return with(loop.Refuse(loop.PassVectorize, loop.Reason{Code: code, Message: fmt.Sprintf(format, args...)}))
	}
	if i := slices.IndexFunc(listed, func(l loop.Loop) bool { return l.Position == s.joinedWith }); i >= 0 {
		joined := listed[i].Copies[0]
		joined.Results = append(slices.Clip(joined.Results), loop.Apply(loop.Collapsed{}))
		return joined
	}
	name := dump.LastName(s.Function)
	hosts, twin := e.followed.hosts[name], e.code.Calls.Twins[name]
	doubtful := slices.IndexFunc(hosts, func(f *assembly.Function) bool { return e.followed.results[f].Unaccounted })
	switch inlined := e.code.Calls.Inlined[name]; {
	case twin != "":
		return refuse(loop.Untraced, "GCC uses the identical code of `%s` in its place", twin)
	case len(hosts) == 0 && s.facts == nil && s.File != e.job.Command.File: // Other files that include the header may.
		return refuse(loop.NotCompiled, "%s does not use `%s`", filepath.Base(e.job.Command.File), s.Function)
	case len(hosts) == 0 && s.facts == nil && (!inlined || e.sources.lowered):
		return refuse(loop.NotCompiled, "nothing uses `%s`", s.Function)
	case len(hosts) == 0 && !inlined:
		return refuse(loop.NotCompiled, "GCC dropped `%s`, since nothing is left that calls it", s.Function)
	case doubtful >= 0:
		return refuse(loop.Untraced, "`%s` has a loop whose source is not known, and this may be it", clang.PlainName(hosts[doubtful].Symbol))
	case s.facts == nil && e.sources.lowered:
		return refuse(loop.NotCompiled, "the code is never reached")
	}
	for _, f := range hosts {
		for _, event := range f.Events {
			around := e.followed.index.Around(event.Position)
			if event.Kind == dump.FullyUnrolled && len(around) > 0 && around[len(around)-1] == s.Source {
				count, _ := s.Trip.Constant()
				return with(loop.Apply(loop.Unrolled{Full: true, Factor: count}))
			}
		}
	}
	if e.becamePopcount(s, hosts) {
		return with(loop.Apply(loop.Idiom{Call: "popcount"}))
	}
	return with(loop.Apply(loop.Deleted{Why: "it is never reached, or its result needs no loop"}))
}

// becamePopcount reports whether the loop's function counts bits where its text calls nothing. GCC gives that
// instruction the place of some code nearby, so it is told only where the function has just one loop.
func (e evidence) becamePopcount(s *source, hosts []*assembly.Function) bool {
	name := dump.LastName(s.Function)
	if _, counted := s.Trip.Constant(); counted || len(e.loopsOf(name)) != 1 {
		return false
	}
	for _, f := range hosts {
		for _, in := range f.Code {
			if !strings.Contains(in.Pattern, "popcount") || dump.LastName(clang.ShortName(symbolOf(f, in.Scope))) != name {
				continue
			}
			if !strings.Contains(e.job.Sources.ExpressionAt(in.Position), "(") {
				return true
			}
		}
	}
	return false
}
