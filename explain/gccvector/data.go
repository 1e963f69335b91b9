package gccvector

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"loopls/gcc/dump"
	"loopls/loop"
)

// This file has the causes that lie in a loop's values and accesses, which GCC looks at once it accepts the loop's shape.

func (e explainer) carried() *loop.Reason {
	if e.Attempt == nil {
		return nil
	}
	stuck := e.Attempt.Stuck
	if !e.failed(dump.Carried) && (len(stuck) == 0 || !e.failed(dump.Operation, dump.Idle, dump.Address, dump.Gather, dump.Access)) {
		return nil
	}
	if r := e.Written.Recurrence(stuck); r != nil {
		return r
	}
	if i := slices.IndexFunc(stuck, func(name string) bool { return name != "" }); i >= 0 {
		return reason(loop.Recurrence, "each iteration needs "+quote(stuck[i])+" from the one before", loop.Position{}, loop.Name(stuck[i]))
	}
	if !e.failed(dump.Carried) {
		return nil
	}
	if len(stuck) == 0 {
		if sum, at := e.Written.FloatSum(); sum.Known() {
			return reason(loop.FPReorder, "the floating-point "+quote(sum.String())+" may not be reordered", at, sum)
		}
	}
	return reason(loop.Recurrence, "each iteration needs a value from the one before", loop.Position{})
}

// accessAt returns the access that GCC places at p: at its bracket or arrow, where clang has its start.
func (e explainer) accessAt(p loop.Position) loop.Expr {
	const longestName = 40
	for last := p.Column; p.Column > 0 && last-p.Column < longestName; p.Column-- {
		if text := e.Text.AccessAt(p); strings.ContainsAny(text, "[*>.") {
			return loop.Verbatim(text)
		}
	}
	return loop.Expr{}
}

// irregular explains an address that the source moves by a fixed step, but GCC cannot rely on that.
func (e explainer) irregular() *loop.Reason {
	for _, at := range e.Attempt.Irregular {
		if r := cmp.Or(e.Written.ReloadedAddress(at), e.Written.WrappingIndex(at), e.Written.ReloadedContainer()); r != nil {
			return r
		}
	}
	return nil
}

func (e explainer) memory() *loop.Reason {
	const longestVector = 64 // In lanes. A dependence that is further off stops nothing.
	const unknownRange = "; no run-time check can tell, as the range of one of them is unknown"
	access := e.accessAt(e.Position)
	switch e.Check {
	case dump.Dependence:
		return cmp.Or(e.Written.Dependence(longestVector), e.irregular(), e.Written.Meeting(e.Position),
			e.blameStatement(loop.Dependence, either("", access, "an access")+" may reach what another iteration writes", "", access))
	case dump.Gather:
		return cmp.Or(e.Written.WanderingIndex(), e.irregular(), e.Written.Overlap(e.Position, true, unknownRange), e.Written.Meeting(e.Position),
			e.blameStatement(loop.MayAlias, either("", access, "an access")+" may overlap another access", unknownRange, access))
	case dump.Address, dump.Access:
		return cmp.Or(e.Written.WanderingIndex(), e.irregular(), e.scatteredUpdate(), e.Written.Scattered(e.Position),
			e.blameStatement(loop.UnsupportedOperation, "GCC has no vector form of "+either("", access, "one of its accesses")+" on this target", "", access))
	case dump.Pattern:
		return cmp.Or(e.Written.Meeting(e.Position), e.irregular(), e.Written.Scattered(e.Position))
	case dump.Overlap:
		return e.mayOverlap("; that takes too many run-time checks", loop.Overlap)
	case dump.NoCheck:
		limit := "; " + e.costModel() + " allows no run-time check of that, as " + e.lifter() + " does"
		return cmp.Or(e.Written.Dependence(1), e.irregular(), e.mayOverlap(limit, loop.NoOverlapCheck))
	}
	return nil
}

// blameIndex rewords an access that seems to meet itself. `p[i ^ 1]` never does: GCC just has no formula for its index.
func (e explainer) blameIndex(r *loop.Reason) {
	withItself := r.Code == loop.Dependence && r.Detail == loop.UnknownDistance && len(r.Subjects) == 1
	if withItself && e.Attempt != nil && (len(e.Attempt.Irregular) > 0 || e.failed(dump.Gather, dump.Address)) {
		r.Message = "GCC cannot follow the index of " + quote(r.Subjects[0].String()) + ", so it cannot tell whether two iterations reach the same element"
	}
}

// scatteredUpdate finds an irregular access that no gather would help, since it may meet another in the same array.
func (e explainer) scatteredUpdate() *loop.Reason {
	if r := e.Written.Overlap(e.Position, true, ""); r != nil && r.Code == loop.Dependence && e.Check == dump.Address {
		return r
	}
	return nil
}

func (e explainer) mayOverlap(rest string, detail loop.Detail) *loop.Reason {
	at := append(e.Attempt.Unproven, e.Position)[0]
	r := e.Written.Overlap(at, false, rest)
	if r == nil {
		access := loop.Expr{}
		if len(e.Attempt.Unproven) > 0 {
			access = e.accessAt(at)
		}
		r = reason(loop.MayAlias, either("", access, "a store")+" may overlap another access"+rest, e.inLoop(at))
	}
	if r.Code == loop.MayAlias {
		r.Detail = detail
	}
	return r
}

// costModel names the flag that keeps the vectorizer from spending anything.
func (e explainer) costModel() string {
	if flag := e.Flags.Vectorizer.CostModelFrom; strings.HasPrefix(flag, "-f") {
		return quote(flag)
	}
	return "the cost model of `-O2`"
}

func (e explainer) lifter() string {
	if strings.HasPrefix(e.Flags.Vectorizer.CostModelFrom, "-f") {
		return "`-fvect-cost-model=dynamic`"
	}
	return "`-O3` or `-fvect-cost-model=dynamic`"
}

var (
	calledIn = regexp.MustCompile(`(?:^|= )(\.?[A-Za-z_][\w:]*) \(`)
	// statements tell what a statement of GIMPLE does. The first that fits counts.
	statements = []struct {
		pattern *regexp.Regexp
		what    string
	}{
		{regexp.MustCompile(`= \S+ (/|%|/\[ex\]) \S+;?$`), "the division"},
		{regexp.MustCompile(`= \S+ (w?\*|h\*) \S+;?$`), "the multiplication"},
		{regexp.MustCompile(`= \S+ (r?<<|r?>>) \S+;?$`), "the shift"},
		{regexp.MustCompile(`= \([^()*]+\) \S+;?$`), "a conversion in"},
		{regexp.MustCompile(` \? |= (MIN|MAX)_EXPR`), "the choice"},
		{regexp.MustCompile(`= \S+ (<|>|<=|>=|==|!=|u[<>=]+) \S+;?$`), "the comparison"},
		{regexp.MustCompile(`= \S+ [-+&|^] \S+;?$|= [-~]\S+$|_EXPR <`), "the operation"},
	}
	reachesMemory = regexp.MustCompile(`(^|= )(\*|MEM|\S*(\[|->|\.[a-zA-Z]))`)
)

func (e explainer) operation() *loop.Reason {
	switch {
	case e.Check == dump.Idle:
		return reason(loop.NotProfitable, "it does no work on arrays that vectors could share", loop.Position{})
	case e.Check == dump.Special:
		return e.blameStatement(loop.UnsupportedOperation, specialWords(e.Words), "")
	case strings.HasPrefix(e.Statement, "__asm__"):
		return e.blameStatement(loop.UnsupportedOperation, "contains inline assembly", "")
	case e.Check == dump.NoVectorType:
		access := e.accessAt(e.Position)
		if e.Position == e.Attempt.Position || !reachesMemory.MatchString(e.Statement) {
			access = loop.Expr{}
		}
		return e.blameStatement(loop.UnsupportedOperation, "the target has no vector that holds "+either("", access, "one of its values"), "", access)
	case e.Check != dump.Operation:
		return nil
	}
	for _, row := range statements {
		if row.pattern.MatchString(e.Statement) {
			text := loop.Verbatim(e.Text.ExpressionAt(e.Position))
			// GCC gives a statement of its own making the place of the loop, or of the function's name.
			if e.Position == e.Attempt.Position || e.inLoop(e.Position).Line == 0 {
				text = loop.Expr{}
			}
			plain := strings.Replace(strings.TrimSuffix(row.what, " in"), "the ", "one ", 1)
			return e.blameStatement(loop.UnsupportedOperation, "the target has no vector instruction for "+either(row.what+" ", text, plain), "", text)
		}
	}
	if reachesMemory.MatchString(e.Statement) {
		e.Check = dump.Access
		return e.memory()
	}
	return e.irregular()
}

// specialWords puts GCC's words for a statement that it leaves alone into the source's terms.
func specialWords(said string) string {
	switch {
	case strings.Contains(said, "volatile"):
		return "an access is volatile"
	case strings.Contains(said, "throw"):
		return "a statement may throw an exception"
	case strings.Contains(said, "bitfield"):
		return "reads or writes a bit-field"
	case strings.Contains(said, "vector"):
		return "already uses vector types or intrinsics"
	}
	return "copies a whole struct"
}

func (e explainer) cost() *loop.Reason {
	const verdict = "GCC estimates no gain"
	switch e.Check {
	case dump.Short:
		return &loop.Reason{Code: loop.NotProfitable, Message: "too few iterations", Detail: loop.FewIterations}
	case dump.NoRemainder:
		message := e.costModel() + " allows no scalar remainder" + e.whyRemainder() + "; " + e.lifter() + " does"
		flag := cmp.Or(e.Flags.Vectorizer.CostModelFrom, "-O2")
		return &loop.Reason{Code: loop.NotProfitable, Message: message, Detail: loop.NoRemainder, Subjects: []loop.Expr{loop.Verbatim(flag)}}
	case dump.Cost:
		return cmp.Or(e.irregular(), e.Written.Burden(verdict), reason(loop.NotProfitable, verdict, loop.Position{}))
	}
	return nil
}

func (e explainer) whyRemainder() string {
	lanes := e.Attempt.Lanes
	count, constant := e.Trip.Constant()
	switch {
	case e.Attempt.Gaps:
		return ", which accesses with gaps always need"
	case lanes < 2 || constant && count%lanes == 0:
		return ""
	case constant:
		return fmt.Sprintf(", and %d is no multiple of %d", count, lanes)
	}
	return fmt.Sprintf(", and the count may be no multiple of %d", lanes)
}
