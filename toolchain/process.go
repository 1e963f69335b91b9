// Package toolchain finds clang, reads compile commands, filters their flags,
// and starts every child process.
package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// The limits on one child process.
const (
	TimeLimit   = 5 * time.Minute
	OutputLimit = 1 << 30 // Bytes, on each stream and in each file that it writes.
	MemoryLimit = 8 << 30
)

// A Process is one run of a compiler tool.
type Process struct {
	Path  string
	Args  []string
	Dir   string
	Stdin []byte
	// Urgent takes the spare that has had the most time to load.
	Urgent bool

	timeLimit   time.Duration // Zero means TimeLimit.
	outputLimit int           // Zero means OutputLimit.
	meanwhile   func()        // If not nil, it is called once the process is under way.
}

// Output is what a process that ended by itself left behind.
type Output struct {
	Stdout, Stderr string
	ExitCode       int
}

// Run runs p within the limits and in a clean environment. A compile error is
// an exit code; a crash, a hang, a flood or a cancel is an error. Neither p nor
// its children outlive the call, or this program.
func Run(ctx context.Context, p Process) (Output, error) {
	if ctx.Err() != nil {
		return Output{}, context.Cause(ctx)
	}
	if c := spares.take(p); c != nil {
		if out, err := c.await(ctx, p); !lostArguments(out) {
			return out, err
		}
	}
	return start(p, bytes.NewReader(p.Stdin)).await(ctx, p)
}

func (c *child) await(ctx context.Context, p Process) (Output, error) {
	name, timeLimit := filepath.Base(p.Path), cmp.Or(p.timeLimit, TimeLimit)
	ctx, cancel := context.WithTimeoutCause(ctx, timeLimit, fmt.Errorf("%s did not finish in %v and was stopped", name, timeLimit))
	defer cancel()
	defer c.stop(nil)
	if p.meanwhile != nil {
		p.meanwhile()
	}
	select {
	case <-c.done:
	case <-ctx.Done():
		c.stop(context.Cause(ctx))
		<-c.done
	}
	if c.err != nil {
		return Output{}, c.err
	}
	out := Output{c.stdout.String(), c.stderr.String(), c.state.ExitCode()}
	return out, crash(name, c.state, out.Stderr)
}

// A child is a process that was started. Its other fields may be read once done is closed.
type child struct {
	stop context.CancelCauseFunc
	done chan struct{}

	stdout, stderr capture
	state          *os.ProcessState
	err            error // Why it was stopped, or could not start.
}

func start(p Process, stdin io.Reader, more ...*os.File) *child {
	name, limit := filepath.Base(p.Path), cmp.Or(p.outputLimit, OutputLimit)
	ctx, stop := context.WithCancelCause(context.Background())
	empty := capture{room: limit, overflow: func() { stop(fmt.Errorf("%s wrote more than %d MiB and was stopped", name, limit>>20)) }}
	c := &child{stop: stop, done: make(chan struct{}), stdout: empty, stderr: empty}
	cmd := exec.CommandContext(ctx, p.Path, p.Args...)
	cmd.Dir, cmd.Env, cmd.ExtraFiles = p.Dir, environment(p.Path), more
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, &c.stdout, &c.stderr
	cmd.WaitDelay = 5 * time.Second // A stray grandchild may hold the pipes open.
	go func() {
		defer close(c.done)
		err := runConfined(cmd)
		if c.state, c.err = cmd.ProcessState, context.Cause(ctx); c.err == nil && c.state == nil {
			c.err = fmt.Errorf("cannot run %s: %w", name, err)
		}
	}()
	return c
}

var (
	outOfMemory = regexp.MustCompile(`(?m)^(LLVM ERROR: out of memory|terminate called .*bad_alloc)`)
	fatalError  = regexp.MustCompile(`(?m)^(?:LLVM ERROR|fatal error: error in backend): (.*)`)
	crashReport = regexp.MustCompile(`(?m)^(PLEASE submit a bug report|Stack dump:)`)
)

// crash tells a tool's own failure from its verdict on the source.
func crash(name string, state *os.ProcessState, stderr string) error {
	if state.Success() {
		return nil
	}
	const enough = 1 << 20 // Dumps come first, and the cause last.
	stderr = stderr[max(0, len(stderr)-enough):]
	if outOfMemory.MatchString(stderr) {
		return fmt.Errorf("%s ran out of memory (the limit is %d GiB)", name, MemoryLimit>>30)
	}
	if fatal := fatalError.FindStringSubmatch(stderr); fatal != nil {
		return fmt.Errorf("%s crashed: %.200s", name, fatal[1])
	}
	const firstSignalStatus = 128 // Shells add the signal to it, and Windows exceptions lie far above.
	if code := state.ExitCode(); code < 0 || code > firstSignalStatus || crashReport.MatchString(stderr) {
		return fmt.Errorf("%s crashed (%s); another version of clang may compile this file", name, state)
	}
	return nil
}

// capture collects a stream in pieces, so that a large one is copied only once.
type capture struct {
	pieces   []string
	room     int
	overflow func()
}

func (c *capture) Write(data []byte) (int, error) {
	if c.room -= len(data); c.room < 0 {
		c.overflow()
		return 0, errors.New("too much output")
	}
	c.pieces = append(c.pieces, string(data))
	return len(data), nil
}

func (c *capture) String() string { return strings.Join(c.pieces, "") }

// inherited are the variables that only say where headers and the system are.
// Others can add flags, load libraries or name log files.
var inherited = []string{
	"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "INCLUDE", "SDKROOT", "MACOSX_DEPLOYMENT_TARGET",
	"SystemRoot", "SystemDrive", "ProgramData", "TEMP", "TMP",
}

// mallocTuning makes glibc's heap grow in few, huge pages, which saves clang about 5% of its time.
const mallocTuning = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=33554432:glibc.malloc.mmap_threshold=33554432:glibc.malloc.tcache_count=1000"

func environment(program string) []string {
	path := append([]string{filepath.Dir(program)}, systemPath()...)
	env := []string{"LC_ALL=C", "LLVM_DISABLE_SYMBOLIZATION=1", mallocTuning, "PATH=" + strings.Join(path, string(os.PathListSeparator))}
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// Scratch makes a temporary folder. It goes when remove is called, or when this program dies.
func Scratch() (dir string, remove func(), err error) {
	dir, err = os.MkdirTemp("", "loopls-")
	if err != nil {
		return "", nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	dismiss, err := removeAtDeath(dir)
	if err != nil {
		return "", nil, errors.Join(err, os.Remove(dir))
	}
	return dir, func() {
		_ = os.RemoveAll(dir)
		dismiss()
	}, nil
}
