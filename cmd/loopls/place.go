package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"loopls/analysis"
	"loopls/loop"
)

// parsePlace reads the one operand FILE:LINE or FILE:LINE:COLUMN, and makes its path absolute.
func parsePlace(operands []string) (loop.Position, error) {
	if len(operands) != 1 {
		return loop.Position{}, errors.New("name one loop, as FILE:LINE")
	}
	parts := regexp.MustCompile(`^(.+?):([1-9]\d{0,8})(?::(\d{1,9}))?:?$`).FindStringSubmatch(operands[0])
	if parts == nil {
		return loop.Position{}, fmt.Errorf("%s names no line: write FILE:LINE", operands[0])
	}
	line, _ := strconv.Atoi(parts[2])
	column, _ := strconv.Atoi(parts[3]) // 0 if it is left out.
	file, err := filepath.Abs(parts[1])
	return loop.Position{File: file, Line: line, Column: loop.ByteColumn(column)}, err
}

// compiled analyzes a file, which must compile.
func compiled(ctx context.Context, a *analysis.Analyzer, request analysis.Request) (analysis.Input, *analysis.Result, error) {
	in, err := a.Freeze(ctx, request)
	if err != nil {
		return in, nil, err
	}
	result, err := a.Analyze(ctx, in)
	if err == nil && len(result.Unit.Errors) > 0 {
		err = failure([]loop.Unit{result.Unit.Relative()})
	}
	return in, result, err
}

// loopsAt analyzes a file and returns the loops that place names.
func loopsAt(ctx context.Context, a *analysis.Analyzer, request analysis.Request, place loop.Position) (analysis.Input, *analysis.Result, []loop.Loop, error) {
	in, result, err := compiled(ctx, a, request)
	if err != nil {
		return in, nil, nil, err
	}
	loops, err := choose(result.Unit.Loops, place)
	return in, result, loops, err
}

// choose takes the loops that start at place or have a hint there, or else the innermost one around it.
func choose(loops []loop.Loop, place loop.Position) ([]loop.Loop, error) {
	var starting, around []loop.Loop
	nearest := 0
	distance := func(line int) int { return max(line-place.Line, place.Line-line) }
	for _, l := range loops {
		if l.File != place.File {
			continue
		}
		first := l.Line
		for _, h := range l.Hints {
			if h.File == l.File && h.Line == place.Line {
				first = min(first, h.Line)
			}
		}
		if l.Line == place.Line && (place.Column == 0 || place.Column == l.Column) {
			starting = append(starting, l)
		} else if first <= place.Line && place.Line <= max(l.Line, l.End.Line) {
			around = []loop.Loop{l}
		}
		if nearest == 0 || distance(l.Line) < distance(nearest) {
			nearest = l.Line
		}
	}
	switch name := filepath.Base(place.File); {
	case starting != nil:
		return starting, nil
	case around != nil:
		return around, nil
	case nearest == 0:
		return nil, fmt.Errorf("%s has no loops", name)
	default:
		return nil, fmt.Errorf("no loop at %s:%d; the nearest starts on line %d", name, place.Line, nearest)
	}
}

// buildsAt returns the builds in which place has a loop with code: of a header's includers, only the first.
// Without any, it returns the first build, which then says what is wrong.
func buildsAt(ctx context.Context, a *analysis.Analyzer, request analysis.Request, place loop.Position) (found []analysis.Request) {
	builds := a.EachBuild(ctx, request)
	if len(builds) == 1 {
		return builds
	}
	for _, build := range builds {
		if found != nil && build.Build.AddsIncluder() {
			break
		}
		if _, _, loops, err := loopsAt(ctx, a, build, place); err == nil && slices.ContainsFunc(loops, loop.Loop.IsCompiled) {
			found = append(found, build)
		}
	}
	if found == nil {
		return builds[:1]
	}
	return found
}
