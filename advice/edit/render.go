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
	edits, apart := merged(slices.Concat(edits, inBody, before, p.pragmaEdits(lists.Distinct(options), removed), ownLines))
	if !bodyOK || !beforeOK || !apart {
		return Patch{}, false
	}
	patch := Patch{Edits: edits, Flags: plan.Flags(), start: p.Start, loops: []int{0}}
	if copyIf != "" {
		var ok bool
		if patch.Edits, patch.loops, ok = p.twice(copyIf, edits); !ok {
			return Patch{}, false
		}
	}
	// An edit travels as JSON, which would mangle a Latin-1 comment or string that it copies.
	valid := lists.All(patch.Edits, func(e Edit) bool { return utf8.ValidString(e.Text) })
	return patch, valid && len(patch.Edits)+len(patch.Flags) > 0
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
