package analysis

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"loopls/codegen"
	"loopls/hexagon"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
)

// A hexagonRun is the Hexagon backend's output for the functions that hold loops.
type hexagonRun struct {
	functions []*ir.Function
	assembly  codegen.Assembly
	code      *hexagon.Code // Set by addHexagon.
}

// runHexagon runs the backend, where the target's verdicts are made there.
func (r *run) runHexagon(ctx context.Context) (err error) {
	if !r.in.Command.Hexagon() {
		return nil
	}
	for _, f := range r.optimized.Functions {
		if hexagon.MayLoop(f) && (r.slice == nil || r.slice.holdsTarget(f)) {
			r.hexagon.functions = append(r.hexagon.functions, f)
		}
	}
	r.hexagon.assembly, err = codegen.Backend(ctx, r.in.Command, r.hexagon.functions, hexagon.Flags()...)
	if rejected := (*codegen.CompileError)(nil); errors.As(err, &rejected) {
		return cmp.Or(codegen.BackendErrors(ctx, r.in.compile()), err)
	}
	return err
}

// addHexagon gives each machine loop's results to its copy, or to a new loop if the backend made it.
func (r *run) addHexagon() (err error) {
	if !r.in.Command.Hexagon() {
		return nil
	}
	h := &r.hexagon
	build := hexagon.Build{Level: r.in.Command.Level, Flags: r.in.Command.Args.List()}
	build.ExpressionAt = func(p loop.Position) string { return r.files.get(p.File).ExpressionAt(p) }
	if h.code, err = hexagon.Read(h.functions, h.assembly.Text, h.assembly.Log, build, r.names); err != nil {
		return err
	}
	for _, e := range r.entries {
		e.Copies = h.code.Describe(e.Loop)
		e.refuseIrreducible()
	}
	for _, f := range h.functions {
		if f.Subprogram == nil || r.in.Command.SystemHeader(f.Subprogram.File) {
			continue
		}
		if copies := h.code.Made(f.Name, plainName(f.Name)); len(copies) > 0 {
			l := loop.Loop{
				Position: f.Subprogram.Position, Function: writtenName(f.Subprogram), Origin: loop.FromCompiler,
				Trip: loop.Trip{Kind: loop.Unknown}, Copies: copies,
			}
			l.Column = 1
			r.entries = append(r.entries, &entry{Loop: l})
		}
	}
	return nil
}

// refuseIrreducible gives a verdict to a loop that is jumped into, which no pass takes for a loop.
func (e *entry) refuseIrreducible() {
	if e.source == nil || !slices.ContainsFunc(e.source.Instances, func(i loopmeta.Instance) bool { return i.Irreducible }) {
		return
	}
	for i, c := range e.fates {
		if c.Loop == nil && c.Function != nil && len(c.Effects) == 0 {
			reason := loop.Reason{Code: loop.Layout, Message: "a `goto` or `case` jumps into it, so the backend sees no loop"}
			e.Copies[i].Results = append(e.Copies[i].Results, loop.Refuse(loop.PassHardwareLoop, reason))
		}
	}
}
