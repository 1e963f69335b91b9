package advice

import (
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/names"
	"loopls/loop"
)

// facts are what a function does by name. They come from its lowered IR, so no macro hides one.
type facts struct {
	loads, stores []access // Of the loop.
	passed        []string // What the loop's calls are given pointers into.
	calls         bool     // The loop calls a function of the program.

	from     map[string][]string // The pointers that the function sets each pointer from.
	compared [][2]string         // The pointers that it compares or subtracts.
	accesses []access            // Its loads and stores, the loop's too.
	floats   floatFacts
	module   *ir.Module
}

// An access is a load or a store.
type access struct {
	text, base string
	typeName   string // As it stands before a name; "" if unknown.
	bits       int
	class      names.Class
	global     bool // It starts from a variable that is not the function's own.
	volatile   bool
	store      bool
	float      bool
	at         loop.Position
}

func (s *site) readFacts(lowered *ir.Module) {
	s.facts = facts{from: map[string][]string{}, module: lowered}
	if s.function == nil {
		return
	}
	first, last := s.file.Position(s.function.Start), s.file.Position(s.function.End)
	end := s.loop.End
	if s.written != nil {
		end = s.file.Position(s.written.End - 1)
	}
	r := factReader{&s.facts, names.New(lowered)}
	for _, f := range lowered.Functions {
		if sub := f.Subprogram; sub != nil && sub.File == first.File && first.Line <= sub.Line && sub.Line <= last.Line {
			r.read(f, s.loop.Position, end)
		}
	}
}

type factReader struct {
	*facts
	names *names.Names
}

func (r factReader) read(f *ir.Function, start, end loop.Position) {
	var locals []string
	for _, binding := range f.Bindings() {
		locals = append(locals, binding.Variable.Field("name"))
	}
	for _, b := range f.Blocks {
		for _, in := range b.Instructions {
			r.readPointers(in)
			inLoop := in.Location != nil && in.Location.Within(start, end)
			r.floats.read(in, r.names, inLoop)
			switch {
			case in.Location != nil && (in.Op == "load" || in.Op == "store"):
				r.readAccess(in, locals, inLoop)
			case inLoop:
				r.readCall(in)
			}
		}
	}
}

func (r factReader) readAccess(in *ir.Instruction, locals []string, inLoop bool) {
	object := r.names.Object(in)
	a := access{
		text: object.Expr.String(), base: r.names.Base(in).String(), typeName: object.TypeName(), bits: r.module.Bits(in.Type()), class: object.Class(),
		global: !slices.Contains(locals, root(object.Expr.String())), volatile: in.Has("volatile") || in.Has("atomic"),
		store: in.Op == "store", float: in.Type() == "float" || in.Type() == "double", at: in.Location.Position,
	}
	if in.Type() == "ptr" {
		a.class = names.Pointer // An extern variable has no debug type.
	}
	switch r.accesses = append(r.accesses, a); {
	case inLoop && a.store:
		r.stores = append(r.stores, a)
	case inLoop:
		r.loads = append(r.loads, a)
	}
}

func (r factReader) readCall(in *ir.Instruction) {
	callee := in.Callee()
	if !in.IsCall() || strings.HasPrefix(callee, "llvm.") && !strings.HasPrefix(callee, "llvm.mem") {
		return
	}
	r.calls = r.calls || callee == "" || r.module.Function(callee) != nil
	for _, argument := range in.Operands() {
		if argument.Type == "ptr" {
			r.passed = append(r.passed, r.origins(in.Block.Function, argument.Value, 0)...)
		}
	}
}

func (r factReader) readPointers(in *ir.Instruction) {
	f := in.Block.Function
	switch {
	case in.Op == "store" && in.Type() == "ptr":
		name := r.names.Object(in).Expr.String()
		r.from[name] = append(r.from[name], r.origins(f, in.Operands()[0].Value, 0)...)
	case in.Op == "icmp", in.Op == "sub":
		sides := in.Operands()
		for _, p := range r.pointers(f, sides[0]) {
			for _, q := range r.pointers(f, sides[len(sides)-1]) {
				r.compared = append(r.compared, [2]string{p, q})
			}
		}
	}
}

// pointers is origins for an operand that is a pointer, or one cast to an integer.
func (r factReader) pointers(f *ir.Function, o ir.Operand) []string {
	if def := f.Def(o.Value); def != nil && (def.Op == "ptrtoint" || def.Type() == "ptr" || def.Op == "getelementptr") {
		return r.origins(f, o.Value, 0)
	}
	return nil
}

// origins names the pointers and arrays that an address is computed from.
func (r factReader) origins(f *ir.Function, value string, depth int) []string {
	const deepest = 8
	def := f.Def(value)
	if def == nil {
		def = names.ConstantAddress(f, value)
	}
	switch {
	case depth > deepest || def == nil && !strings.HasPrefix(value, "@"):
		return nil
	case def == nil || def.Op == "load" || def.Op == "alloca":
		return paths(strings.TrimPrefix(r.names.Value(f, value).String(), "&"))
	case def.Op == "getelementptr":
		return r.origins(f, def.Operands()[0].Value, depth+1)
	}
	var all []string
	for _, o := range def.Operands() {
		if o.Type == "ptr" || def.Op == "phi" || def.IsCast() {
			all = append(all, r.origins(f, o.Value, depth+1)...)
		}
	}
	return all
}

// sources returns a pointer, and all that the function derives it from.
func (f *facts) sources(pointer string) []string {
	found := []string{pointer}
	for i := 0; i < len(found); i++ {
		found = union(found, f.from[found[i]]...)
	}
	return found
}

// related reports whether the function itself points two pointers into one object.
func (f *facts) related(p, q string) bool { return intersects(f.sources(p), f.sources(q)) }

// load returns the loop's read of an object.
func (f *facts) load(path string) (access, bool) {
	i := slices.IndexFunc(f.loads, func(a access) bool { return a.text == path })
	if i < 0 {
		return access{}, false
	}
	return f.loads[i], true
}

// fixed reports whether the loop reads an object, and nothing that it names changes that object or the way to it.
func (f *facts) fixed(path string) bool {
	value, read := f.load(path)
	if !read || value.volatile || value.global && f.calls {
		return false
	}
	variables := namePattern.FindAllString(path, -1)
	for _, pointer := range f.passed {
		if leadsTo(pointer, path) || value.class != names.Pointer && pointer == path || f.related(pointer, value.base) && value.base != path {
			return false
		}
	}
	return !slices.ContainsFunc(f.stores, func(store access) bool {
		switch field := lastField(store.text); {
		case store.text == path || leadsTo(store.text, path) || slices.Contains(variables, store.text):
			return true
		case field != "" && slices.Contains(variables[1:], field):
			return true // The same field, perhaps of the same struct under another name.
		case lastField(path) != "" || store.base == store.text:
			return false
		}
		return value.class != names.Pointer && f.related(store.base, value.base)
	})
}

// leadsTo reports whether path goes through the object part: `s` and `s->img` lead to `s->img->width`.
func leadsTo(part, path string) bool {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(path, "*"), part)
	return ok && part != "" && part != path && (rest == "" || strings.ContainsAny(rest[:1], "-.["))
}

// lastField returns the member that a path ends in, or "".
func lastField(path string) string {
	if field := path[strings.LastIndexAny(path, ">.")+1:]; field != path && isName(field) && path[0] != '*' {
		return field
	}
	return ""
}

// union appends the items that the list lacks.
func union[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

func intersects[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(item T) bool { return slices.Contains(b, item) })
}
