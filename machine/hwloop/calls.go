package hwloop

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"loopls/loop"
)

// A Call is one call in a loop's code.
type Call struct {
	Symbol   string        // "" for a call through a pointer.
	Pointer  loop.Expr     // That pointer, if it has a name.
	IsHelper bool          // The compiler made the call, for an operation that has no instruction.
	Written  loop.Position // Of the expression that it came from, which may lie in an inlined function.
	Shown    loop.Position // The nearest place to that in the loop's own file.
}

// A helper is a family of functions that compilers call for what a machine has no instruction for.
type helper struct {
	symbol  *regexp.Regexp
	what    string
	opcodes []string // Of the IR instructions that need it.
}

// helpers knows libgcc's names, such as __adddf3, and those of Arm's run-time ABI, such as __aeabi_dadd. The first match wins.
var helpers = []helper{
	{complexHelper, "complex arithmetic", nil},
	{regexp.MustCompile(`div`), "a division", []string{"sdiv", "udiv", "fdiv", "srem", "urem"}},
	{regexp.MustCompile(`mod[sdf]|fmod`), "a remainder", []string{"srem", "urem", "frem"}},
	{regexp.MustCompile(`memcpy|memmove`), "a block copy", nil},
	{regexp.MustCompile(`memset|memclr`), "a block fill", nil},
	{regexp.MustCompile(`add[dt]f|_dadd`), "an addition of doubles", []string{"fadd", "call"}},
	{regexp.MustCompile(`sub[dt]f|_dr?sub`), "a subtraction of doubles", []string{"fsub"}},
	{regexp.MustCompile(`mul[dt]f|_dmul`), "a multiplication of doubles", []string{"fmul", "call"}},
	{regexp.MustCompile(`_fadd`), "an addition of floats", []string{"fadd", "call"}},
	{regexp.MustCompile(`_fr?sub`), "a subtraction of floats", []string{"fsub"}},
	{regexp.MustCompile(`_fmul`), "a multiplication of floats", []string{"fmul", "call"}},
	{regexp.MustCompile(`^__aeabi_c?[fd]r?cmp`), "a floating-point comparison", []string{"fcmp"}},
	{regexp.MustCompile(`^__(extend|trunc|fix|float|gnu_|aeabi_u?[a-z]2)`), "a conversion", nil},
	{regexp.MustCompile(``), "an operation with no instruction", []string{"call"}},
}

// Calls names the first call in a loop, a written one before any helper, and lists the others as related.
func (s Source) Calls(calls []Call) loop.Reason {
	reasons := make([]loop.Reason, len(calls))
	for i, call := range calls {
		reasons[i] = s.call(call)
		reasons[i].Position = call.Shown
	}
	rank := func(r loop.Reason) int {
		return slices.Index([]bool{r.Line > 0 && r.Code == loop.Call, r.Line > 0, true}, true)
	}
	slices.SortStableFunc(reasons, func(a, b loop.Reason) int { return cmp.Or(rank(a)-rank(b), a.Compare(b.Position)) })
	first := reasons[0]
	for _, other := range reasons[1:] {
		if other.Position != first.Position {
			first.Related = WithRelated(first.Related, other.Position, "also: "+other.Message)
		}
	}
	return first
}

func (s Source) call(c Call) loop.Reason {
	if c.Symbol == "" {
		message := Quoted("calls through the pointer ", c.Pointer, "calls through a pointer")
		return loop.Reason{Code: loop.Call, Message: message, Subjects: Known(c.Pointer)}
	}
	written := s.writtenCallee(c.Written)
	// The front end calls helpers too, as for a product of complex numbers.
	if byFrontEnd := complexHelper.MatchString(c.Symbol) && written != c.Symbol; !c.IsHelper && !byFrontEnd {
		return callOf(loop.Name(demangle.Filter(c.Symbol, demangle.NoParams)))
	}
	if written != "" && (strings.Contains(c.Symbol, written) || written == "memset" && strings.Contains(c.Symbol, "memclr")) {
		return callOf(loop.Name(written))
	}
	h := helpers[slices.IndexFunc(helpers, func(h helper) bool { return h.symbol.MatchString(c.Symbol) })]
	var expression loop.Expr
	if len(h.opcodes) > 0 && s.Names != nil {
		expression = s.Names.At(c.Written, h.opcodes...)
	}
	routine := loop.Name(c.Symbol)
	message := Quoted("", expression, h.what) + Quoted(" calls ", routine, "")
	return loop.Reason{Code: loop.HelperCall, Message: message, Subjects: Known(routine, expression)}
}

func callOf(function loop.Expr) loop.Reason {
	return loop.Reason{Code: loop.Call, Message: Quoted("calls ", function, ""), Subjects: Known(function)}
}

var (
	complexHelper = regexp.MustCompile(`^__(mul|div)[sdt]c3$`)
	callText      = regexp.MustCompile(`^(?:__builtin_|std::)?(\w+) ?\(`)
)

// writtenCallee returns the function that the source calls at this place. clang turns some, such as
// memcpy and sinf, into intrinsics, and the backend turns those back into calls.
func (s Source) writtenCallee(at loop.Position) string {
	if at.Line > 0 {
		if m := callText.FindStringSubmatch(s.ExpressionAt(at)); m != nil {
			return m[1]
		}
	}
	return ""
}
