package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/internal/lists"
	"loopls/llvm/facts"
	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/llvm/names"
	"loopls/loop"
)

// lowered is what the loop's function does, in the source's names, which is how causes and edits speak of it.
// It comes from the lowered IR, so no macro hides anything. It covers all instances of a template.
type lowered struct {
	module *ir.Module

	accesses      []access     // Of the whole function.
	callSites     []callSite   // Of the whole function, but for intrinsics.
	loads, stores []access     // Of the loop, with the first clause of a `for`.
	comparisons   []comparison // Of the loop.

	passed  exprSet         // What the loop's calls are given pointers into.
	calls   bool            // The loop calls a function of the program.
	effects []loop.Position // The loop's calls that may write to memory.
	// usesThreadLocal says that the loop reaches a variable of which each thread has its own.
	usesThreadLocal bool

	selfPointing exprSet // The parameters whose objects may hold pointers into themselves.

	pointers pointerFacts
	floats   floatFacts
}

// A callSite is a call of a symbol, which is "" for a call through a pointer.
type callSite struct {
	at     loop.Position
	callee string
}

// An access is a load or a store.
type access struct {
	object loop.Expr // Unknown if it has no spelling.
	base   loop.Expr // The pointer or array that it goes through. For a plain variable, that variable.
	at     loop.Position

	typeName string // As it stands before a name; "" if unknown.
	bits     int
	class    names.Class

	global bool // It starts from a variable that is not the function's own.
	// byReference is set for a variable that the function has only the address of, as a region has of a shared one.
	byReference bool
	escapes     bool // It is a local of the function, whose address goes elsewhere.
	volatile    bool
	store       bool
	float       bool
}

// indirect reports whether the access goes through a pointer or into an array.
func (a access) indirect() bool { return !a.base.Equal(a.object) }

func (a access) isInteger() bool { return a.class == names.Signed || a.class == names.Unsigned }

func readLowered(place *edit.Place, module *ir.Module) lowered {
	code := lowered{module: module}
	if place.Func == nil || module == nil {
		return code
	}
	first, last := place.File.Position(place.Func.Start), place.File.Position(place.Func.End)
	end := place.Loop.End
	if place.Stmt != nil {
		end = place.File.Position(place.Stmt.Span().End - 1)
	} else if call := libraryCall(place); call != nil {
		end = place.File.Position(call.Span().End - 1)
	}
	known := facts.New(module)
	for _, f := range module.Functions {
		sub := f.Subprogram
		if sub == nil || sub.File != first.File || onlyEntersRegion(f) {
			continue
		}
		// The function of an OpenMP task has no line but that of its body.
		if line := cmp.Or(sub.Line, sub.Node.IntField("scopeLine")); first.Line <= line && line <= last.Line {
			code.read(reader{known.Function(f), known.Names}, place.Loop.Position, end)
		}
	}
	return code
}

// onlyEntersRegion reports the function that hands an OpenMP region its variables. Its call has the place of the loop.
func onlyEntersRegion(f *ir.Function) bool {
	return marks.Outlined(f.Name) && slices.ContainsFunc(f.Blocks[0].Instructions, func(in *ir.Instruction) bool {
		return marks.RegionUnderDebugging(in.Callee())
	})
}

// combinesReduction reports clang's code that joins the threads' results. It compares a variable with its namesake.
func combinesReduction(in *ir.Instruction) bool {
	if in.Op != "fcmp" {
		return false
	}
	for b := in.Block; b != nil; b = b.Dominator() {
		if marks.OpenMPCombine.Starts(b.Name) {
			return true
		}
	}
	name := in.Block.Function.Name
	return marks.Outlined(name) && !marks.Region(name)
}

// A reader answers questions about one lowered function in the source's names.
type reader struct {
	*facts.Function
	names *names.Names
}

func (r reader) spell(value string) loop.Expr { return r.names.Value(r.Function.Function, value) }

// origins names the pointers and arrays that an address is computed from.
func (r reader) origins(pointer string) []loop.Expr {
	var found []loop.Expr
	for _, origin := range r.Origins(pointer) {
		if call := r.Def(origin); call != nil && call.IsCall() {
			// A function such as strchr, or a container's accessor, returns a pointer into its argument.
			found = append(found, r.pointedInto(call)...)
		} else {
			found = append(found, paths(r.spell(origin))...)
		}
	}
	return found
}

// pointedInto names what a call's arguments point into.
func (r reader) pointedInto(call *ir.Instruction) []loop.Expr {
	var found []loop.Expr
	for _, argument := range call.Operands() {
		if argument.Type == "ptr" {
			found = append(found, r.origins(argument.Value)...)
		}
	}
	return found
}

func (c *lowered) read(r reader, start, end loop.Position) {
	locals := r.locals()
	for _, b := range r.Bindings() {
		if b.Variable.IntField("arg") > 0 && mayPointIntoItself(b.Variable) {
			c.selfPointing = c.selfPointing.with(loop.Name(b.Variable.Field("name")))
		}
	}
	for _, block := range r.Blocks {
		for _, in := range block.Instructions {
			inLoop := in.Location != nil && in.Location.Within(start, end)
			c.pointers.read(r, in)
			c.usesThreadLocal = c.usesThreadLocal || inLoop && r.ReachesThreadLocal(in)
			if in.Location != nil && in.IsCall() && !strings.HasPrefix(in.Callee(), "llvm.") {
				c.callSites = append(c.callSites, callSite{in.Location.Position, in.Callee()})
			}
			if !combinesReduction(in) {
				c.floats.read(r, in, inLoop)
			}
			switch {
			case marks.OpenMPVariables.Starts(in.Pointer()):
			case in.Location != nil && (in.Op == "load" || in.Op == "store"):
				c.readAccess(r, in, locals, inLoop)
			case inLoop && in.Op == "icmp":
				c.comparisons = append(c.comparisons, r.comparisonsIn(in)...)
			case inLoop && in.IsCall():
				c.readCall(r, in)
			}
		}
	}
}

// locals returns the names of the function's variables.
func (r reader) locals() []string {
	return lists.Map(r.Bindings(), func(b ir.Binding) string { return b.Variable.Field("name") })
}

func (r reader) access(in *ir.Instruction, locals []string) access {
	object := r.names.Object(in)
	a := access{
		object: object.Expr, base: r.names.Base(in), at: in.Location.Position,
		typeName: object.TypeName(), bits: r.Module.Bits(in.Type()), class: object.Class(),
		global: !slices.Contains(locals, root(object.Expr)), volatile: in.Has("volatile") || in.Has("atomic"),
		store: in.Op == "store", float: in.Type() == "float" || in.Type() == "double",
	}
	a.byReference = a.object.Op == loop.OpName && !a.global && !r.IsSlot(in.Pointer())
	a.escapes = r.escapes(in)
	if in.Type() == "ptr" {
		a.class = names.Pointer // An extern variable has no debug type.
	}
	return a
}

func (c *lowered) readAccess(r reader, in *ir.Instruction, locals []string, inLoop bool) {
	a := r.access(in, locals)
	switch c.accesses = append(c.accesses, a); {
	case inLoop && a.store:
		c.stores = append(c.stores, a)
	case inLoop:
		c.loads = append(c.loads, a)
	}
}

func (c *lowered) readCall(r reader, in *ir.Instruction) {
	callee := in.Callee()
	if strings.HasPrefix(callee, "llvm.") && !strings.HasPrefix(callee, "llvm.mem") {
		return
	}
	c.calls = c.calls || callee == "" || c.module.Function(callee) != nil
	c.passed = c.passed.with(r.pointedInto(in)...)
	if r.MayWrite(in) {
		c.effects = append(c.effects, in.Location.Position)
	}
}

// inLoop returns the loop's stores, then its loads.
func (c *lowered) inLoop() []access { return slices.Concat(c.stores, c.loads) }

// load returns the loop's first read of an object.
func (c *lowered) load(object loop.Expr) (access, bool) {
	reads := accessesOf(c.loads, object)
	if len(reads) == 0 {
		return access{}, false
	}
	return reads[0], true
}

func accessesOf(accesses []access, object loop.Expr) []access {
	return lists.Filter(accesses, func(a access) bool { return object.Known() && a.object.Equal(object) })
}

// arrays returns the pointers and arrays that the loop reaches memory through.
func (c *lowered) arrays() exprSet {
	var bases exprSet
	for _, a := range lists.Filter(c.inLoop(), access.indirect) {
		bases = bases.with(a.base)
	}
	return bases
}

// unchanged reports whether the loop reads an object, and nothing that it names changes that object or the way to it.
// Whether a store through an unrelated pointer does is for the user to promise.
func (c *lowered) unchanged(path loop.Expr) bool {
	value, read := c.load(path)
	if !read || value.volatile || value.global && c.calls {
		return false
	}
	for _, pointer := range c.passed {
		itself := pointer.Equal(path) && value.class != names.Pointer
		if itself || leadsTo(pointer, path) || value.indirect() && c.pointers.related(pointer, value.base) {
			return false
		}
	}
	used := namesIn(path)
	return !slices.ContainsFunc(c.stores, func(store access) bool {
		switch target := store.object; {
		case exprSet(steps(path)).has(target), target.Op == loop.OpName && slices.Contains(used, target.Text):
			return true
		case isField(target) && slices.Contains(used[1:], target.Text):
			return true // The same field, perhaps of the same struct under another name.
		case isField(path) || !store.indirect():
			return false
		}
		return value.class != names.Pointer && c.pointers.related(store.base, value.base)
	})
}
