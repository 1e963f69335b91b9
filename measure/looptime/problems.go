package looptime

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/measure/sample"
)

const (
	// With fewer than fewestSamples, a share can be off by 15 points, and even the order of loops is chance.
	fewestSamples = 40
	// From ampleSamples on, a share is right to 4 points.
	ampleSamples = 600
	// noticeable is the least part of a run that is worth a note. It is about what a share may be off by anyway.
	noticeable = 0.02
	// much is the part of a run that, if it is not accounted for, makes the shares misleading.
	much = 0.15
)

const runLonger = "give it more work, or repeat it, so that it computes for a second or more"

// systemFolders hold binaries that the user did not build, and needs no advice on.
var systemFolders = []string{"/lib/", "/lib64/", "/bin/", "/sbin/", "/usr/lib/", "/usr/lib64/", "/usr/libexec/", "/usr/bin/", "/usr/sbin/"}

// EnoughSamples refuses a run that was too short. Assign does so too, but only once the files have been analyzed.
func EnoughSamples(r *sample.Recording) error {
	switch {
	case r.Samples >= fewestSamples:
		return nil
	case r.Failure != "":
		return fmt.Errorf("the command failed (%s) before there was anything to measure; check that it runs by itself", r.Failure)
	}
	return fmt.Errorf("the run was too short to measure: it gave %d of the %d samples that are needed; %s", r.Samples, fewestSamples, runLonger)
}

// problems returns what the user should know of the times. If no loop could get any, that is an error.
func (t *tally) problems(r *sample.Recording) ([]loop.Note, error) {
	measured := slices.ContainsFunc(t.sources.files, func(f *sourceFile) bool { return f.sampled && !f.stale })
	notes := slices.Concat(t.staleSources(), t.unreadableBinaries())
	if !measured && len(t.sources.files) > 0 {
		if len(notes) == 0 {
			return nil, errors.New(busiest(r) + "; check the sources of the program that ran, and build it with -g")
		}
		return nil, errors.New(strings.Join(lists.Map(notes, func(n loop.Note) string { return n.Message }), "\n"))
	}
	return slices.Concat(notes, t.otherBuild(), t.limitsOf(r)), nil
}

// limitsOf returns the notes on the run itself.
func (t *tally) limitsOf(r *sample.Recording) (notes []loop.Note) {
	note := func(code loop.NoteCode, format string, args ...any) {
		notes = append(notes, loop.Note{Code: code, Message: fmt.Sprintf(format, args...)})
	}
	if r.Failure != "" {
		note(loop.RunFailed, "the command failed (%s), so the times may be of only a part of its work", r.Failure)
	}
	if r.Samples < ampleSamples {
		// Two standard errors of a share of one half.
		note(loop.FewSamples, "the run was short: with %d samples, a share may be off by %.0f points; %s", r.Samples, 100/math.Sqrt(float64(r.Samples)), runLonger)
	}
	if lost := float64(r.Lost) / float64(r.Lost+r.Samples); lost >= noticeable {
		note(loop.FewSamples, "%.0f%% of the samples were lost, which may skew the shares; run it on a quieter machine", 100*lost)
	}
	if kernel := r.KernelTime.Seconds() / (r.KernelTime + r.UserTime).Seconds(); kernel >= much {
		note(loop.KernelTime, "the run spent %.0f%% of its CPU time in the kernel, which is not sampled; the shares are of the rest", 100*kernel)
	}
	hasCaller := func(s *sample.Stack) bool { return len(s.Frames) > 1 && s.Frames[0].Binary != nil }
	if t.outside >= much*t.total && !slices.ContainsFunc(r.Stacks, hasCaller) {
		note(loop.NoCallStacks, "the samples have no call stacks, so a function that a loop calls counts as outside it; record with `--call-graph dwarf`")
	}
	return notes
}

// otherBuild notes that the verdicts are not about the code that ran.
func (t *tally) otherBuild() []loop.Note {
	for _, f := range t.sources.files {
		var message string
		if f.builtBy != "" && !f.answeredBy[f.builtBy] && !f.answeredBy[""] { // A build's records name no compiler.
			message = fmt.Sprintf("the code that ran was built by %[1]s, but the verdicts are another compiler's; for its own, pass `--%[1]s %[1]s`", f.builtBy)
		} else if l := f.lacksVectors(); l != nil {
			message = fmt.Sprintf("the code that ran has no vectors for %s:%d, so it was not built as the verdicts assume; "+
				"build it with optimization if it has none, or else check with its compiler and flags", f.name, l.Line)
		}
		if message != "" {
			return []loop.Note{{Code: loop.OtherBuild, Message: message}}
		}
	}
	return nil
}

// lacksVectors returns the hottest of a file's vectorized loops, if none of them was seen to have vector code, though one ran for a while.
func (f *sourceFile) lacksVectors() (hottest *sourceLoop) {
	const telling = 20 // A few samples may be misplaced.
	for _, l := range f.loops {
		switch {
		case l.mayBeScalar:
		case l.vector+l.remainder > 0:
			return nil
		case l.scalarSamples >= telling && (hottest == nil || l.scalarSamples > hottest.scalarSamples):
			hottest = l
		}
	}
	return hottest
}

func (t *tally) staleSources() (notes []loop.Note) {
	stale := lists.Filter(t.sources.files, func(f *sourceFile) bool { return f.stale })
	for _, files := range lists.GroupBy(stale, func(f *sourceFile) string { return f.binary }) {
		names := strings.Join(lists.Map(files, func(f *sourceFile) string { return f.name }), ", ")
		message := fmt.Sprintf("%s is older than its source, or was built from another version, so the loops of %s get no time; rebuild it, and measure again",
			filepath.Base(files[0].binary), names)
		notes = append(notes, loop.Note{Code: loop.StaleBinary, Message: message})
	}
	return notes
}

// blindSpots returns the user's binaries that took time of which no source is known.
func (t *tally) blindSpots() []*sample.Binary {
	return lists.Filter(mostTimeFirst(t.unreadable), func(b *sample.Binary) bool {
		isSystem := slices.ContainsFunc(systemFolders, func(folder string) bool { return strings.HasPrefix(b.Path, folder) })
		return !isSystem && t.unreadable[b] >= noticeable*t.total
	})
}

func (t *tally) unreadableBinaries() (notes []loop.Note) {
	for _, b := range t.blindSpots() {
		share := t.unreadable[b] / t.total
		note := loop.Note{Code: loop.NoLineTables, Message: fmt.Sprintf(
			"%s has no line tables for code that took %.0f%% of the time; rebuild it with -g, keep its -O flags, and do not strip it",
			filepath.Base(b.Path), 100*share)}
		if b.File == nil {
			note = loop.Note{Code: loop.MissingBinary, Message: fmt.Sprintf(
				"%s took %.0f%% of the time, but is missing or was rebuilt since; copy the binary that ran beside the recording, "+
					"or unpack the output of `perf archive` in ~/.debug, or measure again", b.Path, 100*share)}
		}
		notes = append(notes, note)
	}
	return notes
}

func mostTimeFirst(times map[*sample.Binary]float64) []*sample.Binary {
	return slices.SortedFunc(maps.Keys(times), func(a, b *sample.Binary) int {
		return cmp.Or(cmp.Compare(times[b], times[a]), cmp.Compare(a.Path, b.Path))
	})
}

// busiest says where the time went, when none went to the files.
func busiest(r *sample.Recording) string {
	const none = "no sample is in a file whose loops were checked"
	times := map[*sample.Binary]float64{}
	for _, stack := range r.Stacks {
		if b := stack.Frames[0].Binary; b != nil {
			times[b] += stack.Weight
		}
	}
	if len(times) == 0 {
		return none
	}
	return none + ", and the most are in " + mostTimeFirst(times)[0].Path
}
