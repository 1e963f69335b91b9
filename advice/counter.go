package advice

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/names"
)

const intBits = 32

var declaresSizeT = regexp.MustCompile(`\bsize_t\b|<(stddef|stdlib|stdio|string)\.h>`)

// counter returns the variable that the loop's header advances, or "".
func (s *site) counter() string {
	if s.written == nil {
		return ""
	}
	return root(s.file.Code(s.written.Step))
}

// widen gives a counter that may wrap around a type in which it cannot.
func (s *site) widen(counter string) (plan, bool) {
	value, _ := s.facts.load(counter)
	promise := quote(counter) + " must not be meant to wrap around"
	switch {
	case value.class != names.Signed && value.class != names.Unsigned || value.bits > intBits,
		value.bits == intBits && (s.command.Hexagon() || value.class == names.Signed && !s.hasFlag("-fwrapv", "-fno-strict-overflow")):
		return nil, false
	case s.written == nil || strings.Contains(s.file.Code(s.written.Step), "-"):
		return nil, false // One that counts down often ends by wrapping around.
	case value.bits < intBits:
		// C promotes it to int wherever it is read, so no expression changes. C++ may pick another overload.
		return s.retype(counter, "int", promise, s.command.CXX)
	}
	wide := "long long"
	if value.class == names.Unsigned {
		wide = "unsigned long long"
		if declaresSizeT.Match(s.file.Text[:s.start]) {
			wide = "size_t"
		}
	}
	return s.retype(counter, wide, "neither "+quote(counter)+" nor a subscript made from it may be meant to wrap around", true)
}

// narrow gives a 64-bit counter, and the bound that it is compared with, the size of Hexagon's loop registers.
func (s *site) narrow(counter string) (plan, bool) {
	value, _ := s.facts.load(counter)
	narrow := map[names.Class]string{names.Signed: "int", names.Unsigned: "unsigned"}[value.class]
	if narrow == "" || value.bits <= intBits {
		return nil, false
	}
	p, ok := s.retype(counter, narrow, quote(counter)+" and its bound must fit in "+quote(narrow), true)
	if !ok {
		return nil, false
	}
	test := tokens(s.file.Lex(s.written.Condition))
	bound := test[min(len(test), 2):]
	if bound.at(0) == "=" {
		bound = bound[1:]
	}
	if test.at(0) != counter || !test.isOneOf(1, "<>!") || len(bound) == 0 || bound.has("&", "|", "?", ",", "<", "=", counter) {
		return nil, false
	}
	text := s.file.Source(bound.span())
	if pathPattern.FindString(text) != text {
		text = "(" + text + ")"
	}
	if bound[0].IsName() || len(bound) > 1 {
		p[0].edits = append(p[0].edits, edit{bound.span(), "(" + narrow + ")" + text})
	}
	return p, true
}

// retype changes the type of a counter that only this loop uses. If its arithmetic changes
// with it, the body gets the old type back by a cast wherever it is more than a subscript.
func (s *site) retype(counter, newType, promise string, changesArithmetic bool) (plan, bool) {
	old, ok := s.counterType(counter)
	if !ok {
		return nil, false
	}
	st := step{action: "make %s " + article(newType) + " " + quote(newType), subjects: []string{counter}, promise: promise, edits: []edit{{old, newType}}}
	body := tokens(s.file.Lex(s.written.Body))
	uses := body.variables(counter)
	for _, i := range uses {
		changed := body.at(i+1) == "=" && body.at(i+2) != "=" || body.isOneOf(i+1, "+-*/") && (body.at(i+2) == "=" || body.at(i+2) == body.at(i+1))
		switch {
		case changed || body.at(i-1) == "&" && !body.endsOperand(i-2) || body.has("sizeof") && !body.inSubscript(i):
			return nil, false
		case changesArithmetic && !body.inSubscript(i):
			st.edits = append(st.edits, insert(body[i].Start, "("+s.file.Code(old)+")"))
		}
	}
	// The IR reads it more often than the text shows where a macro computes with it.
	reads := len(slices.DeleteFunc(slices.Clone(s.facts.loads), func(a access) bool { return a.text != counter }))
	return plan{st}, !changesArithmetic || reads <= len(s.tokens().variables(counter))
}

func article(word string) string {
	if strings.ContainsAny(word[:1], "aeiou") {
		return "an"
	}
	return "a"
}

// inSubscript reports whether token i is in a subscript that only adds and multiplies.
func (ts tokens) inSubscript(i int) bool {
	open := ts.enclosing(i)
	for open >= 0 && ts.at(open) == "(" && !ts.endsOperand(open-1) {
		open = ts.enclosing(open)
	}
	if ts.at(open) != "[" {
		return false
	}
	inside := ts[open+1 : ts.until(open+1)]
	for k := range inside {
		if !wordPattern.MatchString(inside.at(k)) && !inside.isOneOf(k, "+-*().") && !inside.isMember(k+1) {
			return false
		}
	}
	return true
}

// counterType returns the type in a declaration of the counter alone, if nothing but the loop uses it.
func (s *site) counterType(counter string) (frontend.Span, bool) {
	if s.written == nil || s.function == nil {
		return frontend.Span{}, false
	}
	code := tokens(s.file.Lex(s.written.Init))
	if at := code.variables(counter); len(at) == 0 || at[0] == 0 {
		code = s.file.Lex(s.function.Body)
		outside := slices.DeleteFunc(code.variables(counter), func(i int) bool { return s.written.Contains(code[i].Start) })
		if len(outside) != 1 {
			return frontend.Span{}, false
		}
		first := outside[0]
		for !endsStatement(code[first-1]) {
			first--
		}
		code = code[first:code.until(first, ";")]
	}
	at := slices.IndexFunc(code, func(t frontend.Token) bool { return t.Text == counter })
	if at < 1 || code.until(0, ",") < len(code) || code[:at].has("static", "volatile", "extern", "auto") ||
		slices.ContainsFunc(code[:at], func(t frontend.Token) bool { return !t.IsName() && t.Text != ":" }) {
		return frontend.Span{}, false
	}
	return code[:at].span(), true
}

// usualStrides are the constants that are tried for a stride: those of stereo, RGBA, RGB and mono data.
var usualStrides = []int{2, 4, 3, 1}

// constants returns a plan for each usual value of a variable that a guard does not name. It runs a copy of the loop at that value.
func (s *site) constants(variable string, except string) []plan {
	const longest = 30 // Lines. Nobody wants more of them twice.
	code := s.tokens()
	value, _ := s.facts.load(variable)
	if code == nil || !s.facts.fixed(variable) || value.class != names.Signed && value.class != names.Unsigned ||
		code.has("static", "goto", "case") || s.loop.End.Line-s.loop.Line > longest || strings.Contains(s.file.Source(s.written.Span), "#") ||
		!s.readBeforeBody(variable) {
		return nil
	}
	var plans []plan
	for _, n := range usualStrides {
		if condition := fmt.Sprintf("%s == %d", variable, n); !strings.Contains(except, condition) {
			plans = append(plans, plan{{action: "add a copy of the loop for %s", subjects: []string{condition}, special: condition}})
		}
	}
	return plans
}
