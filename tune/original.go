package tune

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"loopls/internal/lists"
	"loopls/report"
	"loopls/tune/results"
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
	// parallel is how many threads must work at once for a run to be timed by the clock on the wall.
	parallel = 1.2
	// idle is the part of a core below which a run does more waiting than computing.
	idle = 0.5
)

// measureOriginal builds, runs and samples the unchanged program, and makes sure that an edit could reach what runs.
func (t *tuner) measureOriginal(ctx context.Context) (*profile, error) {
	t.buildLimit, t.runLimit = max(t.Budget, leastBuildLimit), max(t.Budget, leastRunLimit)
	if err := t.buildOriginal(ctx); err != nil {
		return nil, err
	}
	first, err := t.runOriginal(ctx)
	if err != nil {
		return nil, err
	}
	if err := t.expect(ctx, first); err != nil {
		return nil, err
	}
	recording, err := t.sample(ctx, t.original)
	if err != nil {
		return nil, err
	}
	defer recording.Close()
	t.chooseClock(first.cpu.Seconds()/first.wall.Seconds(), recording.Parallelism())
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
		return t.unusable(failed)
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

// unusable explains a fault of the unchanged program, which the user has not seen in the checkout.
func (t *tuner) unusable(failed *rejection) error {
	advice := t.copyAdvice()
	if failed.late {
		advice = "if it only needs longer, give a larger --budget"
	}
	return fmt.Errorf("the unchanged program %s\n%snote: %s", failed.why, failed.log, advice)
}

func (t *tuner) copyAdvice() string {
	return "commands run in a copy of " + t.checkout + ", without version control's folders; " +
		"if they need files above that, give absolute paths, or run loopls from there"
}

// runOriginal returns the first run, if it is one that candidates can be compared with.
func (t *tuner) runOriginal(ctx context.Context) (execution, error) {
	t.Progress("running")
	first, err := t.execute(ctx, t.original)
	if failed, ok := errors.AsType[*rejection](err); ok {
		return first, t.unusable(failed)
	}
	missing := slices.IndexFunc(first.Streams, func(s results.Stream) bool { return s.Missing })
	switch {
	case err != nil:
	case first.cpu < shortestRun && first.Status != 0:
		err = t.unusable(&rejection{why: fmt.Sprint("fails at once, with exit status ", first.Status), log: first.log})
	case missing >= 0:
		err = fmt.Errorf("the run did not write %s, which --output names\n%s", first.Streams[missing].Name, first.log)
	case first.cpu < shortestRun:
		err = errors.New("the run is too short to measure; give it more work, so that it computes for about a second")
	}
	return first, err
}

// expect makes a run's results those that all must give, and holds the original to them.
func (t *tuner) expect(ctx context.Context, first execution) error {
	t.expected, t.runLimit = first.Results, max(hangFactor*first.wall, leastRunLimit)
	if first.Status != 0 {
		t.note("the run ends with exit status %d%s, which every candidate must keep; %s", first.Status, lastWords(first.log), t.copyAdvice())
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

// lastWords quotes the last line of a log.
func lastWords(log string) string {
	if log = strings.TrimSpace(log); log == "" {
		return ""
	}
	return fmt.Sprintf(" after %q", log[strings.LastIndexByte(log, '\n')+1:])
}

// chooseClock goes by the cores that a run kept busy, and the threads that wanted one. CPU time would count their waiting for each other.
func (t *tuner) chooseClock(cores, threads float64) {
	t.report.WallClock = cores > parallel || threads > parallel
	switch {
	case t.report.WallClock && cores <= parallel:
		t.note("the run's threads got only %.1f cores between them; if the machine is busy, a gain may come from how they wait, so tune again on a quiet one", cores)
	case cores < idle:
		t.note("the run computed for only %s of the time that it took; unless the machine was busy, it will gain less than its CPU time does", report.Percent(cores))
	}
}

// keepExpected writes the original's results to files, for the check command.
func (t *tuner) keepExpected() error {
	folder := t.copy.Temporary("expected")
	t.check.Env = append(t.check.Env, "LOOPLS_EXPECTED="+folder)
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	names := lists.Map(append([]string{"stdout"}, t.Outputs...), filepath.Base)
	if t.Check != "" && len(lists.Distinct(names)) < len(names) {
		return errors.New("--check gets each --output file by its base name, so those must differ from each other and from `stdout`")
	}
	for i, name := range names {
		if err := os.WriteFile(filepath.Join(folder, name), t.expected.Streams[i].Data, 0o600); err != nil {
			return err
		}
	}
	return nil
}
