package clang

import (
	"slices"

	"loopls/analysis/backend"
	"loopls/explain/hints"
	"loopls/frontend"
	"loopls/loop"
	"loopls/loopmeta"
)

// findPragmas learns which pragmas the compiler saw before each loop. The source
// says so, unless a macro or an #if takes part; then the preprocessor is asked.
func findPragmas(job backend.Job, loops *loopmeta.Sources, preprocess preprocessor) (map[*loopmeta.Source][]hints.Pragma, error) {
	pragmas := map[*loopmeta.Source][]hints.Pragma{}
	byLine := map[loop.Position][]*loopmeta.Source{}
	var doubtful []*loopmeta.Source
	for _, s := range loops.All {
		shown := s.Start.File == job.File || job.Purpose != backend.Preview && job.Reports(s.Start.File)
		if s.Kind != loopmeta.Statement || !shown {
			continue
		}
		byLine[lineOf(s.Start)] = append(byLine[lineOf(s.Start)], s)
		file := job.Sources.File(s.Start.File)
		if written := file.PragmasOn(file.Offset(s.Start)); needsPreprocessor(file, s, written) {
			doubtful = append(doubtful, s)
		} else if written != nil {
			pragmas[s] = placePragmas(file, s, written)
		}
	}
	if len(doubtful) == 0 {
		return pragmas, nil
	}
	text, err := preprocess()
	seen := frontend.ReadPreprocessed([]byte(text), job.Command.Dir)
	for _, s := range doubtful {
		line := lineOf(s.Start)
		pragmas[s] = placePragmas(job.Sources.File(s.Start.File), s, pragmasOf(s, byLine[line], seen[line]))
	}
	return pragmas, err
}

func needsPreprocessor(file *frontend.File, s *loopmeta.Source, written []frontend.Pragma) bool {
	offset := file.Offset(s.Start)
	if _, behindMacro := file.MacroBefore(offset); behindMacro {
		return true
	}
	if inMacro := file.LoopAt(offset) == nil; inMacro {
		return written != nil || hints.Marked(s)
	}
	return slices.ContainsFunc(written, func(p frontend.Pragma) bool { return p.Conditional })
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
