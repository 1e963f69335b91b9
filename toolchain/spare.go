package toolchain

import (
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// Loading clang's libraries takes a third of a preview's time. A spare is a compiler that has
// done that, and now waits to read its arguments from a pipe, as a response file.
type spare struct {
	*child
	program, dir     string
	arguments, input *os.File
}

const (
	descriptors   = "/proc/self/fd"
	argumentsFile = descriptors + "/3"
)

// How long a spare waits: for the user's next save, or for the next step of an analysis.
const (
	untilNextSave = 5 * time.Minute
	untilNextStep = time.Second
)

type sparePool struct {
	mu      sync.Mutex
	waiting []*spare
}

var spares sparePool

// Preload has count compilers wait for the command's next runs, in place of any others.
// They use no CPU, and end with ctx or after some minutes.
func (c Command) Preload(ctx context.Context, count int) {
	if ctx.Err() == nil {
		spares.dismiss()
		spares.fill(ctx, c.process(), count, untilNextSave)
	}
}

// Expect has count compilers load for runs that follow in a moment.
func (c Command) Expect(ctx context.Context, count int) {
	spares.fill(ctx, c.process(), count, untilNextStep)
}

func (c Command) process() Process { return Process{Path: c.Compiler.Path, Dir: c.Dir} }

func programOf(p Process) string { return p.Path + " " + stamp(p.Path) }

func (s *spare) canRun(p Process) bool { return s.dir == p.Dir && s.program == programOf(p) }

func (pool *sparePool) dismiss() {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	for _, s := range pool.waiting {
		s.stop(nil)
	}
	pool.waiting = nil
}

// fill starts spares until count of them can run p.
func (pool *sparePool) fill(ctx context.Context, p Process, count int, lifetime time.Duration) {
	// Only Linux has that folder, and a wrapper may need to see the arguments.
	if !exists(descriptors) || !isClangDriver(programName(physical(p.Path))) || isScript(p.Path) || ctx.Err() != nil {
		return
	}
	pool.mu.Lock()
	defer pool.mu.Unlock()
	for _, s := range pool.waiting {
		if s.canRun(p) {
			count--
		}
	}
	for range count {
		s, err := startSpare(p)
		if err != nil {
			return
		}
		pool.waiting = append(pool.waiting, s)
		go func() {
			select {
			case <-s.done:
			case <-ctx.Done():
			case <-time.After(lifetime):
			}
			if pool.remove(slices.All, func(other *spare) bool { return other == s }) != nil {
				s.stop(nil)
			}
		}()
	}
}

func startSpare(p Process) (*spare, error) {
	readArguments, arguments, argumentsErr := os.Pipe()
	stdin, input, inputErr := os.Pipe()
	closeAll := func() { _ = errors.Join(readArguments.Close(), arguments.Close(), stdin.Close(), input.Close()) }
	if err := errors.Join(argumentsErr, inputErr); err != nil {
		closeAll()
		return nil, err
	}
	p.Args = []string{"@" + argumentsFile}
	s := &spare{start(p, stdin, readArguments), programOf(p), p.Dir, arguments, input}
	go func() {
		<-s.done
		closeAll()
	}()
	return s, nil
}

func (pool *sparePool) remove(order func([]*spare) iter.Seq2[int, *spare], wanted func(*spare) bool) *spare {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	for i, s := range order(pool.waiting) {
		if wanted(s) {
			pool.waiting = slices.Delete(pool.waiting, i, i+1)
			return s
		}
	}
	return nil
}

var responseEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// take gives p's arguments and input to a spare, or returns nil if none can run it.
func (pool *sparePool) take(p Process) *child {
	if slices.Contains(p.Args, "") {
		return nil
	}
	order := slices.Backward[[]*spare]
	if p.Urgent {
		order = slices.All
	}
	s := pool.remove(order, func(s *spare) bool { return s.canRun(p) })
	if s == nil {
		return nil
	}
	var text strings.Builder
	for _, arg := range p.Args {
		text.WriteString(`"` + responseEscapes.Replace(arg) + `" `)
	}
	go func() {
		send(s.arguments, []byte(text.String()))
		send(s.input, p.Stdin)
	}()
	return s.child
}

// lostArguments reports whether a spare was a wrapper under clang's name, which closed the pipe or read it empty.
func lostArguments(out Output) bool {
	return out.ExitCode != 0 && strings.Contains(out.Stderr, "error: no input files")
}

// send reports no error: if the reader has died, its end says why.
func send(pipe *os.File, data []byte) {
	_, _ = pipe.Write(data)
	_ = pipe.Close()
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
