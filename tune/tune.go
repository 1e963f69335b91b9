// Package tune makes a program faster by trial: it builds a scratch copy, samples a run, tries what package advice
// proposes for the hot loops, and keeps what measures faster with the same results.
//
// The search is greedy, in rounds (search.go). The first tries edits under the user's own build, so that the patch is of
// use by itself. The second tries the build's choices (choices.go). The third samples again, since another compiler or -march
// moves the hot loops and their causes. The last tries the rejected choices again, since new vector code may gain from them.
//
// Each candidate is built (build.go), run (run.go), and timed against the best so far.
// The winner of many trials looks better than it is, so what is reported is measured once more, on fresh runs (confirm.go).
package tune

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"loopls/toolchain/process"
	"loopls/tune/results"
	"loopls/tune/scratch"
)

// Options say what to tune. The commands are lines for the shell that the user typed.
type Options struct {
	Build, Run string
	Paths      []string // The files and folders that may be edited.

	Check     string   // If set, it judges a run's output in place of a comparison.
	Outputs   []string // Files that a run writes.
	Tolerance float64

	Budget   time.Duration
	Progress func(step string) // Told what is being done.
}

// DefaultBudget leaves the last measurements room to end within ten minutes.
const DefaultBudget = 9 * time.Minute

// The parts of the budget by which each round ends. The rest is for the confirmation. Time that a round leaves goes to the next.
const (
	editsEnd     = 0.3
	choicesEnd   = 0.5
	moreEditsEnd = 0.8
	searchEnd    = 0.88
)

// A tuner is the state of one search.
type tuner struct {
	Options
	checkout string
	editable []string // Paths, from the checkout's top.
	started  time.Time

	copy                 *scratch.Copy
	build, run, check    process.Command
	pristine             scratch.Snapshot // Before any build.
	buildsOnce           bool             // The build command works only on the pristine copy.
	buildLimit, runLimit time.Duration    // After which a candidate counts as hung.
	binaries             []string         // Those that the build makes and the run executes, from the copy's top.
	original             *variant
	expected             results.Results
	sources              map[string][]byte  // The checkout's text of each file for which there are candidates.
	proposed             map[string]*Change // By their identity.
	brokenFunctions      map[string]bool    // Those of which a promise proved false.

	report Report
}

// Run tunes the program. It is an error if the unchanged program cannot be built, run or sampled, or if its results vary.
func Run(ctx context.Context, options Options) (*Report, error) {
	t, err := newTuner(ctx, options)
	if err != nil {
		return nil, err
	}
	defer t.copy.Close()
	first, err := t.measureOriginal(ctx)
	if err != nil {
		return nil, err
	}
	best, edited, err := t.rounds(ctx, first)
	if err != nil {
		return nil, err
	}
	if err := t.confirm(ctx, best, edited); err != nil {
		return nil, err
	}
	t.report.Hot, t.report.Took, t.report.Budget = first.hottest(), time.Since(t.started), t.Budget
	return &t.report, nil
}

// newTuner copies the checkout. The caller closes the copy.
func newTuner(ctx context.Context, options Options) (*tuner, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("tune samples the program, which needs Linux")
	}
	t := &tuner{
		Options: options, started: time.Now(),
		sources: map[string][]byte{}, proposed: map[string]*Change{}, brokenFunctions: map[string]bool{},
	}
	dir, err := t.findCheckout()
	if err != nil {
		return nil, err
	}
	if dir != t.checkout {
		t.report.Folder = t.checkout
	}
	t.Progress("copying " + t.checkout)
	if t.copy, err = scratch.New(t.checkout, dir); err != nil {
		return nil, err
	}
	if !t.copy.Guard(ctx) {
		t.Progress("this system cannot guard the checkout: paths to it are rewritten in the copy, but not any that the build computes")
	}
	t.build, t.run, t.check = t.copy.Command(t.Build), t.copy.Command(t.Run), t.copy.Command(t.Check)
	return t, nil
}

// rounds returns the best variant, and the best without choices.
func (t *tuner) rounds(ctx context.Context, first *profile) (best, edited *variant, err error) {
	start, left := time.Now(), t.Budget-time.Since(t.started)
	by := func(part float64) time.Time { return start.Add(time.Duration(part * float64(left))) }

	candidates, err := t.candidates(ctx, first, by(editsEnd))
	if err != nil {
		return nil, nil, err
	}
	edited, err = t.search(ctx, round{base: t.original, end: by(editsEnd)}, t.untried(withoutFlags(candidates), recipe{}))
	if err != nil {
		return nil, nil, err
	}
	choices := t.buildChoices(ctx, first)
	chosen, err := t.search(ctx, round{base: edited, end: by(choicesEnd)}, choices)
	if err == nil && chosen != t.original {
		candidates, err = t.candidatesAfter(ctx, chosen, by(moreEditsEnd))
	}
	if err != nil {
		return nil, nil, err
	}
	best, err = t.search(ctx, round{base: chosen, ownBuild: edited, end: by(moreEditsEnd)}, t.untried(candidates, chosen.recipe))
	if err != nil {
		return nil, nil, err
	}
	best, err = t.search(ctx, round{base: best, end: by(searchEnd)}, stillOpen(choices, best))
	return best, edited, err
}

// findCheckout takes the lowest folder that holds the working directory, which it returns, and all Paths.
func (t *tuner) findCheckout() (dir string, err error) {
	if dir, err = realPath("."); err != nil {
		return "", err
	}
	t.checkout = dir
	var paths []string
	for _, given := range t.Paths {
		path, err := realPath(given)
		if err != nil {
			return "", err
		}
		for !isUnder(path, t.checkout) {
			t.checkout = filepath.Dir(t.checkout)
		}
		paths = append(paths, path)
	}
	for _, path := range paths {
		name, err := filepath.Rel(t.checkout, path)
		if err != nil {
			return "", err
		}
		t.editable = append(t.editable, name)
	}
	return dir, nil
}

func realPath(given string) (string, error) {
	path, err := filepath.Abs(given)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot read %s: %w", given, cause.Err)
	}
	return path, err
}

func isUnder(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// isPatchable reports whether a file of a variant's copy, which has this text, is one of the checkout's that may be edited.
// One that the build writes is not.
func (t *tuner) isPatchable(v *variant, name string, text []byte) bool {
	if _, edited := v.texts[name]; edited {
		return true
	}
	source, err := os.ReadFile(filepath.Join(t.checkout, name))
	if err != nil || string(source) != string(text) {
		return false
	}
	t.sources[name] = source
	return true
}

func (t *tuner) note(format string, args ...any) {
	t.report.Notes = append(t.report.Notes, fmt.Sprintf(format, args...))
}
