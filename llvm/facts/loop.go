package facts

import (
	"slices"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
)

// A Loop says how the values of one reading move from one iteration to the next.
type Loop struct {
	*Values
	IR *ir.Loop // Nil for straight-line code, in which nothing varies.
	// Unrolled is how many iterations of the source one pass performs. Distances count those of the source.
	Unrolled int

	iteration *symbolic.Symbol // The number of the current pass, from 0.
	counters  map[*symbolic.Symbol]Counter
	evolved   map[*symbolic.Symbol]symbolic.Expr
	changes   map[*symbolic.Symbol]Change

	// Only the nominal reading has these.
	loads          map[string]*ir.Instruction // The first load in the loop from each address.
	stored         map[string]bool            // The addresses that the loop stores to.
	keepsVariables bool
}

// MaxIterations is more than any loop runs for: at one a nanosecond it takes nine years.
const MaxIterations = 1 << 58

// Loop returns one of the function's loops in the exact reading.
func (f *Function) Loop(code *ir.Loop) *Loop {
	v := f.Exact()
	if v.loops[code] == nil {
		v.loops[code] = newLoop(v, code)
	}
	return v.loops[code]
}

func newLoop(v *Values, code *ir.Loop) *Loop {
	header := v.Blocks[0]
	if code != nil {
		header = code.Header
	}
	return &Loop{
		Values: v, IR: code, Unrolled: 1,
		iteration: symbolic.Named("#pass of "+header.Name, 0, symbolic.Between(0, MaxIterations)),
		counters:  map[*symbolic.Symbol]Counter{}, evolved: map[*symbolic.Symbol]symbolic.Expr{}, changes: map[*symbolic.Symbol]Change{},
	}
}

func (l *Loop) contains(b *ir.Block) bool { return l.IR != nil && l.IR.Contains(b) }

// Inside returns the instruction of the loop that defines a value, or nil.
func (l *Loop) Inside(value string) *ir.Instruction {
	if in := l.Def(value); in != nil && l.contains(in.Block) {
		return in
	}
	return nil
}

// Varies reports whether a symbol can differ between iterations.
func (l *Loop) Varies(s *symbolic.Symbol) bool {
	o := l.origins[s]
	return s == l.iteration || l.contains(o.Block) || o.Cell != nil && !l.IsFixed(o.Cell.address)
}

// IsFixed reports whether a value is the same in all iterations.
func (l *Loop) IsFixed(e symbolic.Expr) bool { return !slices.ContainsFunc(e.Symbols(), l.Varies) }

// MayChange reports whether the loop may write to a cell.
func (l *Loop) MayChange(c *Cell) bool { return l.IR != nil && l.changesIn(c, l.IR) }

// Open writes a value in terms of those at the start of the iteration.
func (l *Loop) Open(e symbolic.Expr) symbolic.Expr { return e.Expand(l.Varies) }

// IsHeaderPhi reports whether an instruction takes a value from one iteration into the next.
func (l *Loop) IsHeaderPhi(in *ir.Instruction) bool {
	return in != nil && in.Op == "phi" && l.IR != nil && in.Block == l.IR.Header
}

// IsCarried reports whether a symbol is what an iteration starts with: a header phi, or a cell's content there.
func (l *Loop) IsCarried(s *symbolic.Symbol) bool {
	o := l.origins[s]
	if o.Cell == nil {
		return l.IsHeaderPhi(l.Def(o.Value))
	}
	return l.IR != nil && o.Version == Version{Block: l.IR.Header} && l.IsFixed(o.Cell.address)
}

// After moves a value, whose varying symbols are all carried, to the end of an entry or a latch.
func (l *Loop) After(e symbolic.Expr, b *ir.Block) symbolic.Expr {
	return e.Substitute(func(s *symbolic.Symbol) symbolic.Expr {
		if !l.Varies(s) {
			return s.Expr()
		}
		return l.Open(l.handedOver(s, b))
	})
}

// handedOver returns what a carried symbol becomes when control gets to the header from a block.
func (l *Loop) handedOver(s *symbolic.Symbol, from *ir.Block) symbolic.Expr {
	o := l.origins[s]
	if o.Cell != nil {
		return l.contentAfter(o.Cell, from)
	}
	for _, edge := range l.Def(o.Value).Incoming() {
		if edge.From == from || edge.From == nil && from.Index == 0 {
			return l.valueIn(edge.Operand, s.Expr().Range())
		}
	}
	return s.Expr() // Only damaged input lacks the edge.
}

// A Counter is an induction variable: a carried value that moves by the same amount in each iteration.
type Counter struct {
	*symbolic.Symbol
	Step symbolic.Expr
	// AtLatches lists, for each latch, what must not wrap on the way there for the step to be exact.
	AtLatches [][]symbolic.Assumption
}

// Counter returns the counter that a symbol is.
func (l *Loop) Counter(s *symbolic.Symbol) (Counter, bool) {
	if c, known := l.counters[s]; known {
		return c, true
	}
	c, ok := l.advance(s)
	if !ok || !all(c.Step.Symbols(), l.isSteady) {
		return Counter{}, false
	}
	l.counters[s] = c
	return c, true
}

// advance is Counter, but lets the step vary.
func (l *Loop) advance(s *symbolic.Symbol) (Counter, bool) {
	if !l.IsCarried(s) {
		return Counter{}, false
	}
	c := Counter{Symbol: s}
	for i, latch := range l.IR.Latches {
		next, assumptions := l.Open(l.handedOver(s, latch)).Unwrap(l.Varies)
		step := next.Sub(s.Expr())
		if i > 0 && !step.Equal(c.Step) || slices.Contains(step.Symbols(), s) {
			return Counter{}, false
		}
		c.Step, c.AtLatches = step, append(c.AtLatches, assumptions)
	}
	return c, true
}

func (l *Loop) isSteady(s *symbolic.Symbol) bool {
	return !l.IsCarried(s) && l.symbolChange(s) <= Reloaded
}

// Step returns how far a header phi moves in each iteration, if it is a counter.
func (l *Loop) Step(phi *ir.Instruction) (symbolic.Expr, bool) {
	if !l.IsHeaderPhi(phi) {
		return symbolic.Expr{}, false
	}
	c, counts := l.Counter(l.symbolOf(phi))
	return c.Step, counts
}

// Increment returns what is added to a header phi in each iteration, be it the same amount or not.
func (l *Loop) Increment(phi *ir.Instruction) (symbolic.Expr, bool) {
	c, ok := l.advance(l.symbolOf(phi))
	return c.Step, ok
}

// IsCounter reports whether an instruction is a header phi that counts.
func (l *Loop) IsCounter(phi *ir.Instruction) bool {
	_, counts := l.Step(phi)
	return counts
}
