package clang

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/analysis/backend"
	"loopls/codegen"
	"loopls/frontend"
	"loopls/llvm/ir"
	"loopls/loop"
)

// findUncompiled lists the loops that are written in the project's files but have no loop in the lowered IR.
func findUncompiled(job backend.Job, source sourceFacts, preprocess preprocessor) ([]loop.Loop, error) {
	var missing []loop.Loop
	for _, path := range source.read {
		if job.Reports(path) {
			missing = append(missing, missingFrom(job.Sources.File(path), job.Command.File, source)...)
		}
	}
	// A macro is written for all its uses, so a loop that one of them leaves out is no news.
	missing = slices.DeleteFunc(missing, func(l loop.Loop) bool { return source.macros.holds(l.Position) })
	if len(missing) == 0 {
		return nil, nil
	}
	// A loop under an inactive #if is no part of this program.
	preprocessed, err := preprocess()
	active := activeLines(preprocessed, job.Command.Dir)
	return slices.DeleteFunc(missing, func(l loop.Loop) bool { return !active[lineOf(l.Position)] }), err
}

// missingFrom returns those of one file, which is the compiled one or a header of it.
func missingFrom(file *frontend.File, compiled string, source sourceFacts) []loop.Loop {
	var missing []loop.Loop
	var code []loop.Position
	for _, written := range file.Loops {
		start, end := file.Position(written.Start), file.Position(written.End-1)
		once := written.Kind == frontend.Do && slices.Contains([]string{"0", "false"}, file.Code(written.Condition))
		if once || written.Function < 0 || len(source.loops.StartingAt(start)) > 0 {
			continue
		}
		if code == nil {
			code = codePositions(source.lowered, file.Path)
		}
		hasCode := func(span frontend.Span) bool {
			i, _ := slices.BinarySearchFunc(code, file.Position(span.Start), loop.Position.Compare)
			return i < len(code) && code[i].Compare(file.Position(span.End)) < 0
		}
		function := file.Functions[written.Function]
		result := notCompiled(fmt.Sprintf("nothing uses `%s`", function.Name))
		switch {
		case hasCode(written.Span) && len(written.Pragmas) > 0 && strings.HasPrefix(written.Pragmas[0].Text, "omp"):
			continue // clang knows it under another start.
		case hasCode(written.Span) && collapsed(file, written):
			result = loop.Apply(loop.Deleted{Why: "`collapse` joins it with the loop around it"})
		case hasCode(written.Span):
			result = loop.Apply(loop.Deleted{Why: "it never repeats"})
		case hasCode(function.Body):
			result = notCompiled("the code is never reached")
		case file.Path != compiled: // Other files that include the header may.
			result = notCompiled(fmt.Sprintf("%s does not use `%s`", filepath.Base(compiled), function.Name))
		}
		missing = append(missing, loop.Loop{
			Position: start, End: end, Function: function.Name, Origin: loop.Written, Depth: written.Depth, Trip: unknownTrip,
			Copies: []loop.Copy{{Function: function.Name, Role: loop.Main, Results: []loop.Result{result}}},
		})
	}
	return missing
}

// collapsed reports whether an OpenMP construct around the loop joins several loops into one.
func collapsed(file *frontend.File, written frontend.Loop) bool {
	for written.Parent >= 0 {
		if written = file.Loops[written.Parent]; slices.ContainsFunc(written.Pragmas, frontend.Pragma.Collapses) {
			return true
		}
	}
	return false
}

func notCompiled(why string) loop.Result {
	return loop.Refuse(loop.PassVectorize, loop.Reason{Code: loop.NotCompiled, Message: why})
}

// codePositions returns, in order, the places in a file that were lowered to some instruction.
func codePositions(lowered *ir.Module, path string) []loop.Position {
	positions := []loop.Position{}
	for _, f := range lowered.Functions {
		for _, b := range f.Blocks {
			for _, in := range b.Instructions {
				if in.Location != nil && in.Location.File == path {
					positions = append(positions, in.Location.Position)
				}
			}
		}
	}
	slices.SortFunc(positions, loop.Position.Compare)
	return positions
}

var (
	lineMarker  = regexp.MustCompile(`^# (\d+) ("(?:[^"\\]|\\.)*")`)
	loopKeyword = regexp.MustCompile(`\b(for|while|do)\b`)
)

// activeLines returns the lines that still hold a loop's keyword after preprocessing.
func activeLines(preprocessed, dir string) map[loop.Position]bool {
	active := map[loop.Position]bool{}
	var at loop.Position
	for line := range strings.Lines(preprocessed) {
		if line[0] == '#' {
			if m := lineMarker.FindStringSubmatch(line); m != nil {
				name, _ := strconv.Unquote(m[2])
				at.File = codegen.Absolute(dir, name)
				at.Line, _ = strconv.Atoi(m[1])
				continue
			}
		} else if (strings.Contains(line, "for") || strings.Contains(line, "while") || strings.Contains(line, "do")) && loopKeyword.MatchString(line) {
			active[at] = true
		}
		at.Line++
	}
	return active
}
