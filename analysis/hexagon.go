package analysis

import (
	"context"

	"loopls/codegen"
	"loopls/hexagon"
	"loopls/ir"
	"loopls/loop"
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
		if hexagon.MayLoop(f) {
			r.hexagon.functions = append(r.hexagon.functions, f)
		}
	}
	r.hexagon.assembly, err = codegen.Backend(ctx, r.in.Command, r.hexagon.functions, hexagon.Flags()...)
	return err
}

// addHexagon gives each machine loop's results to its copy, or to a new loop if the backend made it.
func (r *run) addHexagon() (err error) {
	h := &r.hexagon
	build := hexagon.Build{Level: r.in.Command.Level, Flags: r.in.Command.Args.List()}
	build.ExpressionAt = func(p loop.Position) string { return r.files.get(p.File).ExpressionAt(p) }
	if h.code, err = hexagon.Read(h.functions, h.assembly.Text, h.assembly.Log, build, r.names); err != nil {
		return err
	}
	for _, e := range r.entries {
		e.Copies = h.code.Describe(e.Loop)
	}
	for _, f := range h.functions {
		if f.Subprogram == nil || r.in.Command.SystemHeader(f.Subprogram.File) {
			continue
		}
		for _, c := range h.code.Made(f.Name) {
			c.Function = plainName(f.Name)
			l := loop.Loop{
				Position: f.Subprogram.Position, Function: writtenName(f.Subprogram), Origin: loop.FromCompiler,
				Trip: loop.Trip{Kind: loop.Unknown}, Copies: []loop.Copy{c},
			}
			l.Column = 1
			r.entries = append(r.entries, &entry{Loop: l})
		}
	}
	return nil
}
