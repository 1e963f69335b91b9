package rewrite

import (
	"bytes"
	"slices"
	"strings"

	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
)

// This file finds where the source itself lets two pointers meet. There, a promise that they are apart would be false.

// A pair is two pointers.
type pair = [2]loop.Expr

// pointerFacts hold what a function does with its pointers, anywhere in its body.
type pointerFacts struct {
	assigned []pair // A pointer, and one that it is set from.
	compared []pair // They are compared or subtracted.
}

func (p *pointerFacts) read(r reader, in *ir.Instruction) {
	origins := func(o ir.Operand) []loop.Expr {
		def := r.Def(o.Value)
		if def == nil || def.Op != "ptrtoint" && def.Op != "getelementptr" && def.Type() != "ptr" {
			return nil
		}
		return r.origins(o.Value)
	}
	switch {
	case in.Op == "store" && in.Type() == "ptr":
		for _, origin := range r.origins(in.Operand(0).Value) {
			p.assigned = append(p.assigned, pair{r.names.Object(in).Expr, origin})
		}
	case in.Op == "icmp", in.Op == "sub":
		for _, left := range origins(in.Operand(0)) {
			for _, right := range origins(in.Operand(1)) {
				p.compared = append(p.compared, pair{left, right})
			}
		}
	}
}

// sources returns a pointer, and all that the function derives it from.
func (p *pointerFacts) sources(pointer loop.Expr) exprSet {
	found := exprSet{pointer}
	for i := 0; i < len(found); i++ {
		for _, assignment := range p.assigned {
			if assignment[0].Equal(found[i]) {
				found = found.with(assignment[1])
			}
		}
	}
	return found
}

// derives reports whether a pointer is source, or is derived from it.
func (p *pointerFacts) derives(pointer, source loop.Expr) bool { return p.sources(pointer).has(source) }

// related reports whether the function itself points two pointers into one object.
func (p *pointerFacts) related(a, b loop.Expr) bool { return p.sources(a).meets(p.sources(b)) }

func (c *lowered) anyThrough(accesses []access, pointer loop.Expr) bool {
	return slices.ContainsFunc(accesses, func(a access) bool { return a.indirect() && c.pointers.derives(a.base, pointer) })
}

// writesThrough reports whether the loop writes to what a pointer points into.
func (c *lowered) writesThrough(pointer loop.Expr) bool { return c.anyThrough(c.stores, pointer) }

// isBuffer reports whether the function reads or writes what a pointer points into.
func (c *lowered) isBuffer(pointer loop.Expr) bool { return c.anyThrough(c.accesses, pointer) }

// conflicts pairs each pointer that the loop writes through with each other one.
func (c *lowered) conflicts(pointers []loop.Expr) []pair {
	var pairs []pair
	for i, p := range pointers {
		for _, q := range pointers[i+1:] {
			if !p.Equal(q) && (len(pointers) == 2 || c.writesThrough(p) || c.writesThrough(q)) {
				pairs = append(pairs, pair{p, q})
			}
		}
	}
	return pairs
}

// pointerParameters returns the function's pointers and references, with an unknown name for each other parameter.
// It sees through a typedef, if the function uses the parameter as a pointer.
func (s *Site) pointerParameters() []loop.Expr {
	pointers := make([]loop.Expr, len(s.Func.Parameters))
	for i, p := range s.Func.Parameters {
		if name := loop.Name(p.Name); name.Known() && (p.Pointer || p.Reference || s.code.isBuffer(name)) {
			pointers[i] = name
		}
	}
	return pointers
}

// aliasedByCallers returns the parameters for which a call in the file passes one object twice, or a global that the loop uses.
func (s *Site) aliasedByCallers() exprSet {
	var globals, aliased exprSet
	for _, a := range s.code.inLoop() {
		if a.global {
			globals = globals.with(a.base)
		}
	}
	parameters := s.pointerParameters()
	calls, complete := s.callsInFile()
	if !complete {
		return lists.Filter(parameters, loop.Expr.Known)
	}
	for _, call := range calls {
		objects := make([]loop.Expr, min(len(call.Args), len(parameters)))
		for i := range objects {
			if parameters[i].Known() {
				objects[i] = objectOf(call.Args[i])
			}
		}
		for i, object := range objects {
			if object.Known() && (globals.has(object) || len(lists.Filter(objects, object.Equal)) > 1) {
				aliased = aliased.with(parameters[i])
			}
		}
	}
	return aliased
}

// callsInFile returns the calls of any function with the name of the loop's, in every branch of an #if.
// It reports false if a syntax error may hide one.
func (s *Site) callsInFile() (calls []*ast.Call, complete bool) {
	unqualified := func(name string) string { return name[strings.LastIndex(name, ":")+1:] }
	name := unqualified(s.Func.Name)
	for _, caller := range s.File.Functions {
		if !bytes.Contains(s.File.Text[caller.Body.Start:caller.Body.End], []byte(name)) {
			continue // It need not be parsed.
		}
		for n := range ast.All[ast.Node](s.File.FuncAt(caller.Start).Block) {
			ident, isIdent := n.(*ast.Ident)
			method, isMethod := n.(*ast.Member)
			if named := isIdent && unqualified(ident.Name) == name || isMethod && method.Name == name; !named {
				continue
			}
			if call, ok := ast.User(n).(*ast.Call); ok && ast.Within(n, call.Func) {
				calls = append(calls, call)
			} else if n.Parent().Broken() {
				return nil, false
			}
		}
	}
	return calls, true
}

// objectOf returns what an argument points into: `s->row` for `(char *)&s->row[4]`. It is unknown for a literal.
func objectOf(argument ast.Node) loop.Expr {
	for name := range ast.All[*ast.Ident](argument) {
		if cast := ast.Enclosing[*ast.Cast](name); ast.Enclosing[*ast.Type](name) != nil || cast != nil && !ast.Within(name, cast.X) {
			continue
		}
		var object ast.Node = name
		for {
			member, ok := ast.User(object).(*ast.Member)
			if !ok {
				return ast.Expr(object)
			}
			object = member
		}
	}
	return loop.Expr{}
}
