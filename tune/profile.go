package tune

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"loopls/advice"
	"loopls/analysis"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/measure/looptime"
	"loopls/measure/sample"
	"loopls/report"
	"loopls/toolchain"
	"loopls/tune/scratch"
)

const (
	// leastShare is the own time from which a loop is hot. Doubling the speed of a colder one gains too little to measure.
	leastShare = 0.015
	// mostLoops keeps the search for fixes short where the time is spread thin.
	mostLoops = 16
	// sampledTime gives a loop of leastShare about ten samples. A shorter run is repeated.
	sampledTime = 600 * time.Millisecond
)

// A profile is where a variant spends its time.
type profile struct {
	variant  *variant
	loops    []hotLoop        // The hottest first.
	advisors []advice.Advisor // One for each file that was analyzed, the busiest first. Never empty.
	notes    []string
}

// A hotLoop has the paths of the copy.
type hotLoop struct {
	loop.Loop
	name    string // Of its file, from the checkout's top.
	advisor advice.Advisor
}

// hottest returns the loops as the user knows them.
func (p *profile) hottest() []loop.Loop {
	return lists.Map(p.loops, func(l hotLoop) loop.Loop {
		l.File = l.name
		return l.Loop
	})
}

func (t *tuner) sample(ctx context.Context, v *variant) (*sample.Recording, error) {
	t.Progress("sampling")
	if err := t.copy.Restore(v.files); err != nil {
		return nil, err
	}
	runs := int(sampledTime/max(v.cpu, shortestRun)) + 1
	repeated := t.run
	repeated.Line = strings.Repeat("(\n"+t.run.Line+"\n)\n", runs)
	limited, cancel := context.WithTimeout(ctx, time.Duration(runs)*t.runLimit)
	defer cancel()
	recording, err := scratch.Guarded(t.copy, func() (*sample.Recording, error) { return sample.Run(limited, repeated) })
	if err != nil {
		return nil, err
	}
	if err := looptime.EnoughSamples(recording); err != nil {
		recording.Close()
		return nil, err
	}
	return recording, nil
}

// profile analyzes the files that the samples fell in. The copy must hold the variant, for as long as the advisors are used.
func (t *tuner) profile(ctx context.Context, v *variant, recording *sample.Recording) (*profile, error) {
	t.Progress("analyzing the files that ran")
	p := &profile{variant: v}
	if err := t.analyze(ctx, p, t.busyFiles(v, recording)); err != nil {
		return nil, err
	}
	units, err := looptime.Assign(recording, lists.Map(p.advisors, func(a advice.Advisor) loop.Unit { return a.Result.Unit }))
	if err != nil {
		return nil, err
	}
	for i, unit := range units {
		for _, l := range unit.Loops {
			name, inside := t.copy.Name(l.File)
			known := slices.ContainsFunc(p.loops, func(other hotLoop) bool { return other.Position == l.Position })
			if inside && t.isEditable(name) && l.OwnTime() >= leastShare && l.IsCompiled() && !known {
				p.loops = append(p.loops, hotLoop{l, name, p.advisors[i]})
			}
		}
		for _, note := range unit.Notes {
			if slices.Contains([]loop.NoteCode{loop.NoLineTables, loop.KernelTime, loop.OtherCompiler, loop.NoSourceFacts}, note.Code) {
				p.notes = append(p.notes, note.Message)
			}
		}
	}
	slices.SortStableFunc(p.loops, func(a, b hotLoop) int { return report.Hotter(a.Loop, b.Loop) })
	p.loops, p.notes = p.loops[:min(len(p.loops), mostLoops)], lists.Distinct(p.notes)
	return p, nil
}

func (t *tuner) isEditable(name string) bool {
	return slices.ContainsFunc(t.editable, func(path string) bool { return isUnder(name, path) })
}

// busyFiles returns the copy's files that may hold a hot loop: sources before headers, and the busiest first.
func (t *tuner) busyFiles(v *variant, recording *sample.Recording) []string {
	weights, total := map[string]float64{}, 0.0
	for _, stack := range recording.Stacks {
		var paths []string
		for _, frame := range stack.Frames {
			for _, place := range frame.Places() {
				paths = append(paths, place.Source.Path)
			}
		}
		for _, path := range lists.Distinct(paths) {
			weights[path] += stack.Weight
		}
		total += stack.Weight
	}
	var sources, headers []string
	busiestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(weights[b], weights[a]), cmp.Compare(a, b)) }
	for _, built := range slices.SortedFunc(maps.Keys(weights), busiestFirst) {
		compile, isSource := v.compileOf(t.copy.Path(built), built)
		_, inside := t.copy.Name(t.copy.Path(built))
		switch {
		case weights[built] < leastShare*total:
		case isSource:
			sources = append(sources, compile.File)
		case inside && !modified(t.copy.Path(built)).IsZero(): // The C library has relative paths too.
			headers = append(headers, t.copy.Path(built))
		}
	}
	return lists.Distinct(append(sources, headers...))
}

// compileOf finds a source by its path, or else by the relative one that a build's -ffile-prefix-map leaves in the line tables.
func (v *variant) compileOf(path, built string) (scratch.Compile, bool) {
	i := slices.IndexFunc(v.compiles, func(c scratch.Compile) bool { return c.File == path })
	if i < 0 {
		i = slices.IndexFunc(v.compiles, func(c scratch.Compile) bool { return strings.HasSuffix(c.File, "/"+strings.TrimLeft(built, "./")) })
	}
	if i < 0 {
		return scratch.Compile{}, false
	}
	return v.compiles[i], true
}

// analyze gives a profile its advisors, with the commands that the build was seen to use.
func (t *tuner) analyze(ctx context.Context, p *profile, files []string) error {
	settings := toolchain.Settings{CompileCommands: t.copy.Temporary("compile_commands.json")}
	for _, compile := range p.variant.compiles { // The user's own build has just run them.
		settings.AllowedCompilers = append(settings.AllowedCompilers, compile.Arguments[0])
	}
	database, err := json.Marshal(p.variant.compiles)
	if err == nil {
		err = os.WriteFile(settings.CompileCommands, database, 0o600)
	}
	if err != nil {
		return err
	}
	analyzer := analysis.New(analysis.Options{}) // Results for a temporary path are of no use later.
	for _, file := range files {
		if slices.ContainsFunc(p.advisors, func(a advice.Advisor) bool { return compilesLoopsOf(a.Result.Unit, file) }) {
			continue
		}
		advisor, err := advisorFor(ctx, analyzer, analysis.Request{File: file, Settings: settings})
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if name, _ := t.copy.Name(file); err != nil {
			p.notes = append(p.notes, fmt.Sprintf("%s cannot be analyzed: %v", name, err))
		} else {
			p.advisors = append(p.advisors, advisor)
		}
	}
	if len(p.advisors) == 0 {
		return errors.New(cmp.Or(strings.Join(p.notes, "\n"),
			"no sample is in a source that the build compiled; if the build strips the program or compiles it from elsewhere, leave that step out"))
	}
	return nil
}

func compilesLoopsOf(u loop.Unit, file string) bool {
	return slices.ContainsFunc(u.Loops, func(l loop.Loop) bool { return l.File == file && l.IsCompiled() })
}

func advisorFor(ctx context.Context, analyzer *analysis.Analyzer, request analysis.Request) (advice.Advisor, error) {
	in, err := analyzer.Freeze(ctx, analyzer.EachBuild(ctx, request)[0])
	if err != nil {
		return advice.Advisor{}, err
	}
	result, err := analyzer.Analyze(ctx, in)
	if err == nil && len(result.Unit.Errors) > 0 {
		err = errors.New(result.Unit.Errors[0].Message)
	}
	return advice.Advisor{Analyzer: analyzer, Input: in, Result: result}, err
}
