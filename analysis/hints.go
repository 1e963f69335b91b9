package analysis

import (
	"context"
	"slices"

	"loopls/codegen"
	"loopls/explain/hints"
	"loopls/frontend"
	"loopls/loop"
	"loopls/loopmeta"
	"loopls/remarks"
)

// preprocess returns the output of `clang -E`, which runs at most once. Only readSource may call it.
func (r *run) preprocess(ctx context.Context) (_ string, err error) {
	if r.preprocessed == "" {
		r.preprocessed, err = codegen.Preprocess(ctx, r.in.compile())
	}
	return r.preprocessed, err
}

// findPragmas learns which pragmas the compiler saw before each loop. The source
// says so, unless a macro or an #if takes part; then the preprocessor is asked.
func (r *run) findPragmas(ctx context.Context) error {
	r.pragmas = map[*loopmeta.Source][]hints.Pragma{}
	byLine := map[loop.Position][]*loopmeta.Source{}
	var doubtful []*loopmeta.Source
	for _, s := range r.sources.All {
		if s.Kind != loopmeta.Statement || s.Start.File != r.in.File && (r.slice != nil || r.in.Command.SystemHeader(s.Start.File)) {
			continue
		}
		byLine[lineOf(s.Start)] = append(byLine[lineOf(s.Start)], s)
		file := r.files.get(s.Start.File)
		offset := file.Offset(s.Start)
		written := file.PragmasOn(offset)
		_, behindMacro := file.MacroBefore(offset)
		inMacro := file.LoopAt(offset) == nil
		if behindMacro || inMacro && (written != nil || hints.Marked(s)) || slices.ContainsFunc(written, func(p frontend.Pragma) bool { return p.Conditional }) {
			doubtful = append(doubtful, s)
		} else if written != nil {
			r.pragmas[s] = placePragmas(file, s, written)
		}
	}
	if len(doubtful) == 0 {
		return nil
	}
	text, err := r.preprocess(ctx)
	seen := frontend.ReadPreprocessed([]byte(text), r.in.Command.Dir)
	for _, s := range doubtful {
		r.pragmas[s] = placePragmas(r.files.get(s.Start.File), s, pragmasOf(s, byLine[lineOf(s.Start)], seen[lineOf(s.Start)]))
	}
	return err
}

func lineOf(p loop.Position) loop.Position { return loop.Position{File: p.File, Line: p.Line} }

// pragmasOf picks one loop's pragmas from those of all loop keywords on its line.
func pragmasOf(s *loopmeta.Source, onLine []*loopmeta.Source, byKeyword [][]frontend.Pragma) []frontend.Pragma {
	if len(onLine) != len(byKeyword) {
		// Some keywords make no loop, as in `do { } while (0)`, so only hinted loops are counted.
		byKeyword = slices.DeleteFunc(slices.Clone(byKeyword), func(pragmas []frontend.Pragma) bool { return pragmas == nil })
		if len(onLine) != len(byKeyword) {
			onLine = slices.DeleteFunc(slices.Clone(onLine), func(other *loopmeta.Source) bool { return !hints.Marked(other) })
		}
	}
	if i := slices.Index(onLine, s); i >= 0 && len(onLine) == len(byKeyword) {
		return byKeyword[i]
	}
	return nil
}

// placePragmas finds each pragma where it is written before the loop, or else blames the macro there.
func placePragmas(file *frontend.File, s *loopmeta.Source, pragmas []frontend.Pragma) []hints.Pragma {
	offset := file.Offset(s.Start)
	written, macro := file.PragmasOn(offset), s.Start
	if use, ok := file.MacroBefore(offset); ok {
		macro, written = file.Position(use.Start), append(file.PragmasOn(use.Start), written...)
	}
	var placed []hints.Pragma
	for _, p := range pragmas {
		at := hints.Pragma{Pragma: p, At: macro, Places: slices.Repeat([]loop.Position{macro}, len(p.Options))}
		// The preprocessor expands macros in OpenMP's pragmas, so the text can differ.
		i := slices.IndexFunc(written, func(w frontend.Pragma) bool { return w.Text == p.Text })
		if i < 0 {
			i = slices.IndexFunc(written, func(w frontend.Pragma) bool { return w.Form == p.Form && p.Form != nil && p.Form.Open })
		}
		if i >= 0 {
			at.At = file.Position(written[i].Start)
			for j, option := range written[i].Options[:min(len(written[i].Options), len(p.Options))] {
				at.Places[j] = file.Position(option.Start)
			}
		}
		placed = append(placed, at)
	}
	return placed
}

// addHints judges each hint by the results of its loop's copies.
func (r *run) addHints() {
	said := map[*loopmeta.Source][]remarks.Remark{}
	for _, remark := range r.record {
		for _, s := range r.sources.StartingAt(remark.Position) {
			if r.pragmas[s] != nil {
				said[s] = append(said[s], remark)
			}
		}
	}
	for _, e := range r.entries {
		if pragmas := r.pragmas[e.source]; pragmas != nil {
			found, warnings := hints.Audit(hints.Subject{
				Loop: e.Loop, Source: e.source, Pragmas: pragmas, Remarks: said[e.source],
				Hexagon: r.in.Command.Hexagon(), Flags: r.in.Command.Args.List(),
			})
			e.Hints, e.Warnings = found, append(e.Warnings, warnings...)
		}
	}
}
