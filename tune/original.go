package tune

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"loopls/measure/sample"
)

const (
	// A candidate hangs if it takes this many times as long as the original did. Load alone rarely does that.
	hangFactor = 10
	// Short commands get more: a disk or a busy machine can hold up any for seconds.
	leastRunLimit, leastBuildLimit = 10 * time.Second, 2 * time.Minute
	// shortestRun is about three times what it takes to start a command, which would drown a shorter one.
	shortestRun = 15 * time.Millisecond
	// firstRuns is how often the original must give the same results before anything is tried. Each later run of it is held to them too.
	firstRuns = 2
	// parallel is how many cores a run must keep busy to be timed by the clock on the wall.
	parallel = 1.2
)

// measureOriginal builds, runs and samples the unchanged program, and makes sure that an edit could reach what runs.
func (t *tuner) measureOriginal(ctx context.Context) (*profile, error) {
	t.buildLimit, t.runLimit = t.Budget, t.Budget
	if err := t.buildOriginal(ctx); err != nil {
		return nil, err
	}
	if err := t.runOriginal(ctx); err != nil {
		return nil, err
	}
	recording, err := t.sample(ctx, t.original)
	if err != nil {
		return nil, err
	}
	defer recording.Close()
	if err := t.findBinaries(recording); err != nil {
		return nil, err
	}
	if t.original.code, err = t.digest(); err != nil {
		return nil, err
	}
	p, err := t.profile(ctx, t.original, recording)
	if err == nil {
		t.report.Notes = append(t.report.Notes, p.notes...)
	}
	return p, err
}

func (t *tuner) buildOriginal(ctx context.Context) (err error) {
	t.Progress("building")
	if t.pristine, err = t.copy.Save(); err != nil {
		return err
	}
	start := time.Now()
	t.original = &variant{}
	err = t.compile(ctx, t.original, &variant{files: t.pristine}, true)
	if failed, ok := errors.AsType[*rejection](err); ok {
		return fmt.Errorf("the unchanged program %s\n%sIt was built in a copy of %s, without version control's folders; "+
			"if it needs files above that, run loopls from there", failed.why, failed.log, t.checkout)
	}
	if err != nil {
		return err
	}
	t.buildLimit = max(hangFactor*time.Since(start), leastBuildLimit)
	if len(t.original.compiles) == 0 {
		return errors.New("the build command started no C or C++ compiler that loopls could see, though every source was made to look new. " +
			"If it found nothing to do, force it, as with `make -B`. If it computes the compiler's path, name the compiler, as with `make CC=gcc`. " +
			"A build folder must lie under " + t.checkout)
	}
	strays, err := t.copy.Strays()
	if len(strays) > 0 {
		return t.builtOutside(strays[0])
	}
	return err
}

// builtOutside refuses a build of which no snapshot holds all: candidates would mix, and the user would be left with the last.
func (t *tuner) builtOutside(path string) error {
	return fmt.Errorf("the build writes %s, outside the copy of %s, so candidates would overwrite each other there, and your own build; "+
		"keep all that it makes under that folder, or run loopls from one that holds both", path, t.checkout)
}

func (t *tuner) runOriginal(ctx context.Context) error {
	t.Progress("running")
	first, err := t.execute(ctx, t.original)
	if failed, ok := errors.AsType[*rejection](err); ok {
		return fmt.Errorf("the unchanged program %s\n%s", failed.why, failed.log)
	}
	if err != nil {
		return err
	}
	t.expected, t.runLimit = first.Results, max(hangFactor*first.wall, leastRunLimit)
	t.report.WallClock = first.cpu.Seconds() > parallel*first.wall.Seconds()
	for _, stream := range first.Streams {
		if stream.Missing {
			return fmt.Errorf("the run did not write %s, which --output names", stream.Name)
		}
	}
	if first.cpu < shortestRun && first.Status != 0 {
		return fmt.Errorf("the run failed at once, with exit status %d\n%s", first.Status, first.log)
	}
	if first.cpu < shortestRun {
		return errors.New("the run is too short to measure; give it more work, so that it computes for about a second")
	}
	if first.Status != 0 {
		t.note("the run ends with exit status %d, which every candidate must keep", first.Status)
	}
	if t.Check == "" && len(t.Outputs) == 0 && len(first.Streams[0].Data) == 0 {
		t.note("the run prints nothing, so only its exit status shows a wrong result; add --output or --check")
	}
	if err := t.keepExpected(); err != nil {
		return err
	}
	for range firstRuns {
		if _, err := t.time(ctx, t.original); err != nil {
			return err
		}
	}
	return nil
}

// keepExpected writes the original's results to files, for the check command.
func (t *tuner) keepExpected() error {
	folder := t.copy.Temporary("expected")
	t.check.Env = append(t.check.Env, "LOOPLS_EXPECTED="+folder)
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	for i, name := range append([]string{"stdout"}, t.Outputs...) {
		if err := os.WriteFile(filepath.Join(folder, filepath.Base(name)), t.expected.Streams[i].Data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// findBinaries finds the sampled binaries that the build made in the copy.
func (t *tuner) findBinaries(recording *sample.Recording) error {
	weights := map[string]float64{}
	for _, stack := range recording.Stacks {
		for i, frame := range stack.Frames {
			switch {
			case frame.Binary == nil:
			case i == 0:
				weights[frame.Binary.Path] += stack.Weight
			default:
				weights[frame.Binary.Path] += 0 // A caller may change too.
			}
		}
	}
	var busiest string
	for _, path := range slices.Sorted(maps.Keys(weights)) {
		switch name, inside := t.copy.Name(path); {
		case inside && t.original.files[name] != t.pristine[name]:
			t.binaries = append(t.binaries, name)
		case !inside && modified(path).After(t.started): // The build installs it.
			return t.builtOutside(path)
		}
		if weights[path] > weights[busiest] {
			busiest = path
		}
	}
	if len(t.binaries) > 0 {
		return nil
	}
	if name, inside := t.copy.Name(busiest); inside {
		return fmt.Errorf("the run spends its time in %s, which the build command did not make, so no edit would reach it", name)
	}
	return fmt.Errorf("the run spends its time in %s, outside the copy of %s, so no edit would reach it; "+
		"build the program under that folder, and run it by a relative path", busiest, t.checkout)
}
