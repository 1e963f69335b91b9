package advice

import (
	"fmt"
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/loop"
)

// A ladder is the plans that serve one end, the mildest first. The first that works is offered.
type ladder []plan

// A quest is one fix to look for.
type quest struct {
	goal       *goal
	ladder     ladder
	lastResort bool // It is offered only if nothing else is.
}

// only returns the ladder of one plan that may not exist.
func only(p plan, ok bool) ladder {
	if !ok {
		return nil
	}
	return ladder{p}
}

// reasons returns the different causes for which a pass refused main copies that are still scalar loops.
func reasons(l loop.Loop, pass loop.Pass) []loop.Reason {
	var found []loop.Reason
	for _, c := range l.MainCopies() {
		r := c.Refusal(pass)
		if r == nil || pass == loop.PassVectorize && isVector(c) || r.Code == loop.NotCompiled || r.Code == loop.OuterLoop || r.Code == loop.NestDepth {
			continue
		}
		if !slices.ContainsFunc(found, func(other loop.Reason) bool { return other.Message == r.Message }) {
			found = append(found, *r)
		}
	}
	return found
}

// quests returns what is worth trying on the loop as it is written.
func (s *site) quests() []quest {
	quests := s.hintQuests()
	for _, g := range []*goal{&hardwareLoop, &vectorCode, &noChecks, &noGuard, &aligned} {
		for _, l := range s.cures(g, nil, s.loop) {
			quests = append(quests, quest{goal: g, ladder: l})
		}
	}
	for i := range quests {
		quests[i].ladder = slices.DeleteFunc(quests[i].ladder, func(p plan) bool { return len(p) == 0 })
	}
	return slices.DeleteFunc(quests, func(q quest) bool { return len(q.ladder) == 0 })
}

// cures returns the next steps towards a goal, for a loop that became l under the plan so far.
func (s *site) cures(g *goal, p plan, l loop.Loop) []ladder {
	var all []ladder
	switch g {
	case &vectorCode:
		for _, r := range reasons(l, loop.PassVectorize) {
			all = append(all, s.vectorCures(p, r)...)
		}
		if slices.ContainsFunc(l.Warnings, func(w loop.Warning) bool { return w.Detail == loop.NoVectorMath }) {
			all = append(all, s.vectorMath())
		}
	case &hardwareLoop:
		for _, r := range reasons(l, loop.PassHardwareLoop) {
			all = append(all, s.hardwareCures(p, l, r)...)
		}
	case &noChecks:
		if !isHollow(l) {
			all = append(all, only(s.restrict(checkedPairs(p, l))))
		}
	case &noGuard:
		if guard := guardOf(l); guard != "" && p == nil {
			all = append(all, s.constants(s.strideIn(guard), guard), only(s.widen(s.counter())))
		}
	case &aligned:
		all = append(all, only(s.align(l)))
	}
	return all
}

// strideIn returns the first variable of a guard that is no part of the loop's bound, or "".
func (s *site) strideIn(guard string) string {
	for _, path := range paths(guard) {
		if s.written != nil && !slices.ContainsFunc(s.uses(path), func(use frontend.Span) bool { return s.written.Condition.Contains(use.Start) }) {
			return path
		}
	}
	return ""
}

func guardOf(l loop.Loop) string {
	for _, c := range l.MainCopies() {
		if v, _ := loop.Find[loop.Vectorized](c); v.Guard.Known() {
			return v.Guard.String()
		}
	}
	return ""
}

func checkedPairs(p plan, l loop.Loop) [][2]string {
	var pairs [][2]string
	for _, c := range l.MainCopies() {
		v, _ := loop.Find[loop.Vectorized](c)
		for _, pair := range v.Overlaps {
			pairs = union(pairs, [2]string{p.original(pair[0].String()), p.original(pair[1].String())})
		}
	}
	return pairs
}

func (s *site) vectorCures(p plan, r loop.Reason) []ladder {
	subjects := make([]string, len(r.Subjects))
	for i, subject := range r.Subjects {
		subjects[i] = p.original(subject.String())
	}
	first := ""
	if len(subjects) > 0 {
		first = subjects[0]
	}
	switch r.Detail {
	case loop.ReloadedBound, loop.ReloadedValue:
		if _, read := s.facts.load(first); !read && s.command.CXX {
			return []ladder{slices.Concat(only(s.hoist(p, first)), only(s.hoistSize(p))), s.restrictContainers()}
		}
		return []ladder{only(s.hoist(p, first)), only(s.restrict(s.holderAndOther(subjects)))}
	case loop.KeptInMemory:
		return []ladder{only(s.restrict(s.holderAndOther(subjects)))}
	case loop.Overlap:
		pairs := s.conflicts(subjects)
		return []ladder{slices.Concat(only(s.restrict(pairs)), only(s.assumeSafety(pairs)))}
	case loop.SetsErrno:
		return []ladder{only(plan{withoutErrno()}, !s.checksErrno())}
	case loop.NoVectorMath:
		return []ladder{s.vectorMath()}
	case loop.CounterMayWrap:
		return []ladder{only(s.widen(first))}
	case loop.FloatExtremum:
		return []ladder{s.extremum()}
	case loop.FewIterations:
		var hints ladder
		for _, option := range []string{"vectorize_predicate(enable)", "vectorize(enable)", "vectorize_width(4)", "vectorize_width(2)"} {
			hints = append(hints, plan{addOptions(option)})
		}
		return []ladder{only(s.restrict(s.conflicts(s.arrays()))), hints}
	default:
		return s.vectorCuresByCode(r, first)
	}
}

func (s *site) vectorCuresByCode(r loop.Reason, subject string) []ladder {
	force := plan{addOptions("vectorize(enable)")}
	switch r.Code {
	case loop.FPReorder:
		return s.reorder()
	case loop.Dependence, loop.Recurrence:
		if s.canBeSplit() {
			return []ladder{{{addOptions("distribute(enable)")}}}
		}
	case loop.Stride:
		return []ladder{s.constants(subject, "")}
	case loop.Call:
		return []ladder{complexArithmetic(r)}
	case loop.NotProfitable:
		return []ladder{{force, {addOptions("vectorize_width(4)")}, {addOptions("vectorize_width(8)")}}}
	case loop.Disabled:
		if hvxPromises[subject] != "" && s.command.Hexagon() && !slices.ContainsFunc(reasons(s.loop, loop.PassHardwareLoop), barsHardwareLoop) {
			return []ladder{s.hvxFlags(printed(r.Subjects))}
		}
		if strings.HasPrefix(subject, "-O") && subject != "-O0" {
			return []ladder{{force}}
		}
	default:
	}
	return nil
}

// canBeSplit reports whether the loop writes to two arrays, which a run-time check could find to be apart.
func (s *site) canBeSplit() bool {
	written := slices.DeleteFunc(s.arrays(), func(array string) bool {
		return !slices.ContainsFunc(s.facts.stores, func(a access) bool { return a.base == array && a.text != array })
	})
	return len(written) > 1 && !slices.ContainsFunc(s.conflicts(s.arrays()), func(pair [2]string) bool { return s.facts.related(pair[0], pair[1]) })
}

// holderAndOther pairs the pointer through which an object is reached with the pointer that may reach it too.
func (s *site) holderAndOther(subjects []string) [][2]string {
	if len(subjects) < 2 {
		return nil
	}
	for _, a := range slices.Concat(s.facts.loads, s.facts.stores) {
		if a.text == subjects[0] {
			return [][2]string{{a.base, subjects[1]}}
		}
	}
	return nil
}

func (s *site) hardwareCures(p plan, l loop.Loop, r loop.Reason) []ladder {
	var all []ladder
	switch {
	case r.Code == loop.BoundVaries && len(r.Subjects) > 0:
		all = append(all, slices.Concat(only(s.hoist(p, r.Subjects[0].String())), only(s.hoistSize(p))))
	case r.Code == loop.WideCounter:
		all = append(all, only(s.narrow(s.counter())))
	case r.Code == loop.NoCounter || r.Code == loop.MayWrap:
		all = append(all, only(s.widen(s.counter())))
	}
	unrolled := slices.ContainsFunc(l.MainCopies(), func(c loop.Copy) bool { return c.Has(loop.PassUnroll) && c.Refusal(loop.PassHardwareLoop) != nil })
	if unrolled && !barsHardwareLoop(r) {
		unrolls := s.drop(func(o frontend.Option) bool { return o.Name == "unroll" || o.Name == "unroll_count" })
		all = append(all, ladder{unrolls.with(plan{addOptions("unroll(disable)")})})
	}
	return all
}

// barsHardwareLoop reports whether a cause lies in the body, where no hint or flag reaches it.
func barsHardwareLoop(r loop.Reason) bool {
	return r.Code == loop.Call || r.Code == loop.HelperCall || r.Code == loop.RegisterClobber
}

// hvxPromises says what each flag that HVX code can lack asks of the user.
var hvxPromises = map[string]string{
	"-mhvx":             "the DSP must have HVX, and the thread must be allowed to use it",
	"-fvectorize":       "the thread must be allowed to use HVX",
	"-mv69":             "the DSP must be a v69 or later, whose HVX floats round differently from IEEE",
	"-ffp-contract=off": "`a * b + c` is rounded twice in all of the file",
}

func (s *site) hvxFlags(missing []string) ladder {
	rungs := ladder{{addFlags(hvxPromises[missing[0]], missing...)}}
	if missing[0] == "-mv69" {
		rungs = append(ladder{{addFlags("HVX floats round differently from IEEE", "-mllvm", "-force-hvx-float")}}, rungs...)
	}
	return rungs
}

// align declares the alignment of the pointers that HVX code must otherwise realign.
func (s *site) align(l loop.Loop) (plan, bool) {
	var p plan
	for _, c := range l.MainCopies() {
		if c.Machine == nil || s.function == nil {
			continue
		}
		for _, a := range c.Machine.Unaligned {
			pointer := root(a.Expr)
			value, read := s.facts.load(pointer)
			if !read || value.global || strings.ContainsAny(a.Expr, ">.") {
				continue
			}
			call := fmt.Sprintf("__builtin_assume_aligned(%s, %d)", pointer, c.Machine.HVXBytes)
			if s.command.CXX {
				call = "static_cast<decltype(" + pointer + ")>(" + call + ")"
			}
			st := step{
				action: "declare the alignment of %s", subjects: []string{pointer}, statement: pointer + " = " + call + ";",
				promise: fmt.Sprintf("%%s must be aligned to %d bytes when the loop starts", c.Machine.HVXBytes),
			}
			if !p.covers(plan{st}) {
				p = append(p, st)
			}
		}
	}
	return p, p != nil
}

func printed(exprs []loop.Expr) (texts []string) {
	for _, e := range exprs {
		texts = append(texts, e.String())
	}
	return texts
}
