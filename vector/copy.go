// Package vector reads what the vectorizer made of a loop, and finds out why it
// made nothing. Remarks say which check failed; the code says what failed it.
package vector

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/ir"
	"loopls/loop"
	"loopls/names"
)

// A Copy is one descendant of a source loop, with all that is known of it.
type Copy struct {
	Build    Build
	Written  *Written
	Names    *names.Names
	Demangle func(symbol string) string
	Text     Text

	Span             // Of the source loop.
	Source  *ir.Loop // In the lowered IR. Nil if it is no natural loop there.
	Hints   ir.Node  // Its !llvm.loop node there.
	Pragmas []Pragma

	Function  *ir.Function      // In the optimized IR.
	InlinedAt *ir.Location      // Nil in the function where the loop is written.
	Loop      *ir.Loop          // Nil if it is no longer a loop.
	Code      []*ir.Instruction // What is left of it, if Loop is nil.
	Unrolled  int               // How many iterations of the source one of Loop performs.

	Remainder         *ir.Loop // The scalar loop that takes what a vector loop leaves, or nil.
	RemainderUnrolled int
	Vectorized        []Span // The loops that were vectorized in Function.

	Symptoms []Symptom
}

// Text reads the source at the positions of instructions. It returns "" where a macro hides the code.
type Text interface {
	AccessAt(loop.Position) string
	ExpressionAt(loop.Position) string
}

// A Pragma is one that stands before the source loop.
type Pragma struct {
	loop.Position
	Text string
}

// A Span is the text of a source loop.
type Span struct{ Start, End loop.Position }

// A Symptom is one of the vectorizer's objections.
type Symptom struct {
	Code          loop.Code
	Name, Message string
	loop.Position
	Other loop.Position // The second access of a dependence.
}

// A study is a Copy under analysis.
type study struct {
	Copy
	*evolution
	code   []*ir.Instruction
	memory []access
	source *evolution // Of the lowered loop, made when first needed.
}

func newStudy(c Copy) *study {
	s := &study{Copy: c, evolution: newEvolution(c.Function, c.Loop), code: c.Code}
	if c.Loop != nil {
		s.code = slices.Collect(c.Loop.Instructions())
	}
	return s
}

// accessed returns the loads and stores of the generated loop.
func (s *study) accessed() []access {
	if s.memory == nil {
		s.memory = s.accesses(s.code)
	}
	return s.memory
}

// lowered returns the evolution of the loop as written, or nil.
func (s *study) lowered() *evolution {
	if s.source == nil && s.Source != nil {
		s.source = newEvolution(s.Source.Function(), s.Source)
	}
	return s.source
}

// symptom returns the first objection with one of these codes, or nil.
func (c Copy) symptom(codes ...loop.Code) *Symptom {
	if i := slices.IndexFunc(c.Symptoms, func(s Symptom) bool { return slices.Contains(codes, s.Code) }); i >= 0 {
		return &c.Symptoms[i]
	}
	return nil
}

// isLegal reports whether the loop passed the vectorizer's checks, and failed only on cost or rounding.
// Older releases stop at the first check that fails, so their silence on the others means nothing.
func (c Copy) isLegal() bool { return c.symptom(loop.NotProfitable, loop.FPReorder) != nil }

func (c Copy) said(remarks ...string) bool {
	return slices.ContainsFunc(c.Symptoms, func(s Symptom) bool { return slices.Contains(remarks, s.Name) })
}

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
	r := &loop.Reason{Code: code, Message: message, Subjects: slices.Compact(slices.DeleteFunc(subjects, func(s string) bool { return s == "" }))}
	if in != nil && place(in).Line == 0 && s.def(pointerOf(in)) != nil {
		in = s.def(pointerOf(in))
	}
	var through string
	if r.Position, through = s.frame(in); through != "" && r.Line > 0 {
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
	text := s.Names.Access(in)
	// The members of a library's class mean less than the call that reads them.
	if call, through := s.frame(in); through != "" && (text == "" && in.Op == "phi" || reserved.MatchString(text)) {
		text = cmp.Or(s.Text.ExpressionAt(call), text)
	}
	if text != "" {
		return text
	}
	// Merged and widened accesses lose their place, while their address keeps it.
	at := place(in)
	if a, ok := s.access(in); ok && (at.Line == 0 || at == s.Start) {
		at = place(s.def(a.pointer))
	}
	if text := s.Text.AccessAt(at); !strings.HasSuffix(text, ")") {
		return text
	}
	return "" // That is a macro's use, with the access somewhere inside it.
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
	return cmp.Or(s.Names.Expr(in), written)
}

// base returns the source's name for the pointer or array of an access.
func (s *study) base(a access) string {
	if text := s.Names.Base(a.Instruction); text != "" {
		return text
	}
	if objects := s.objects(a.pointer); len(objects) == 1 && a.Block.Function == s.Function {
		return s.name(objects[0])
	}
	return ""
}

// name returns the source's name for a value of the optimized function.
func (s *study) name(value string) string { return s.Names.Value(s.Function, value) }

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
			name := s.Names.Value(f, a)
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

// hint returns the value of a property of the lowered loop's metadata, which several hints nest.
func (c Copy) hint(property string) (value string, ok bool) {
	seen := map[int]bool{}
	for work := []ir.Node{c.Hints}; len(work) > 0; work = work[1:] {
		if node := work[0]; node.ID >= 0 && !seen[node.ID] {
			seen[node.ID] = true
			fields := node.Elements()
			if len(fields) > 0 && fields[0].Text == `!"`+property+`"` {
				return fields[len(fields)-1].Value(), true
			}
			work = append(work, fields...)
		}
	}
	return "", false
}

// isForced reports whether a hint asks for vectors, which overrides the flags and the cost model.
func (c Copy) isForced() bool {
	enabled, _ := c.hint("llvm.loop.vectorize.enable")
	return enabled == "true"
}
