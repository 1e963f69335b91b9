package edit

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"loopls/frontend"
	"loopls/internal/lists"
)

// Render turns a plan into edits. It reports false if the text leaves no safe place for a step.
func (p *Place) Render(plan Plan) (Patch, bool) {
	edits, statements := locals(plan)
	var options []Option
	var removed []frontend.Span
	var bodyPragmas []string
	var ownLines []Edit
	copyIf := ""
	for _, step := range plan {
		edits = append(edits, step.Edits...)
		options = append(options, step.Options...)
		removed = append(removed, step.Removed...)
		copyIf = cmp.Or(copyIf, step.CopyIf)
		if step.Statement != "" {
			statements = append(statements, step.Statement)
		}
		if step.Pragma != "" {
			ownLines = append(ownLines, p.lineBefore(p.Start, p.pragmaIndent(), "#pragma "+step.Pragma))
		}
		if step.BodyPragma != "" {
			bodyPragmas = append(bodyPragmas, step.BodyPragma)
		}
	}
	// In this order, the body's brace closes before one around the whole loop, and statements stand before pragmas.
	inBody, bodyOK := p.inBody(bodyPragmas)
	before, beforeOK := p.before(statements, copyIf != "")
	edits, apart := merged(slices.Concat(edits, firstprivates(plan), inBody, before, p.pragmaEdits(lists.Distinct(options), removed), ownLines))
	if !bodyOK || !beforeOK || !apart {
		return Patch{}, false
	}
	patch := Patch{Edits: edits, Flags: plan.Flags(), start: p.Start, loops: []int{0}}
	if patch.Nest, patch.Shares = p.nest(plan); patch.Restructures() {
		patch.Nest, patch.Edits = covering(patch.Nest, edits), p.aroundComments(edits)
	}
	if copyIf != "" {
		var ok bool
		if patch.Edits, patch.loops, ok = p.twice(copyIf, edits); !ok || patch.Restructures() {
			return Patch{}, false
		}
	}
	// An edit travels as JSON, which would mangle a Latin-1 comment or string that it copies.
	valid := lists.All(patch.Edits, func(e Edit) bool { return utf8.ValidString(e.Text) })
	return patch, valid && len(patch.Edits)+len(patch.Flags) > 0
}

// nest returns the text that a plan restructures, which may be none, and the shares of its new loops. It reaches
// out to the code before and to the end of the line, since a loop that is inserted there belongs to it.
func (p *Place) nest(plan Plan) (nest frontend.Span, shares []float64) {
	for _, step := range plan {
		spans := lists.Filter(lists.Map(step.Edits, func(e Edit) frontend.Span { return e.Span }), func(span frontend.Span) bool {
			return span.Start <= p.Start && p.Start < span.End
		})
		if step.Nest.End > 0 {
			spans = append(spans, step.Nest)
		}
		for _, span := range spans {
			nest, shares = union(cmp.Or(nest, span), span), step.Shares
		}
	}
	if nest.End > 0 {
		nest.Start = p.File.EndOfCodeBefore(nest.Start)
		if end := p.line(nest.End).End; p.File.EndOfCodeBefore(end) <= nest.End {
			nest.End = max(nest.End, end)
		}
	}
	return nest, shares
}

// firstprivates returns the edits that give each directive one clause for the variables of all steps.
func firstprivates(plan Plan) (edits []Edit) {
	steps := lists.Filter(plan, func(s Step) bool { return s.Firstprivate.Variables != nil })
	for _, alike := range lists.GroupBy(steps, func(s Step) int { return s.Firstprivate.At }) {
		variables := slices.Concat(lists.Map(alike, func(s Step) []string { return s.Firstprivate.Variables })...)
		edits = append(edits, Insert(alike[0].Firstprivate.At, " "+SpellFirstprivate(lists.Distinct(variables))))
	}
	return edits
}

// locals returns the edits and declarations of a plan's locals. Of `s->img` and `s->img->width`, the longer is replaced.
func locals(plan Plan) (edits []Edit, declarations []string) {
	steps := lists.Filter(plan, func(s Step) bool { return s.Local != nil })
	var uses []frontend.Span
	for _, step := range steps {
		uses = append(uses, step.Local.Uses...)
	}
	isOutermost := func(use frontend.Span) bool {
		return !slices.ContainsFunc(uses, func(other frontend.Span) bool {
			return other != use && other.Start <= use.Start && use.End <= other.End
		})
	}
	for _, step := range steps {
		own := lists.Filter(step.Local.Uses, isOutermost)
		for _, use := range own {
			edits = append(edits, Replace(use, step.Local.Name))
		}
		if len(own) > 0 {
			declarations = append(declarations, step.Local.Declaration)
		}
	}
	return edits, declarations
}
