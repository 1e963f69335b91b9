package loop

import (
	"slices"

	"loopls/internal/lists"
)

// An Outcome is what became of a loop, over all its main copies. A lens is an outcome put into words.
type Outcome struct {
	Statements []Statement
	Variants   []Variant // Empty unless the loop was compiled in several.
	Causes     []Cause   // The refusals that count against it, each once.
	Alarms     []Alarm   // Each once.
}

// A Variant is the outcome in one instruction set of a target_clones function, or in one template instance.
type Variant struct {
	Name       string
	Statements []Statement
}

// A Cause is the kind of a refusal, whatever its loop.
type Cause struct {
	Pass Pass
	Code Code
}

// An Alarm is a reason to look closer, even at a success. One of its fields is set.
type Alarm struct {
	Warning WarningCode
	Hint    HintStatus // Ignored or Partly.
}

// Outcome gathers the verdicts of the loop's main copies, its warnings and its hints.
func (l Loop) Outcome() Outcome {
	copies := l.MainCopies()
	o := Outcome{Statements: statements(l.Function, copies), Causes: l.Causes(), Alarms: l.Alarms()}
	if variants := lists.GroupBy(copies, func(c Copy) string { return c.Variant }); len(variants) > 1 {
		o.Variants = lists.Map(variants, func(group []Copy) Variant {
			return Variant{group[0].Variant, statements(l.Function, group)}
		})
	}
	return o
}

// Causes returns the refusals that count against the loop, each once.
func (l Loop) Causes() []Cause {
	var causes []Cause
	for _, c := range l.MainCopies() {
		for _, v := range c.Verdicts() {
			if v.IsFailure() {
				causes = append(causes, Cause{v.Pass, v.Reason.Code})
			}
		}
	}
	return lists.Distinct(causes)
}

// Alarms returns the kinds of warning that the loop has, then those of its hints that were not honored.
func (l Loop) Alarms() []Alarm {
	var alarms []Alarm
	for _, w := range l.Warnings {
		alarms = append(alarms, Alarm{Warning: w.Code})
	}
	for _, h := range l.Hints {
		if h.Status != Honored {
			alarms = append(alarms, Alarm{Hint: h.Status})
		}
	}
	return lists.Distinct(alarms)
}

// SameResults reports whether the compiler did the same to two loops. It leaves aside causes and alarms.
func (o Outcome) SameResults(other Outcome) bool {
	if o.variantsAgree() && other.variantsAgree() {
		return sameResults(o.Statements, other.Statements)
	}
	return slices.EqualFunc(o.Variants, other.Variants, func(a, b Variant) bool {
		return a.Name == b.Name && sameResults(a.Statements, b.Statements)
	})
}

// Equal reports whether two loops have the same results, causes and alarms. It does not mean equal code: see [SameCode].
func (o Outcome) Equal(other Outcome) bool {
	return o.SameResults(other) && slices.Equal(o.Causes, other.Causes) && slices.Equal(o.Alarms, other.Alarms) &&
		slices.EqualFunc(o.Statements, other.Statements, func(a, b Statement) bool { return sameReason(a.Reason(), b.Reason()) })
}

func (o Outcome) variantsAgree() bool {
	return lists.All(o.Variants, func(v Variant) bool { return sameResults(v.Statements, o.Variants[0].Statements) })
}

func sameResults(a, b []Statement) bool { return slices.EqualFunc(a, b, Statement.sameResult) }

// sameReason leaves aside positions, which move with every edit.
func sameReason(a, b *Reason) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Code == b.Code && a.Detail == b.Detail && a.Proven == b.Proven && slices.EqualFunc(a.Subjects, b.Subjects, Expr.Equal)
}

// SameCode reports whether nothing that a report holds tells the code of two loops apart: their
// outcomes are equal, and so are the vector plans, the unrolling and the packets of their main copies.
func SameCode(a, b Loop) bool {
	return a.Outcome().Equal(b.Outcome()) && slices.EqualFunc(a.MainCopies(), b.MainCopies(), samePlan)
}

func samePlan(a, b Copy) bool {
	v, _ := Find[Vectorized](a)
	w, _ := Find[Vectorized](b)
	sameAccess := func(x, y Access) bool { return x.Store == y.Store && x.Pattern == y.Pattern }
	sameBody := a.Elements() == b.Elements() && slices.EqualFunc(v.Accesses, w.Accesses, sameAccess)
	sameEntry := v.OverlapChecks == w.OverlapChecks && v.MinTrip == w.MinTrip
	sameTail := v.Tail == w.Tail && v.EpilogueWidth == w.EpilogueWidth
	samePackets := a.Machine == nil && b.Machine == nil || a.Machine != nil && b.Machine != nil && a.Cost() == b.Cost()
	return sameBody && sameEntry && sameTail && samePackets
}
