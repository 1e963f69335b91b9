package polly

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loopmeta"
)

// A nest is an outermost loop that Polly generated.
type nest struct {
	top      *ir.Loop
	entry    *ir.Block // Where it starts in the user's function: its header, or the call that starts its threads.
	parallel bool
}

// nestsOf returns the nests of f in the order that they run.
func nestsOf(f *ir.Function) (nests []nest) {
	graph := make(ir.Graph, len(f.Blocks))
	for i, b := range f.Blocks {
		for _, next := range b.Succs {
			graph[i] = append(graph[i], next.Index)
		}
	}
	for _, i := range slices.Backward(graph.Postorder()) {
		b := f.Blocks[i]
		if l := b.Loop; l != nil && l.Header == b && generated(l) && (l.Parent == nil || !generated(l.Parent)) {
			nests = append(nests, nest{top: l, entry: b})
		}
		for _, worker := range threadFunctions(b) {
			for _, l := range worker.Loops {
				if l.Parent == nil && !slices.ContainsFunc(nests, func(n nest) bool { return n.top == l }) {
					nests = append(nests, nest{top: l, entry: b, parallel: true})
				}
			}
		}
	}
	return nests
}

// threadFunctions returns the functions that b hands to the OpenMP runtime for Polly.
func threadFunctions(b *ir.Block) (found []*ir.Function) {
	for _, in := range b.Instructions {
		if !in.IsCall() || !strings.Contains(in.Args, marks.PollyThreadFunction) {
			continue
		}
		for _, operand := range in.Operands() {
			if name, ok := strings.CutPrefix(operand.Value, "@"); ok && strings.Contains(name, marks.PollyThreadFunction) {
				if worker := b.Function.Module.Function(ir.Unquote(name)); worker != nil {
					found = append(found, worker)
				}
			}
		}
	}
	return found
}

func placed(in *ir.Instruction) bool { return in.Location != nil && in.Location.Line > 0 }

// generated tells Polly's loops from the user's: none of their branches, loads or stores has a position.
func generated(l *ir.Loop) bool {
	for in := range l.Instructions() {
		if placed(in) && (in.Op == "br" || in.Op == "load" || in.Op == "store") {
			return false
		}
	}
	return true
}

// replaces reports whether Polly's run-time check chooses between the nest and the original loop l.
func (n nest) replaces(l *ir.Loop) bool {
	check := l.Header
	for check != nil && !check.Dominates(n.entry) {
		check = check.Dominator()
	}
	return check != nil && check != n.entry && !placed(check.Terminator()) && !reaches(n.entry, l.Header, check) && !reaches(l.Header, n.entry, check)
}

func reaches(from, to, avoiding *ir.Block) bool {
	seen := map[*ir.Block]bool{avoiding: true}
	for pending := []*ir.Block{from}; len(pending) > 0; pending = pending[1:] {
		if b := pending[0]; !seen[b] {
			seen[b] = true
			pending = append(pending, b.Succs...)
		}
	}
	return seen[to]
}

func innermost(l *ir.Loop) (leaves []*ir.Loop) {
	if len(l.Children) == 0 {
		return []*ir.Loop{l}
	}
	for _, child := range l.Children {
		leaves = append(leaves, innermost(child)...)
	}
	return leaves
}

// mainOf returns the loop among bodies whose leftover iterations l runs, or nil if it is no remainder.
func mainOf(l *ir.Loop, bodies []*ir.Loop) *ir.Loop {
	marked := loopmeta.WasVectorized(l)
	name := l.Header.Name
	prologue := marks.UnrollPrologue.On(name)
	if loopmeta.ShapeOf(l) == loopmeta.VectorBody || !marked && !prologue && !marks.UnrollEpilogue.On(name) {
		return nil
	}
	// The nearest candidate, walking against the flow, or with it from a prologue of scalar code.
	seen := map[*ir.Block]bool{}
	for pending := []*ir.Block{l.Header}; len(pending) > 0; pending = pending[1:] {
		b := pending[0]
		if seen[b] || l.Parent != nil && !l.Parent.Contains(b) {
			continue
		}
		seen[b] = true
		if b.Loop != l && slices.Contains(bodies, b.Loop) && b.Loop.Parent == l.Parent && (!marked || loopmeta.ShapeOf(b.Loop) == loopmeta.VectorBody) {
			if !marks.UnrollRemainder(b.Loop.Header.Name) {
				return b.Loop
			}
		}
		if prologue && !marked {
			pending = append(pending, b.Succs...)
		} else {
			pending = append(pending, b.Preds...)
		}
	}
	return nil
}

func hasVectorCode(l *ir.Loop) bool {
	for in := range l.Instructions() {
		if _, ok := ir.Vector(in.Type()); ok && (in.Op == "store" || in.Op == "phi" || strings.HasPrefix(in.Callee(), "llvm.masked.")) {
			return true
		}
	}
	return false
}

// An access is a read or a write of the array that a parameter or a variable names.
type access struct{ op, array string }

// accesses is all that a generated loop still shares with its source.
func accesses(l *ir.Loop) map[access]bool {
	found := map[access]bool{}
	for in := range l.Instructions() {
		if in.Op != "load" && in.Op != "store" {
			continue
		}
		operands := in.Operands()
		address := operands[len(operands)-1].Value
		if def := l.Function().Def(address); def == nil || def.Op != "alloca" { // Not a scalar of unoptimized code.
			found[access{in.Op, arrayAt(l.Function(), address)}] = true
		}
	}
	return found
}

func arrayAt(f *ir.Function, address string) string {
	const mostSteps = 64 // A phi may lead in a circle.
	for steps := 0; steps < mostSteps && !marks.PollyThreadArgument.Starts(address); steps++ {
		def := f.Def(address)
		if def == nil || def.Op != "getelementptr" && def.Op != "load" && def.Op != "phi" {
			break
		}
		address = def.Operands()[0].Value
	}
	return strings.TrimSuffix(strings.Replace(address, string(marks.PollyThreadArgument), "%", 1), ".addr")
}

// likeness counts the accesses that two loops share, less those that they do not. A shared one counts twice
// as much, since Polly adds and removes some.
func likeness(a, b map[access]bool) int {
	shared := 0
	for key := range a {
		if b[key] {
			shared++
		}
	}
	return 4*shared - len(a) - len(b)
}
