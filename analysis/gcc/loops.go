package gcc

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"loopls/analysis/backend"
	"loopls/analysis/clang"
	"loopls/explain/gccvector"
	"loopls/explain/hints"
	"loopls/gcc/assembly"
	"loopls/gcc/trace"
	"loopls/loop"
)

// evidence is what the steps found out about a whole file. It puts each loop of the report together.
type evidence struct {
	job      backend.Job
	code     generated
	sources  *sourceLoops
	followed followedLoops
	pragmas  map[loop.Position][]hints.Pragma
	cycles   map[cycleKey]cycle // Filled as copies are described.
	machine  machineLoops       // Nil unless the target has hardware loops.
}

// loops returns each loop with code that the user wrote, called or caused.
func (e evidence) loops() (loops []loop.Loop) {
	var library []kernel
	for _, s := range e.sources.all {
		switch copies := e.followed.copies[s.Source]; {
		case len(copies) == 0, e.job.Purpose == backend.Preview && s.File != e.job.File && e.job.Reports(s.File):
		case e.job.Reports(s.File):
			loops = append(loops, e.loop(s.Loop, s, copies))
		default:
			library = append(library, e.kernelsOf(s, copies)...)
		}
	}
	for _, k := range mainKernels(library) {
		loops = append(loops, e.loop(k.head, k.source, k.copies))
	}
	for _, made := range e.followed.made {
		if e.job.Reports(made.File) {
			loops = append(loops, e.loop(made.Loop, &source{Source: made}, e.followed.copies[made]))
		}
	}
	return loops
}

// symbolOf returns the symbol of the function whose text a scope runs, without a clone's suffix.
func symbolOf(f *assembly.Function, scope *assembly.Scope) string {
	if scope != nil {
		return scope.Symbol
	}
	symbol, _, _ := strings.Cut(f.Symbol, ".")
	return symbol
}

func (e evidence) loop(l loop.Loop, s *source, copies []*trace.Copy) loop.Loop {
	subject := hints.GCCSubject{
		Subject: hints.Subject{Pragmas: e.pragmas[s.Position], Target: e.job.Command.Target, Flags: e.job.Command.Summary},
		Major:   e.job.Command.Compiler.Major,
	}
	if l.Origin == loop.Written {
		subject.Attribute = optimizeAttribute(e.job.Sources.File(l.File), l.Position)
	}
	if slices.ContainsFunc(subject.Pragmas, hints.Pragma.Collapses) {
		l.Trip = loop.Trip{Kind: loop.Unknown} // The count is that of the whole nest.
	}
	for _, c := range copies {
		out, warnings := e.copy(l, s, c, subject.SwitchesOffGCC())
		l.Copies = append(l.Copies, out)
		for _, w := range warnings {
			if !l.Warns(w.Code) {
				l.Warnings = append(l.Warnings, w)
			}
		}
	}
	if e.machine != nil {
		l.Copies = e.machine.Describe(l, e.codeOf)
	}
	subject.Loop = l
	found, warnings := hints.AuditGCC(subject)
	l.Hints, l.Warnings = found, append(l.Warnings, warnings...)
	return l
}

// cloneSuffix matches the names that GCC gives its own clones of a function. Any other is that of `target_clones`.
var cloneSuffix = regexp.MustCompile(`^(constprop|isra|part|cold|localalias|_omp_fn|_loopfn|simdclone|lto_priv)\b`)

func (e evidence) copy(l loop.Loop, s *source, c *trace.Copy, switchedOff string) (loop.Copy, []loop.Warning) {
	out := loop.Copy{Function: clang.PlainName(c.Function.Symbol), Symbol: c.Function.Symbol, Role: c.Role}
	var calls []loop.Position
	for scope := c.Scope; scope != nil; scope = scope.Parent {
		// A part that GCC split off a function can be inlined back into it.
		if scope.Symbol != symbolOf(c.Function, scope.Parent) {
			calls, out.Call = append(calls, scope.Call), scope.Call
		}
	}
	inDoubt := c.CallInDoubt || isTooShortForPlan(s, c, calls)
	if inDoubt {
		calls, out.Call = nil, loop.Position{}
	}
	if _, suffix, isClone := strings.Cut(out.Symbol, "."); isClone && !cloneSuffix.MatchString(suffix) {
		out.Variant, _, _ = strings.Cut(strings.TrimPrefix(suffix, "arch_"), ".")
	}
	if c.Loop != nil {
		out.Block = c.Loop.Label
		e.cycles[cycleKey{out.Symbol, out.Block}] = cycle{c.Loop, c.Lanes}
	}
	if c.Role != loop.Main {
		return out, nil
	}

	in := gccvector.Input{
		Copy: c, Trip: l.Trip, Flags: e.job.Command.Summary, Text: e.job.Sources, SwitchedOff: switchedOff, FloatsMayTrap: e.floatsMayTrap(),
		Demangle: clang.PlainName, WhyNotInlined: e.whyNotInlined,
		Inner: e.followed.inner[c.Site], FastMath: e.fastMath(),
	}
	if s.facts != nil {
		symbol := symbolOf(c.Function, c.Scope)
		in.Written, in.Irreducible = s.facts.Code(symbol), s.facts.Irreducible()
		if own := s.facts.TripAt(symbol, calls); !inDoubt && own.Known() && !own.Equal(l.Trip) {
			out.Trip, in.Trip = &own, own
		}
		if l.Origin == loop.Written {
			out.Variant = cmp.Or(out.Variant, s.facts.Variant(symbol))
		}
	}
	results, warnings := gccvector.Results(in)
	for _, effect := range c.Effects {
		results = append(results, loop.Apply(inSourceTerms(effect, in)))
	}
	if out.Results = results; gccvector.SumsInOrder(c) {
		out.NoGain = loop.SumInOrder
	}
	return out.WithUnrolledCode(gccvector.UnrolledCode(in)), warnings
}

// isTooShortForPlan reports vector code that lies at a call with too few iterations to fill a vector.
// It is then another call's, whose instructions had no position and took that of their neighbors.
func isTooShortForPlan(s *source, c *trace.Copy, calls []loop.Position) bool {
	plan := c.Plan()
	if plan == nil || plan.Masked || plan.Outer || c.Loop != nil || s.facts == nil {
		return false
	}
	count, constant := s.facts.TripAt(symbolOf(c.Function, c.Scope), calls).Constant()
	return constant && count < plan.Width
}

// inSourceTerms completes an effect with what only the source says.
func inSourceTerms(effect loop.Effect, in gccvector.Input) loop.Effect {
	switch effect := effect.(type) {
	case loop.Unrolled:
		if effect.Full {
			// GCC counts the jumps back, so that only the trip count tells how many iterations that is.
			count, _ := in.Trip.Expr.Int()
			if effect.Factor = count; in.Trip.Shared {
				effect.Factor = 0
			}
		}
		return effect
	case loop.Idiom:
		switch {
		case effect.Call != "":
		case in.Written == nil:
			effect.Call = "memset or memcpy"
		case in.Written.Copies():
			effect.Call = "memcpy"
		default:
			effect.Call = "memset"
		}
		return effect
	}
	return effect
}

func (e evidence) floatsMayTrap() bool {
	last := e.job.Command.Args.LastOf("-ftrapping-math", "-fno-trapping-math", "-ffast-math", "-funsafe-math-optimizations", "-Ofast").Name
	return last == "" || last == "-ftrapping-math"
}

func (e evidence) fastMath() bool {
	last := e.job.Command.Args.LastOf("-ffast-math", "-fno-fast-math").Name
	return last == "-ffast-math" || last == "" && e.job.Command.Summary.Level == "-Ofast"
}

func (e evidence) whyNotInlined(symbol string, at loop.Position) loop.CallObstacle {
	name := clang.PlainName(symbol)
	if e.job.Slice != nil {
		if known := e.job.Slice.KnownObstacle(name); known.Kind != 0 {
			return known
		}
	}
	i := slices.IndexFunc(e.code.Functions, func(f *assembly.Function) bool { return f.Symbol == symbol })
	said, flag := e.code.Calls.Kept[at], e.job.Command.Summary.NoInline
	switch {
	case i < 0 && !said.Kind.HasBody():
		return loop.CallObstacle{Kind: loop.Undefined}
	case i >= 0 && isMarkedNoInline(e.job.Sources, e.code.Functions[i].Declared):
		return loop.CallObstacle{Kind: loop.MarkedNoInline}
	case flag == "-fno-inline":
		return loop.CallObstacle{Kind: loop.ForbiddenByFlag, Text: flag}
	case !said.Kind.HasBody(), said.Kind == loop.MarkedNoInline: // GCC has one phrase for all that it can never inline.
		return loop.CallObstacle{Kind: loop.OtherObstacle}
	}
	return said
}
