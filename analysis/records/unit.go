package records

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/ianlancetaylor/demangle"

	"loopls/frontend"
	"loopls/loop"
	"loopls/report"
)

const limits = "read from records, with no compile: verdicts and causes are the compiler's own words. Records cannot tell trip counts, " +
	"guards, SLP code, whether hints were honored, hardware loops, or anything of a loop that got no remark; `loopls check FILE` can"

// A fact is what one pass said of the loop at a place in a source.
type fact struct {
	line   int
	column loop.ByteColumn
	symbol string
	result loop.Result
	linker bool
	inBody bool
}

func (r *Reader) unit(path string, s *source) loop.Unit {
	u := loop.Unit{File: path, Root: r.root, Notes: []loop.Note{{Code: loop.RecordsOnly, Message: limits}}}
	note := func(code loop.NoteCode, format string) {
		u.Notes = append(u.Notes, loop.Note{Code: code, Message: fmt.Sprintf(format, u.RelativePath(path))})
	}
	var text []byte
	info, err := os.Stat(path)
	switch {
	case s.unplaced > 0:
		note(loop.RecordsOnly, "%s has "+report.Count(s.unplaced, "verdict")+" with no source position; compile with -gline-tables-only")
	case err != nil:
		note(loop.SourceMissing, "%s is named by a record, but is not here")
	case info.ModTime().After(s.recorded):
		note(loop.StaleRecord, "%s is newer than its record, so its lines and verdicts may be out of date")
	default:
		text = report.ReadSource(path)
	}
	file := frontend.Parse(path, text, filepath.Ext(path) != ".c")
	for i := range s.facts {
		moveToKeyword(&s.facts[i], file)
	}
	order := func(a, b fact) int { return cmp.Or(a.line-b.line, int(a.column-b.column)) }
	slices.SortStableFunc(s.facts, order)
	for facts := s.facts; len(facts) > 0; {
		n := 1
		for n < len(facts) && order(facts[0], facts[n]) == 0 {
			n++
		}
		if l := newLoop(file, facts[:n]); len(l.Copies) > 0 {
			u.Loops = append(u.Loops, l)
		}
		facts = facts[n:]
	}
	file.Identify(u.Loops)
	if text == nil {
		for i := range u.Loops {
			u.Loops[i].Sketch = loop.Sketch{} // It would say that the loop is empty.
		}
	}
	return u
}

// moveToKeyword mends a remark that stands on a statement, as that of a replaced store does.
func moveToKeyword(f *fact, file *frontend.File) {
	at := file.Offset(loop.Position{Line: f.line, Column: f.column})
	if l := file.LoopAround(at); l != nil && (f.inBody || f.result.Pass == loop.PassIdiom || at < l.Body.Start) {
		keyword := file.Position(l.Start)
		f.line, f.column = keyword.Line, keyword.Column
	}
}

func newLoop(file *frontend.File, facts []fact) loop.Loop {
	l := loop.Loop{
		Position: loop.Position{File: file.Path, Line: facts[0].line, Column: facts[0].column},
		Origin:   loop.Written, Trip: loop.Trip{Kind: loop.Unknown}, Copies: copies(facts),
	}
	at := file.Offset(l.Position)
	l.Function = demangle.Filter(facts[0].symbol, demangle.NoParams)
	if function := file.FunctionAt(at); function != nil {
		l.Function = function.Name
	}
	if written := file.LoopAt(at); written != nil {
		l.End, l.Depth = file.Position(written.End-1), written.Depth
	}
	for i, c := range l.Copies {
		l.Copies[i].Function = cmp.Or(c.Function, l.Function) // GCC's text names none.
	}
	l.Summary = report.Summary(l)
	return l
}

// copies makes one copy for each different verdict in each function.
func copies(facts []fact) []loop.Copy {
	some := func(test func(fact) bool) bool { return slices.ContainsFunc(facts, test) }
	isVerdict := func(f fact) bool { return f.result.Pass == loop.PassVectorize || f.result.Pass == loop.PassInterleave }
	linked := some(func(f fact) bool { return f.linker && isVerdict(f) })
	transformed := some(func(f fact) bool { return isVerdict(f) && f.result.Applied() })
	replaced := some(func(f fact) bool { return f.result.Pass == loop.PassIdiom })
	var list []loop.Copy
	add := func(f fact) {
		c := loop.Copy{Function: demangle.Filter(f.symbol, demangle.NoParams), Role: loop.Main, Results: []loop.Result{f.result}}
		if !slices.ContainsFunc(list, func(known loop.Copy) bool {
			return known.Function == c.Function && reflect.DeepEqual(known.Results[0], f.result)
		}) {
			list = append(list, c)
		}
	}
	for _, f := range facts {
		refusal := f.result.Reason
		switch {
		case !isVerdict(f):
		case refusal != nil && linked && !f.linker: // The link has the last word.
		case refusal != nil && refusal.Code == loop.Disabled && transformed: // A second visit to the vector loop.
		default:
			add(f)
		}
	}
	for _, f := range facts {
		if isVerdict(f) || f.result.Pass == loop.PassDelete && replaced {
			continue
		}
		function := demangle.Filter(f.symbol, demangle.NoParams)
		i := slices.IndexFunc(list, func(c loop.Copy) bool { return c.Function == function })
		switch {
		case i < 0 && endsLoop(f.result) || len(list) == 0 && f.result.Pass != loop.PassPeel:
			add(f)
		case i < 0 || list[i].Has(f.result.Pass):
		case f.result.Pass == loop.PassUnroll && list[i].Refusal(loop.PassVectorize) == nil: // It may be the remainder's.
		default:
			list[i].Results = append(list[i].Results, f.result)
		}
	}
	return list
}

func endsLoop(r loop.Result) bool {
	unrolled, _ := r.Effect.(loop.Unrolled)
	return unrolled.Full || r.Pass == loop.PassDelete || r.Pass == loop.PassIdiom
}
