package tune

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"loopls/toolchain/process"
	"loopls/tune/results"
	"loopls/tune/scratch"
)

// An ending is how a command ended.
type ending struct {
	status    int    // As the shell has it: a signal's number is added to signalStatus.
	hung      bool   // It was killed for taking too long.
	log       string // The end of what it printed, besides an output that was kept.
	cpu, wall time.Duration
}

const (
	signalStatus = 128
	lastSignal   = 31
	// The shell's statuses for a program that it cannot run, and cannot find.
	cannotRun, notFound = 126, 127
)

// start runs a command to its end. Its standard output goes to a file, or to the log if none is named.
// Files, unlike pipes, cost this process no time while the command is timed.
func (t *tuner) start(ctx context.Context, command process.Command, limit time.Duration, stdout string) (ending, error) {
	log, err := os.Create(t.copy.Temporary("messages"))
	if err != nil {
		return ending{}, err
	}
	defer func() { _ = log.Close() }() // Only the command writes to it.
	command.Stdout, command.Stderr = log, log
	if stdout != "" {
		file, err := os.Create(stdout)
		if err != nil {
			return ending{}, err
		}
		defer func() { _ = file.Close() }()
		command.Stdout = file
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	began := time.Now()
	state, err := scratch.Guarded(t.copy, func() (*os.ProcessState, error) { return command.Run(limited) })
	end := ending{wall: time.Since(began), hung: err != nil && limited.Err() != nil && ctx.Err() == nil, log: t.lastLines(log)}
	if end.hung {
		return end, nil
	}
	if err != nil {
		return ending{}, err
	}
	end.status, end.cpu = state.ExitCode(), state.UserTime()+state.SystemTime()
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		end.status = signalStatus + int(status.Signal())
	}
	return end, nil
}

// lastLines returns about a screen of a log, with the paths that the user knows.
func (t *tuner) lastLines(log *os.File) string {
	const screen = 2000
	info, err := log.Stat()
	if err != nil || info.Size() == 0 {
		return ""
	}
	data := make([]byte, min(info.Size(), screen))
	n, _ := log.ReadAt(data, info.Size()-int64(len(data))) // What cannot be read is left out.
	text := string(data[:n])
	if _, whole, found := strings.Cut(text, "\n"); found && info.Size() > screen {
		text = whole
	}
	return strings.ReplaceAll(strings.TrimRight(text, "\n"), t.copy.Root, t.checkout) + "\n"
}

// An execution is one run of the workload.
type execution struct {
	results.Results
	ending
}

func (t *tuner) stdoutFile() string { return t.copy.Temporary("stdout") }

// execute runs a variant, from the state in which its build left the copy.
func (t *tuner) execute(ctx context.Context, v *variant) (execution, error) {
	if err := t.copy.Restore(v.files); err != nil {
		return execution{}, err
	}
	// An output of an earlier run may lie there, and must not pass for this one's.
	before := map[string]time.Time{}
	for _, name := range t.Outputs {
		before[name] = modified(t.copy.Path(name))
	}
	end, err := t.start(ctx, t.run, t.runLimit, t.stdoutFile())
	switch signal := end.status - signalStatus; {
	case err != nil:
		return execution{}, err
	case end.hung:
		return execution{}, &rejection{why: fmt.Sprintf("hangs: it was stopped after %s", rounded(t.runLimit)), log: end.log, wrong: true, late: true}
	case signal > 0 && signal <= lastSignal:
		why := fmt.Sprintf("crashes: %s, or exits with status %d", syscall.Signal(signal), end.status) // Through a shell, the two look alike.
		return execution{}, &rejection{why: why, log: end.log, wrong: true}
	case end.status == cannotRun || end.status == notFound:
		return execution{}, &rejection{why: "cannot be started", log: end.log}
	}
	v.cpu = end.cpu
	stdout, err := os.ReadFile(t.stdoutFile())
	streams := []results.Stream{{Name: "standard output", Data: stdout}}
	for _, name := range t.Outputs {
		path := t.copy.Path(name)
		data, err := os.ReadFile(path)
		streams = append(streams, results.Stream{Name: name, Data: data, Missing: err != nil || modified(path).Equal(before[name])})
	}
	return execution{results.Results{Status: end.status, Streams: streams}, end}, err
}

func modified(path string) time.Time {
	if info, err := os.Stat(path); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// time runs a variant and holds it to the original's results. The original is never rejected: a fault of its own ends the search.
func (t *tuner) time(ctx context.Context, v *variant) (time.Duration, error) {
	run, err := t.execute(ctx, v)
	if err == nil {
		err = t.judge(ctx, v, run.Results)
	}
	if failed, ok := errors.AsType[*rejection](err); ok && v == t.original {
		if failed.late {
			return 0, fmt.Errorf("the unchanged program took over %d times as long as at first; tune it when the machine is quieter", hangFactor)
		}
		if !failed.unequal { // No other way of comparing would help.
			return 0, fmt.Errorf("in a later run, the unchanged program %s\n%s", failed.why, failed.log)
		}
		return 0, fmt.Errorf("the results of the unchanged program vary from run to run, so no change can be judged: a second run %s. "+
			"Fix its seed, send times to standard error, or give --tolerance or --check", failed.why)
	}
	if t.report.WallClock {
		return run.wall, err
	}
	return run.cpu, err
}

func (t *tuner) judge(ctx context.Context, v *variant, got results.Results) error {
	expected := t.expected
	if t.Check != "" {
		expected.Streams = nil
	}
	if difference := expected.Difference(got, t.Tolerance); difference != "" {
		return &rejection{why: "gives other results: " + difference, wrong: true, unequal: got.Status == expected.Status}
	}
	if t.Check == "" || v.checked { // A check may take far longer than a run.
		return nil
	}
	stdout, err := os.Open(t.stdoutFile())
	if err != nil {
		return err
	}
	defer func() { _ = stdout.Close() }() // It was only read.
	check := t.check
	check.Stdin, check.Env = stdout, append(slices.Clone(check.Env), "LOOPLS_STDOUT="+stdout.Name())
	end, err := t.start(ctx, check, max(t.Budget, t.runLimit), "")
	if err == nil && (end.hung || end.status != 0) {
		return &rejection{why: "fails the --check command", log: end.log, wrong: true}
	}
	v.checked = true
	return err
}

func rounded(d time.Duration) time.Duration { return d.Round(time.Second) }
