package main

import (
	"fmt"
	"slices"
	"strings"

	"loopls/loop"
)

// A comparison holds the answer for one file against the plain compile.
type comparison struct {
	*figures
	ours   answer
	theirs plain
	title  string
}

func (c comparison) report(count *int, format string, args ...any) {
	*count++
	fmt.Printf("%s: %s\n", c.title, fmt.Sprintf(format, args...))
}

func (at place) isIn(l loop.Loop) bool {
	return at.file == l.File && l.Line <= at.line && at.line <= max(l.Line, l.End.Line)
}

// innermost returns the indexes of the loops that a message on a line may mean: all that start or end there, or else the deepest around it.
func (c comparison) innermost(at place) (found []int) {
	deepest := -1
	for i, l := range c.ours.Loops {
		if at.isIn(l) {
			deepest = i
			if l.Line == at.line || l.End.Line == at.line {
				found = append(found, i)
			}
		}
	}
	if deepest >= 0 && !slices.Contains(found, deepest) {
		found = append(found, deepest)
	}
	return found
}

// answers checks that each loop of the text is listed with a verdict, and that none which GCC's vectorizer saw is called uncompiled.
func (c comparison) answers() {
	for _, at := range c.theirs.keywords {
		if !slices.ContainsFunc(c.ours.Loops, func(l loop.Loop) bool { return at.isIn(l) && (l.Line == at.line || l.End.Line == at.line) }) {
			c.report(&c.unlisted, "no loop at line %d", at.line)
		}
	}
	for _, at := range c.theirs.refused {
		if meant := c.innermost(at); len(meant) == 1 && !c.ours.Loops[meant[0]].IsCompiled() {
			c.report(&c.unanswered, "GCC saw the loop at line %d, which is called not compiled", at.line)
		}
	}
	for _, l := range c.ours.Loops {
		c.loops++
		if len(l.MainCopies()) == 0 {
			c.report(&c.unanswered, "line %d has no main copy", l.Line)
		}
		for _, main := range l.MainCopies() {
			switch reason := main.Refusal(loop.PassVectorize); {
			case len(main.Results) == 0, reason != nil && reason.Code == loop.Untraced:
				c.report(&c.unanswered, "line %d has no answer in %s", l.Line, main.Function)
			case reason == nil || reason.Code == loop.NotCompiled:
			case reason.Code == loop.Other:
				c.refusals++
				c.other++
			default:
				c.refusals++
			}
		}
	}
}

func isVectorized(c loop.Copy) bool { return c.Has(loop.PassVectorize) }

// vectorLoops checks both ways that a loop is called vectorized if GCC says so.
func (c comparison) vectorLoops() {
	announced := map[int]bool{}
	for _, at := range slices.Compact(c.theirs.vectorized) {
		meant := c.innermost(at)
		if len(meant) == 0 && at.file != c.ours.File {
			continue // A library's loop is listed at its call.
		}
		c.announced++
		for _, i := range meant {
			announced[i] = true
		}
		has := func(test func(loop.Copy) bool) bool {
			return slices.ContainsFunc(meant, func(i int) bool { return slices.ContainsFunc(c.ours.Loops[i].Copies, test) })
		}
		switch {
		case has(isVectorized):
		case has(func(c loop.Copy) bool { return c.Has(loop.PassDelete) }):
			// The check of the assembly finds it if its vector code is there after all.
			c.report(&c.dropped, "the vector loop at line %d is called deleted", at.line)
		default:
			c.report(&c.missed, "missed the vector loop at line %d", at.line)
		}
	}
	for i, l := range c.ours.Loops {
		// The lanes of a vectorized outer loop run its inner loop too.
		byOuter := i > 0 && announced[i-1] && l.Depth > c.ours.Loops[i-1].Depth
		if l.Origin == loop.Written && slices.ContainsFunc(l.Copies, isVectorized) && !announced[i] && !byOuter {
			c.report(&c.invented, "invented a vector loop at line %d", l.Line)
		}
	}
}

// assembly checks that each tick has vector instructions, and that each small cycle of the code is shown, as what it is.
func (c comparison) assembly() {
	cycles, functions := c.theirs.cycles()
	type shownAs struct {
		line   int
		vector bool
	}
	shown := map[string]shownAs{}
	for i, l := range c.ours.Loops {
		for j, copied := range l.Copies {
			code := functions[copied.Symbol]
			if lines := c.ours.bodies[i][j].Assembly; lines != nil {
				code = nil
				for _, line := range lines {
					code = append(code, strings.TrimSpace(line.Text))
					if label, ok := strings.CutSuffix(line.Text, ":"); ok && !shown[label].vector {
						shown[label] = shownAs{l.Line, copied.IsVectorCode() || copied.Has(loop.PassSIMD) || copied.Role != loop.Main}
					}
				}
			}
			if copied.IsVectorCode() && !l.Warns(loop.Scalarized, loop.DeadVectorLoop) && !slices.ContainsFunc(code, vectorInstruction.MatchString) {
				c.report(&c.invented, "line %d has no vector instruction in %s", l.Line, copied.Function)
			}
		}
	}
	for _, cycle := range cycles {
		c.cycles++
		arithmetic := len(slices.DeleteFunc(slices.Clone(cycle.code), func(in string) bool { return !arithmeticOnVectors.MatchString(in) }))
		const noticeable = 8 // A loop is vector code if one in this many instructions computes on vectors.
		switch as, isShown := shown[cycle.label]; {
		case !isShown:
			c.report(&c.lost, "no loop shows the cycle %s", cycle.label)
		case !as.vector && noticeable*arithmetic >= len(cycle.code):
			c.report(&c.missed, "line %d is called scalar, but %s computes on vectors", as.line, cycle.label)
		}
	}
}
