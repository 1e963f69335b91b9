package hexagon

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A helper is a family of functions that the backend calls for what Hexagon has no instruction for.
type helper struct {
	symbol  *regexp.Regexp
	what    string
	opcodes []string // Of the IR instructions that need it.
}

var helpers = []helper{
	{complexHelper, "complex arithmetic", nil},
	{regexp.MustCompile(`div`), "a division", []string{"sdiv", "udiv", "fdiv", "srem", "urem"}},
	{regexp.MustCompile(`mod[sdf]|fmod`), "a remainder", []string{"srem", "urem", "frem"}},
	{regexp.MustCompile(`memcpy|memmove`), "a block copy", nil},
	{regexp.MustCompile(`memset`), "a block fill", nil},
	{regexp.MustCompile(`add[dt]f`), "an addition of doubles", []string{"fadd", "call"}},
	{regexp.MustCompile(`sub[dt]f`), "a subtraction of doubles", []string{"fsub"}},
	{regexp.MustCompile(`mul[dt]f`), "a multiplication of doubles", []string{"fmul", "call"}},
	{regexp.MustCompile(`^__(extend|trunc|fix|float|gnu_)`), "a conversion", nil},
	{regexp.MustCompile(``), "an operation with no instruction", []string{"call"}},
}

// calls names the first call in a loop, a written one before any helper, and lists the others as related.
func (e explainer) calls(instructions []*instruction) loop.Reason {
	reasons := make([]loop.Reason, len(instructions))
	for i, in := range instructions {
		reasons[i] = e.call(in)
		reasons[i].Position = e.place(in.location, e.file)
	}
	rank := func(r loop.Reason) int {
		return slices.Index([]bool{r.Line > 0 && r.Code == loop.Call, r.Line > 0, true}, true)
	}
	slices.SortStableFunc(reasons, func(a, b loop.Reason) int { return cmp.Or(rank(a)-rank(b), a.Compare(b.Position)) })
	first := reasons[0]
	for _, other := range reasons[1:] {
		if other.Position != first.Position {
			first.Related = withRelated(first.Related, other.Position, "also: "+other.Message)
		}
	}
	return first
}

func (e explainer) call(in *instruction) loop.Reason {
	// Long calls and position-independent code put flags before the symbol.
	target := in.operand(0).text
	at := strings.IndexAny(target, "@&")
	if at < 0 {
		var pointer loop.Expr
		for _, call := range e.origins(in) {
			if call.IsCall() && call.Callee() == "" {
				pointer = e.spell(call.CalledValue())
			}
		}
		return loop.Reason{Code: loop.Call, Message: quoted("calls through the pointer ", pointer, "calls through a pointer"), Subjects: known(pointer)}
	}
	symbol := ir.Unquote(target[at+1:])
	if target[at] == '@' && !e.madeByCompiler(in, symbol) {
		return callOf(loop.Name(demangle.Filter(symbol, demangle.NoParams)))
	}
	if written := e.writtenCallee(in); written != "" && strings.Contains(symbol, written) {
		return callOf(loop.Name(written))
	}
	h := helpers[slices.IndexFunc(helpers, func(h helper) bool { return h.symbol.MatchString(symbol) })]
	var expression loop.Expr
	if len(h.opcodes) > 0 {
		expression = e.names.At(e.innermost(in), h.opcodes...)
	}
	routine := loop.Name(symbol)
	return loop.Reason{
		Code: loop.HelperCall, Message: quoted("", expression, h.what) + quoted(" calls ", routine, ""), Subjects: known(routine, expression),
	}
}

func callOf(function loop.Expr) loop.Reason {
	return loop.Reason{Code: loop.Call, Message: quoted("calls ", function, ""), Subjects: known(function)}
}

// madeByCompiler tells the helpers that the front end calls, as for a product of complex numbers.
func (e explainer) madeByCompiler(in *instruction, symbol string) bool {
	return complexHelper.MatchString(symbol) && e.writtenCallee(in) != symbol
}

var (
	complexHelper = regexp.MustCompile(`^__(mul|div)[sdt]c3$`)
	callText      = regexp.MustCompile(`^(?:__builtin_|std::)?(\w+) ?\(`)
)

// writtenCallee returns the function that the source calls at this place. clang turns some, such as
// memcpy and sinf, into intrinsics, and the backend turns those back into calls.
func (e explainer) writtenCallee(in *instruction) string {
	if at := e.innermost(in); at.Line > 0 {
		if m := callText.FindStringSubmatch(e.build.ExpressionAt(at)); m != nil {
			return m[1]
		}
	}
	return ""
}
