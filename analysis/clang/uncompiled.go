package clang

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"loopls/analysis/backend"
	"loopls/codegen"
	"loopls/frontend"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/loopmeta"
)

// unloweredLoops are those that are written in the project's files, but have no loop of their own in the lowered IR.
type unloweredLoops struct {
	uncompiled []loop.Loop
	collapsed  []collapsedLoop
}

func findUnlowered(job backend.Job, source sourceFacts, preprocess preprocessor) (unloweredLoops, error) {
	var found unloweredLoops
	for _, path := range source.read {
		if job.Reports(path) {
			found.addFrom(job.Sources.File(path), job.Command.File, source)
		}
	}
	if len(found.uncompiled) == 0 {
		return found, nil
	}
	// A loop under an inactive #if is no part of this program.
	preprocessed, err := preprocess()
	active := activeLines(preprocessed, job.Command.Dir)
	found.uncompiled = slices.DeleteFunc(found.uncompiled, func(l loop.Loop) bool { return !active[lineOf(l.Position)] })
	return found, err
}

// addFrom adds those of one file, which is the compiled one or a header of it.
func (found *unloweredLoops) addFrom(file *frontend.File, compiled string, source sourceFacts) {
	code := sync.OnceValue(func() []loop.Position { return codePositions(source.lowered, file.Path) })
	hasCode := func(span frontend.Span) bool {
		i, _ := slices.BinarySearchFunc(code(), file.Position(span.Start), loop.Position.Compare)
		return i < len(code()) && code()[i].Compare(file.Position(span.End)) < 0
	}
	for _, written := range file.Loops {
		start := file.Position(written.Start)
		once := written.Kind == frontend.Do && slices.Contains([]string{"0", "false"}, file.Code(written.Condition))
		if once || written.Function < 0 || isLowered(file, written, source.loops) {
			continue
		}
		function := file.Functions[written.Function]
		l := loop.Loop{
			Position: start, End: file.Position(written.End - 1), Function: function.Name,
			Origin: loop.Written, Depth: written.Depth, Trip: unknownTrip,
		}
		result := notCompiled(fmt.Sprintf("nothing uses `%s`", function.Name))
		switch into, collapsed := collapsedInto(file, written, source); {
		case collapsed && hasCode(written.Span):
			found.collapsed = append(found.collapsed, collapsedLoop{l, into})
			continue
		case source.macros.holds(start):
			continue // A macro is written for all its uses, so a loop that one of them leaves out is no news.
		case hasCode(written.Span):
			result = loop.Apply(loop.Deleted{Why: "it never repeats"})
		case lacksPositions(function, source.lowered):
			reason := loop.Reason{Code: loop.Untraced, Message: fmt.Sprintf("`%s` is `nodebug`, so its code has no positions to follow", function.Name)}
			result = loop.Refuse(loop.PassVectorize, reason)
		case hasCode(function.Body):
			result = notCompiled("the code is never reached")
		case file.Path != compiled: // Other files that include the header may.
			result = notCompiled(fmt.Sprintf("%s does not use `%s`", filepath.Base(compiled), function.Name))
		}
		l.Copies = []loop.Copy{{Function: function.Name, Role: loop.Main, Results: []loop.Result{result}}}
		found.uncompiled = append(found.uncompiled, l)
	}
}

// lacksPositions reports a function that was compiled, but without debug information.
func lacksPositions(function frontend.Function, lowered *ir.Module) bool {
	return slices.ContainsFunc(lowered.Functions, func(f *ir.Function) bool {
		return f.Subprogram == nil && shortName(f.Name) == backend.ShortName(function.Name)
	})
}

// isLowered allows for the loops that OpenMP rewrites, as by `tile`, which clang starts somewhere in their header.
func isLowered(file *frontend.File, written frontend.Loop, loops *loopmeta.Sources) bool {
	start := file.Position(written.Start)
	if len(loops.StartingAt(start)) > 0 {
		return true
	}
	next, _ := slices.BinarySearchFunc(loops.All, start, func(s *loopmeta.Source, p loop.Position) int { return s.Start.Compare(p) })
	return written.Kind != frontend.Do && next < len(loops.All) && loops.All[next].Start.Compare(file.Position(written.Header.End)) < 0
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
