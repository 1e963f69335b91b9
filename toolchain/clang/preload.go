package clang

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"loopls/toolchain/internal/paths"
	"loopls/toolchain/process"
)

// A preloaded compiler has loaded its libraries, and waits to read its arguments from a pipe, as
// a response file. On a large file that saves a quarter of the time from a save to its answer.
type preloaded struct {
	*process.Child
	path, stamp, dir string
	arguments, input *os.File // Our ends of its pipes.
}

const (
	descriptors   = "/proc/self/fd"
	argumentsFile = descriptors + "/3"
	// After maxIdle without a save, the user has likely turned to something else.
	maxIdle = 5 * time.Minute
)

// idle holds the preloaded compilers that no run has taken yet.
var idle struct {
	sync.Mutex
	compilers []*preloaded
}

// Preload has count compilers wait for the next runs of path in dir, in place of any others.
// They use no CPU, and end with ctx or after some minutes.
func Preload(ctx context.Context, path, dir string, count int) {
	if ctx.Err() != nil {
		return
	}
	idle.Lock()
	defer idle.Unlock()
	for _, p := range idle.compilers {
		p.Stop()
	}
	idle.compilers = nil
	if !canPreload(path) {
		return
	}
	for range count {
		p, err := startPreloaded(path, dir)
		if err != nil {
			return // Runs start their own compilers.
		}
		idle.compilers = append(idle.compilers, p)
		go p.expire(ctx)
	}
}

// canPreload is true only on Linux, and not for a wrapper, which may need to see the arguments.
func canPreload(path string) bool {
	return paths.Exists(descriptors) && IsDriver(path) && !isScript(path)
}

func isScript(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 2))
	return string(start) == "#!"
}

func startPreloaded(path, dir string) (*preloaded, error) {
	readArguments, arguments, argumentsErr := os.Pipe()
	stdin, input, inputErr := os.Pipe()
	closeAll := func() { _ = errors.Join(readArguments.Close(), arguments.Close(), stdin.Close(), input.Close()) }
	if err := errors.Join(argumentsErr, inputErr); err != nil {
		closeAll()
		return nil, err
	}
	run := Invocation{Path: path, Dir: dir, Args: []string{"@" + argumentsFile}}
	child := process.Start(run.spec(), stdin, readArguments)
	go func() {
		<-child.Done()
		closeAll()
	}()
	return &preloaded{child, path, paths.Stamp(path), dir, arguments, input}, nil
}

// expire stops the compiler if no run takes it in time.
func (p *preloaded) expire(ctx context.Context) {
	select {
	case <-p.Done():
	case <-ctx.Done():
	case <-time.After(maxIdle):
	}
	if takeIdle(func(other *preloaded) bool { return other == p }) != nil {
		p.Stop()
	}
}

// takeIdle removes and returns a compiler that is wanted, or nil.
func takeIdle(wanted func(*preloaded) bool) *preloaded {
	idle.Lock()
	defer idle.Unlock()
	i := slices.IndexFunc(idle.compilers, wanted)
	if i < 0 {
		return nil
	}
	p := idle.compilers[i]
	idle.compilers = slices.Delete(idle.compilers, i, i+1)
	return p
}

// runPreloaded gives the run to a compiler that waits. ran is false if none could do it.
func runPreloaded(ctx context.Context, run Invocation) (out process.Output, ran bool, err error) {
	if ctx.Err() != nil || slices.Contains(run.Args, "") { // A response file cannot hold an empty word.
		return out, false, nil
	}
	if process.HasLowPriority(ctx) { // They are kept for a run that someone waits for.
		return out, false, nil
	}
	p := takeIdle(func(p *preloaded) bool {
		return p.path == run.Path && p.dir == run.Dir && p.stamp == paths.Stamp(run.Path)
	})
	if p == nil {
		return out, false, nil
	}
	go func() {
		send(p.arguments, responseFile(run.Args))
		send(p.input, run.Stdin)
	}()
	out, err = p.Wait(ctx)
	// A compiled wrapper under clang's name may have closed the pipe, or read it empty.
	lostArguments := out.ExitCode != 0 && strings.Contains(out.Stderr, "error: no input files")
	return out, !lostArguments, err
}

var responseEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func responseFile(args []string) (text []byte) {
	for _, arg := range args {
		text = append(text, `"`+responseEscapes.Replace(arg)+`" `...)
	}
	return text
}

// send reports no error: if the reader has died, its end says why.
func send(pipe *os.File, data []byte) {
	_, _ = pipe.Write(data)
	_ = pipe.Close()
}
