package vector

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// place returns an instruction's own position, or the zero one.
func place(in *ir.Instruction) loop.Position {
	if in == nil || in.Location == nil || in.Location.Line == 0 {
		return loop.Position{}
	}
	return in.Location.Position
}

// frame returns the part of an instruction's location that lies in the loop's own function,
// and the function that was inlined there, if any.
func (s *study) frame(in *ir.Instruction) (at loop.Position, through string) {
	if in == nil {
		return at, ""
	}
	for l := in.Location; l != nil; l = l.InlinedAt {
		if l.InlinedAt == s.InlinedAt || l.InlinedAt == nil {
			if l.Line > 0 && l.Within(s.Start, s.End) {
				at = l.Position
			}
			break
		}
		through = l.Function.Name
	}
	return at, through
}

// blame returns a reason at the statement of in. If that was inlined, the message's first clause says from where.
func (s *study) blame(in *ir.Instruction, code loop.Code, message string, subjects ...string) *loop.Reason {
	r := &loop.Reason{Code: code, Message: message, Subjects: parsed(slices.Compact(slices.DeleteFunc(subjects, func(s string) bool { return s == "" }))...)}
	if in != nil && place(in).Line == 0 && s.def(pointerOf(in)) != nil {
		in = s.def(pointerOf(in))
	}
	var through string
	if r.Position, through = s.frame(in); through != "" && r.Line > 0 && !slices.ContainsFunc(r.Subjects, loop.ParseExpr(through).Equal) {
		end := len(message)
		if at := clauseEnd.FindStringIndex(message); at != nil {
			end = at[0]
		}
		r.Message = message[:end] + " (in " + quote(through) + ")" + message[end:]
		relate(r, in, "here, in "+quote(in.Location.Function.Name))
	}
	return r
}

var (
	clauseEnd = regexp.MustCompile(`; |, (which|so|unless) `)
	macroUse  = regexp.MustCompile(`^\w+\(.*\)$`)
	reserved  = regexp.MustCompile(`\b_[A-Z_]`)
)

func relate(r *loop.Reason, in *ir.Instruction, message string) *loop.Reason {
	if at := place(in); at.Line > 0 && at != r.Position {
		r.Related = append(r.Related, loop.Related{Position: at, Message: message})
	}
	return r
}

func detailed(r *loop.Reason, detail loop.Detail) *loop.Reason {
	r.Detail = detail
	return r
}

func quote(text string) string { return "`" + text + "`" }

// either returns source text in backticks, or plain words where there is none.
func either(text, words string) string {
	if text == "" {
		return words
	}
	return quote(text)
}

// spell returns the source text of a load or store.
func (s *study) spell(in *ir.Instruction) string {
	text := s.Names.Access(in).String()
	if text == "" {
		// Merged and widened accesses lose their place, while their address keeps it.
		at := place(in)
		if a, ok := s.access(in); ok && (at.Line == 0 || at == s.Start) {
			at = place(s.def(a.pointer))
		}
		if text = s.Text.AccessAt(at); macroUse.MatchString(text) {
			text = ""
		}
	}
	// The members of a library's class mean less than the call that reads them.
	if call, through := s.frame(in); through != "" && reserved.MatchString(text) {
		return cmp.Or(s.Text.ExpressionAt(call), text)
	}
	return text
}

// mention returns an access's text in backticks, or else plain words, with the macro that hides it.
func (s *study) mention(a access, words string) string {
	if text := s.spell(a.Instruction); text != "" {
		return quote(text)
	}
	if use := s.Text.AccessAt(place(a.Instruction)); macroUse.MatchString(use) {
		macro, _, _ := strings.Cut(use, "(")
		return words + " in " + quote(macro)
	}
	return words
}

// expression returns the source text of an operation: as written if there is an operator at its place.
func (s *study) expression(in *ir.Instruction) string {
	if in == nil {
		return ""
	}
	written := s.Text.ExpressionAt(place(in))
	if strings.Contains(written, " ") && !strings.HasSuffix(written, ")") {
		return written
	}
	return cmp.Or(s.Names.Expr(in).String(), written)
}

// base returns the source's name for the pointer or array of an access.
func (s *study) base(a access) string {
	text, known := s.bases[a.Instruction]
	if !known {
		if text = s.Names.Base(a.Instruction).String(); text == "" && len(s.objects(a.pointer)) == 1 {
			text = s.name(s.objects(a.pointer)[0])
		}
		s.bases[a.Instruction] = text
	}
	return text
}

// name returns the source's name for a value of the optimized function.
func (s *study) name(value string) string { return s.Names.Value(s.Function, value).String() }

// write spells a sum, positive terms first. It returns "" if an atom has no name.
func (s *study) write(f *ir.Function, value sum) string {
	products := value.products()
	rank := func(p string) int { return cmp.Compare(0, value[p])*2 + cmp.Compare("", p) }
	slices.SortStableFunc(products, func(p, q string) int { return rank(p) - rank(q) })
	var text strings.Builder
	for _, product := range products {
		n := value[product]
		var parts []string
		if n != 1 && n != -1 || product == "" {
			parts = append(parts, strconv.FormatInt(max(n, -n), 10))
		}
		for _, a := range factors(product) {
			name := s.Names.Value(f, a).String()
			if name == "" {
				return ""
			}
			if strings.Contains(name, " ") && !strings.HasSuffix(name, "]") && !value.equal(atom(a)) {
				name = "(" + name + ")"
			}
			parts = append(parts, name)
		}
		text.WriteString(sign(n, text.Len() == 0) + strings.Join(parts, " * "))
	}
	return cmp.Or(text.String(), "0")
}

func sign(n int64, first bool) string {
	switch {
	case first && n < 0:
		return "-"
	case first:
		return ""
	case n < 0:
		return " - "
	}
	return " + "
}

func parsed(texts ...string) (exprs []loop.Expr) {
	for _, text := range texts {
		exprs = append(exprs, loop.ParseExpr(text))
	}
	return exprs
}
