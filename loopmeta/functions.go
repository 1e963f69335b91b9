package loopmeta

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
)

// A functionKey names a function as written, the same in both modules and for all template instances.
type functionKey struct {
	loop.Position
	name string
}

// keyOf names the function of an OpenMP region by its directive alone,
// since its symbol depends on -g, which only the lowered module is sure to have.
func (all *Sources) keyOf(f *ir.Subprogram) functionKey {
	switch symbol := f.Symbol(); {
	case marks.RegionUnderDebugging(symbol):
		return functionKey{Position: cmp.Or(all.regions.directives[startOf(f)], startOf(f))}
	case marks.Region(symbol) && !all.regions.onlyForwards(f):
		return functionKey{Position: startOf(f)}
	case marks.Outlined(symbol):
		return functionKey{startOf(f), symbol}
	}
	name := f.Name
	if end := strings.IndexAny(name, "<."); end >= 0 {
		name = name[:end]
	}
	return functionKey{f.Position, name}
}

// startOf returns a function's line. That of a task has only the line of its body.
func startOf(f *ir.Subprogram) loop.Position {
	return loop.Position{File: f.File, Line: cmp.Or(f.Line, f.Node.IntField("scopeLine"))}
}

// regions tie the functions that clang outlines for OpenMP to the code that they were written in.
type regions struct {
	started    map[*ir.Function]*ir.Instruction // The call that runs each, or that hands it to the runtime.
	directives map[loop.Position]loop.Position  // From where a region's code starts under -g, to its directive.
	forwarding map[functionKey]bool             // The functions at those directives that only call such code. A task's can be there too.
	hosts      map[loop.Position]*ir.Subprogram // By the start of an outlined function, the user's function around it.
}

var globalSymbol = regexp.MustCompile(`@("[^"]*"|[\w.$]+)`)

func findRegions(lowered *ir.Module) regions {
	r := regions{
		started: map[*ir.Function]*ir.Instruction{}, directives: map[loop.Position]loop.Position{},
		forwarding: map[functionKey]bool{}, hosts: map[loop.Position]*ir.Subprogram{},
	}
	if !slices.ContainsFunc(lowered.Functions, func(f *ir.Function) bool { return marks.Outlined(f.Name) }) {
		return r
	}
	for _, f := range lowered.Functions {
		for _, b := range f.Blocks {
			for _, in := range b.Instructions {
				r.readStarts(in)
			}
		}
	}
	for outlined, call := range r.started {
		caller := call.Block.Function
		if outlined.Subprogram != nil && caller.Subprogram != nil && marks.RegionUnderDebugging(outlined.Name) {
			r.directives[startOf(outlined.Subprogram)] = startOf(caller.Subprogram)
			r.forwarding[functionKey{startOf(caller.Subprogram), caller.Subprogram.Symbol()}] = true
		}
	}
	for _, f := range slices.Backward(lowered.Functions) { // Of a template's instances, the first wins.
		if host := r.hostOf(f); host != f && f.Subprogram != nil {
			r.hosts[startOf(f.Subprogram)] = host.Subprogram
		}
	}
	return r
}

// onlyForwards reports the function of a region that was compiled with -g, and so only calls the one with its code.
func (r regions) onlyForwards(f *ir.Subprogram) bool {
	return r.forwarding[functionKey{startOf(f), f.Symbol()}] && f.Node.Ref("unit").Field("emissionKind") == "FullDebug"
}

func (r regions) readStarts(in *ir.Instruction) {
	if !strings.Contains(in.Args, "omp") {
		return
	}
	for _, m := range globalSymbol.FindAllStringSubmatch(in.Args, -1) {
		if f := in.Block.Function.Module.Function(ir.Unquote(m[1])); f != nil && marks.Outlined(f.Name) && r.started[f] == nil {
			r.started[f] = in
		}
	}
}

// hostOf returns the function in whose text an outlined one is written. Any other function is its own host.
func (r regions) hostOf(f *ir.Function) *ir.Function {
	for range len(r.started) { // Damaged input may lead in a circle.
		call := r.started[f]
		if call == nil || call.Block.Function.Subprogram == nil {
			break
		}
		f = call.Block.Function
	}
	return f
}

// Host returns the user's function for one that clang outlined for OpenMP, in either module. It returns any other as it is.
func (all *Sources) Host(f *ir.Subprogram) *ir.Subprogram {
	if !marks.Outlined(f.Symbol()) {
		return f
	}
	return cmp.Or(all.regions.hosts[startOf(f)], f)
}

// sourceAround returns the innermost source loop among l and the loops around it, or nil.
func (all *Sources) sourceAround(l *ir.Loop) *Source {
	for ; l != nil; l = l.Parent {
		if s := all.byLoop[l]; s != nil {
			return s
		}
	}
	return nil
}

// loopAroundRegion returns the source loop in which the region of an outlined function is written, or nil.
func (all *Sources) loopAroundRegion(f *ir.Function) *Source {
	for range len(all.regions.started) {
		call := all.regions.started[f]
		if call == nil {
			break
		}
		if s := all.sourceAround(call.Block.Loop); s != nil {
			return s
		}
		f = call.Block.Function
	}
	return nil
}
