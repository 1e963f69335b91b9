package advice

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/llvm/names"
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

// retype changes the type of the loop's counter. If its arithmetic changes
// with it, the body gets the old type back by a cast wherever it is more than a subscript.
func (s *site) retype(counter, newType, promise string, changesArithmetic bool) (plan, bool) {
	value, _ := s.facts.load(counter)
	edits, oldType := s.ownCounter(counter, newType), strings.TrimSpace(value.typeName)
	if old, ok := s.counterType(counter); ok {
		edits, oldType = []edit{{old, newType}}, s.file.Code(old)
	}
	if edits == nil || oldType == "" {
		return nil, false
	}
	st := step{action: "make %s " + article(newType) + " " + quote(newType), subjects: []string{counter}, promise: promise, edits: edits}
	body := tokens(s.file.Lex(s.written.Body))
	uses := body.variables(counter)
	for _, i := range uses {
		changed := body.at(i+1) == "=" && body.at(i+2) != "=" || body.isOneOf(i+1, "+-*/") && (body.at(i+2) == "=" || body.at(i+2) == body.at(i+1))
		switch {
		case changed || body.at(i-1) == "&" && !body.endsOperand(i-2) || body.has("sizeof") && !body.inSubscript(i):
			return nil, false
		case changesArithmetic && !body.inSubscript(i):
			st.edits = append(st.edits, insert(body[i].Start, "("+oldType+")"))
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

// ownCounter declares a counter anew in the loop's header, for one that shares its declaration or serves other loops too.
// It returns nil if anything may read the value that the loop leaves in it.
func (s *site) ownCounter(counter, newType string) []edit {
	value, _ := s.facts.load(counter)
	if s.function == nil || !s.starts(s.written, counter) || s.isC89() || value.global || value.volatile || s.takesAddress(counter) {
		return nil
	}
	for _, a := range s.facts.accesses {
		if at := s.file.Offset(a.at); a.text == counter && !a.store && !slices.ContainsFunc(s.file.Loops, func(l frontend.Loop) bool {
			return l.Contains(at) && (l.Start == s.start || !l.Contains(s.start)) && s.starts(&l, counter)
		}) {
			return nil
		}
	}
	edits := []edit{insert(s.written.Init.Start, newType+" ")}
	code := tokens(s.file.Lex(s.function.Body))
	// A declaration that nothing uses any more would draw a warning.
	if outside := slices.DeleteFunc(code.variables(counter), func(i int) bool { return s.written.Contains(code[i].Start) }); len(outside) == 1 {
		switch i := outside[0]; {
		case code.at(i-1) == "," && code.isOneOf(i+1, ",;"):
			edits = append(edits, edit{Span: code[i-1 : i+1].span()})
		case code.at(i+1) == ",":
			edits = append(edits, edit{Span: frontend.Span{Start: code[i].Start, End: code[i+2].Start}})
		}
	}
	return edits
}

// starts reports whether all that a loop does first is to give the counter a new value.
func (s *site) starts(l *frontend.Loop, counter string) bool {
	if l == nil {
		return false
	}
	first := tokens(s.file.Lex(l.Init))
	return first.startsWith(0, counter, "=") && len(first.variables(counter)) == 1 && first.until(0, ",") == len(first)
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
