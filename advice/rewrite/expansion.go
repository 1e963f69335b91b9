package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// An expansion keeps scalars in array elements, so that each iteration has its own.
//
//	float sum = 0;   →   sum[i - first] = 0;
type expansion struct {
	flow     *flow
	elements map[*ast.Var]string

	arrays       []string // The names of the local arrays among them.
	declarations []edit.Code
}

func newExpansion(f *flow) *expansion { return &expansion{flow: f, elements: map[*ast.Var]string{}} }

// scalarType spells the type of a number that the loop assigns, for an array or a copy of it.
// It reports false for any other variable, and if the loop uses it where other text cannot take its place.
func (f *flow) scalarType(v *variable) (typeText string, ok bool) {
	s, stores := f.site, f.assignments(v)
	if v.declaration == nil || v.declaration.Derived || len(stores) == 0 || !stores[0].float && !stores[0].isInteger() {
		return "", false
	}
	for _, use := range v.declaration.Uses {
		if ast.Within(use, f.stmt) && (ast.Enclosing[*ast.Type](use) != nil || s.isPastedOrCaptured(use)) {
			return "", false
		}
	}
	d, _ := v.declaration.Parent().(*ast.Decl)
	if s.Func.Hides(f.stmt, v.name) || ast.Within(v.declaration, f.stmt) && (d == nil || !s.hasPlainInitializer(v.declaration)) {
		return "", false
	}
	if d != nil && d.Type != nil && !strings.Contains(s.Source(d.Type), "auto") {
		return s.File.Code(d.Type.Span()), true
	}
	return strings.TrimSpace(stores[0].typeName), stores[0].typeName != "" && !s.Func.Template
}

// isPastedOrCaptured reports a macro's argument that may not survive as an element: the macro
// might make a string of it, or declare a name that the element's subscript uses.
func (s *Site) isPastedOrCaptured(use *ast.Ident) bool {
	for call := ast.Enclosing[*ast.Call](use); call != nil; call = ast.Enclosing[*ast.Call](call) {
		callee, _ := call.Func.(*ast.Ident)
		declares := func(a access) bool {
			return a.store && a.object.Op == loop.OpName && !ast.Any(call, func(name *ast.Ident) bool { return name.Name == a.object.Text })
		}
		if callee != nil && callee.Macro && (s.callsIn(callee) || slices.ContainsFunc(s.accessesIn(callee), declares)) {
			return true
		}
	}
	return false
}

// hasPlainInitializer reports `x`, `x = value` and `x{value}`.
func (s *Site) hasPlainInitializer(v *ast.Var) bool {
	if v.Value == nil {
		return v.Span() == v.NameSpan
	}
	between := s.File.Code(frontend.Span{Start: v.NameSpan.End, End: v.Value.Span().Start})
	_, isList := v.Value.(*ast.Other)
	return isList && len(v.Value.Children()) <= 1 && s.Source(v.Value)[0] == '{' || !isList && strings.TrimSpace(between) == "="
}

// declareArray adds an array for the values of a variable in a block, and returns its element.
func (e *expansion) declareArray(name, typeText string, b blocks) string {
	e.arrays, e.declarations = append(e.arrays, name), append(e.declarations, b.declare(typeText, name))
	return b.element(name)
}

// arrayBeside names an array for the values of a variable that stays.
func (e *expansion) arrayBeside(v *variable) string {
	if v.name != strings.ToLower(v.name) {
		return e.flow.site.unusedName(e.arrays, v.name+"Block")
	}
	return e.flow.site.unusedName(e.arrays, strings.TrimSuffix(v.name, "_")+"_block")
}

// expand keeps a variable in an array for a block. The array takes its name, if that is free.
func (e *expansion) expand(v *variable, b blocks) bool {
	typeText, ok := e.flow.scalarType(v)
	if !ok {
		return false
	}
	name := v.name
	if !ast.Within(v.declaration, e.flow.stmt) {
		name = e.arrayBeside(v)
	}
	e.elements[v.declaration] = e.declareArray(name, typeText, b)
	return true
}

// edits put the elements in the place of the variables. A declaration of one becomes an assignment.
// The variables in moved lose their declarations too, which have no initializers.
func (e *expansion) edits(moved ...*ast.Var) []edit.Edit {
	var uses []edit.Edit
	for v, element := range e.elements {
		uses = append(uses, edit.SubstituteAll(e.flow.stmt, v, element, loop.OpIndex)...)
	}
	s, edits := e.flow.site, slices.Clone(uses)
	for d := range ast.All[*ast.Decl](e.flow.stmt) {
		if !slices.ContainsFunc(d.Vars, func(v *ast.Var) bool { return e.elements[v] != "" || slices.Contains(moved, v) }) {
			continue
		}
		var lines []string
		for _, v := range d.Vars {
			switch element := e.elements[v]; {
			case element != "" && v.Value != nil:
				lines = append(lines, element+" = "+s.initialValue(v, uses)+";")
			case element == "" && !slices.Contains(moved, v):
				lines = append(lines, string(s.declarationAlone(v, uses...)))
			}
		}
		if len(lines) == 0 {
			edits = append(edits, s.Omit(d))
		} else {
			edits = append(edits, edit.Replace(d.Span(), strings.Join(lines, "\n")))
		}
	}
	return edits
}

func (s *Site) initialValue(v *ast.Var, edits []edit.Edit) string {
	value := v.Value
	if _, isList := value.(*ast.Other); isList {
		if len(value.Children()) == 0 {
			return "0"
		}
		value = value.Children()[0]
	}
	return s.Edited(value.Span(), edits...)
}

// declarationAlone returns `int b = 1;` for the b of `int a, b = 1;`.
func (s *Site) declarationAlone(v *ast.Var, edits ...edit.Edit) edit.Code {
	d := v.Parent().(*ast.Decl)
	specifiers := s.File.Source(frontend.Span{Start: d.Span().Start, End: d.Vars[0].Span().Start})
	return edit.Code(specifiers + s.Edited(v.Span(), edits...) + ";")
}

// leftovers remove the declarations before the loop that nothing uses any more, since the compiler would warn of them.
func (e *expansion) leftovers() []edit.Edit {
	s := e.flow.site
	isUnused := func(v *ast.Var) bool {
		onlyInLoop := lists.All(v.Uses, func(use *ast.Ident) bool { return ast.Within(use, e.flow.stmt) })
		return e.elements[v] != "" && !ast.Within(v, e.flow.stmt) && onlyInLoop && ast.IsPure(v) && !s.Func.Hides(s.Func.Block, v.Name)
	}
	var edits []edit.Edit
	for d := range ast.All[*ast.Decl](s.Func.Block) {
		_, inBlock := d.Parent().(*ast.Block)
		if !inBlock || !slices.ContainsFunc(d.Vars, isUnused) || s.HoldsDirective(d) {
			continue
		}
		kept := lists.Filter(d.Vars, func(v *ast.Var) bool { return !isUnused(v) })
		if len(kept) == 0 {
			edits = append(edits, s.RemoveStatement(d))
			continue
		}
		declarators := frontend.Span{Start: d.Vars[0].Span().Start, End: d.Vars[len(d.Vars)-1].Span().End}
		edits = append(edits, edit.Replace(declarators, strings.Join(lists.Map(kept, func(v *ast.Var) string { return s.Source(v) }), ", ")))
	}
	return edits
}
