package report

import (
	"fmt"
	"slices"

	"loopls/internal/lists"
	"loopls/loop"
)

const (
	// leastShare is the least that rounds to 1%. A loop with less gets no figure in its lens.
	leastShare = 0.005
	// mostly is the part of a loop's time from which it is worth saying where that goes.
	mostly = 0.5
	// fewestSamples is how many it takes to say how a loop's own time divides. With 20, a third seldom passes for a half.
	fewestSamples = 20
)

// CodeInRemainder names the finding of RemainderText.
const CodeInRemainder = "in-remainder"

// Percent prints a fraction of a run.
func Percent(fraction float64) string {
	if fraction > 0 && fraction < leastShare {
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", 100*fraction)
}

// TimeText is a loop's share of a run, as "31% of time", or "" if it has next to none.
func TimeText(t *loop.Time) string {
	if t == nil || t.Share < leastShare {
		return ""
	}
	inner := t.Share - t.Self
	return join(" ", Percent(t.Share)+" of time", parenthesized(
		together(t),
		when(inner >= leastShare, Percent(inner)+" in inner loops"),
		CallsText(t)))
}

// CallsText is the part of a run in a loop's callees, as "20% in calls", or "" unless that is most of its own time.
func CallsText(t *loop.Time) string {
	return when(t.Called >= max(leastShare, mostly*t.Self), Percent(t.Called)+" in calls")
}

func together(t *loop.Time) string {
	return when(t.Together > 1, "for "+Count(t.Together, "loop")+" together")
}

// RemainderText says that a vectorized loop spent most of its time beside its vector code, or returns "".
func RemainderText(l loop.Loop) string {
	t := l.Time
	if t == nil || t.Samples < fewestSamples || t.Remainder < mostly*t.Self {
		return ""
	}
	// A copy that was never vectorized may lie in the same function, and its time is no remainder.
	if !lists.All(l.MainCopies(), func(c loop.Copy) bool { return c.Has(loop.PassVectorize) }) {
		return ""
	}
	checked := slices.ContainsFunc(l.Copies, func(c loop.Copy) bool {
		v, _ := loop.Find[loop.Vectorized](c)
		return c.Role == loop.Fallback || v.OverlapChecks || v.Guard.Known()
	})
	return Percent(t.Remainder/t.Self) + " of its time is in the scalar remainder" + when(checked, " or fallback")
}

// Timed adds to a loop's verdict what a run showed of it.
func Timed(l loop.Loop, verdict string) string {
	return join(separator, TimeText(l.Time), WithRemainder(l, verdict))
}

// WithRemainder is Timed without the share.
func WithRemainder(l loop.Loop, verdict string) string {
	return join(", but ", verdict, RemainderText(l))
}

// timeStory returns the section of a story on what a run measured, if there was one.
func timeStory(l loop.Loop) Document {
	t := l.Time
	if t == nil {
		return nil
	}
	if t.Share == 0 {
		return Document{{Title: "Time:", Text: "no sample of the run fell in it"}}
	}
	items := []string{"its own time, without inner loops: " + Percent(t.Self) + ", from " + Count(t.Samples, "sample")}
	if t.Samples >= fewestSamples {
		items = append(items, join(", ", Percent(t.Vector/t.Self)+" of that is in vector code", when(t.Called > 0, Percent(t.Called/t.Self)+" in calls")))
	}
	if remainder := RemainderText(l); remainder != "" {
		items = append(items, remainder)
	}
	return Document{{Title: "Time:", Text: join(", ", Percent(t.Share)+" of the run", together(t)), Items: items}}
}

// RunText says how much of a run no loop accounts for, or returns "" if there was none.
func (v *View) RunText() string {
	i := slices.IndexFunc(v.Units, func(u loop.Unit) bool { return u.Run != nil })
	if i < 0 {
		return ""
	}
	run := v.Units[i].Run
	return Percent(run.Outside) + " of the time is outside any loop of these files" +
		when(run.Called >= leastShare, ", and "+Percent(run.Called)+" in functions that they call") + " " + parenthesized(Count(run.Samples, "sample"))
}
