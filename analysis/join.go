package analysis

import (
	"cmp"
	"slices"

	"loopls/explain/polly"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/loopmeta/fate"
)

// An entry is a loop of the report with the evidence behind it. The steps after join add to its Loop.
type entry struct {
	loop.Loop
	source *loopmeta.Source // Nil for a loop that was never compiled.
	fates  []*fate.Copy     // One for each of the first Copies; empty if source is nil.
}

// join makes one entry for each loop that the user wrote, called or caused.
func (r *run) join() {
	r.sources.Trace(r.optimized.Module)
	r.polly = polly.Adopt(r.sources, r.lowered.Module, r.optimized.Module, r.record)
	fates := fate.Join(r.sources, r.optimized.Module, r.record)
	described := describedFunctions(r.lowered.Module)
	for _, s := range r.sources.All {
		if r.in.Command.SystemHeader(s.Start.File) && s.Start.File != r.in.File {
			r.joinLibrary(s, fates.Copies[s], described)
		} else if copies := fates.Copies[s]; len(copies) > 0 {
			e := r.addEntry(s)
			for _, c := range copies {
				e.addCopy(c)
			}
		}
	}
	for _, l := range r.uncompiled {
		r.entries = append(r.entries, &entry{Loop: l})
	}
	for _, a := range fates.Unplaced {
		if f := r.optimized.Function(a.Function); f != nil && f.Subprogram != nil && !r.in.Command.SystemHeader(f.Subprogram.File) {
			message := a.Remarks[len(a.Remarks)-1].Message()
			r.unplaced = append(r.unplaced, loop.Unplaced{Position: f.Subprogram.Position, Function: plainName(a.Function), Message: message})
		}
	}
}

func (r *run) addEntry(s *loopmeta.Source) *entry {
	e := &entry{source: s, Loop: loop.Loop{
		Position: s.Start, End: s.End, Function: writtenName(s.Function), Origin: loop.Written,
		Depth: s.Depth(), Trip: loop.Trip{Kind: loop.Unknown},
	}}
	if s.Kind == loopmeta.Generated {
		e.Origin, e.Position, e.End, e.Depth = loop.FromCompiler, s.Function.Position, loop.Position{}, 0
	}
	e.Column = max(e.Column, 1)
	r.entries = append(r.entries, e)
	return e
}

// joinLibrary shows a system header's loop at each call in the user's code that it was inlined into.
func (r *run) joinLibrary(s *loopmeta.Source, copies []*fate.Copy, described map[loop.Position]*ir.Subprogram) {
	byCall := map[loop.Position]*entry{}
	for _, c := range copies {
		call := c.InlinedAt
		for call != nil && (call.Line == 0 || r.in.Command.SystemHeader(call.File)) {
			call = call.InlinedAt
		}
		deleted := slices.ContainsFunc(c.Effects, func(e loop.Effect) bool { return e.Pass() == loop.PassDelete })
		if call == nil || deleted || c.Role != loop.Main && byCall[call.Position] == nil && !hasMainAt(copies, c.InlinedAt) {
			continue
		}
		e := byCall[call.Position]
		if e == nil {
			e = r.addEntry(s)
			e.Origin, e.Position, e.End, e.Function = loop.FromLibrary, call.Position, loop.Position{}, writtenName(cmp.Or(described[call.Function.Position], call.Function))
			byCall[call.Position] = e
		}
		e.addCopy(c)
	}
}

func hasMainAt(copies []*fate.Copy, site *ir.Location) bool {
	return slices.ContainsFunc(copies, func(c *fate.Copy) bool { return c.Role == loop.Main && c.InlinedAt == site })
}

func (e *entry) addCopy(c *fate.Copy) {
	out := loop.Copy{Function: plainName(c.Symbol), Symbol: c.Symbol, Role: c.Role}
	if c.Loop != nil {
		out.Block = c.Loop.Header.Name
	}
	if c.InlinedAt != nil {
		out.Call = c.InlinedAt.Outermost().Position
	}
	if c.Function != nil {
		out.Variant = variant(c.Function)
	}
	if e.Origin == loop.Written {
		out.Variant = cmp.Or(out.Variant, instanceName(c))
	}
	for _, effect := range c.Effects {
		out.Results = append(out.Results, loop.Apply(effect))
	}
	e.Copies, e.fates = append(e.Copies, out), append(e.fates, c)
}
