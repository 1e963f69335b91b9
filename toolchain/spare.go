package toolchain

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// Loading clang's libraries takes a third of a preview's time. A spare is a compiler that has
// done that, and now waits to read its arguments from standard input, as a response file.
type spare struct {
	*child
	program, dir string
	arguments    *os.File
}

const standardInput = "/dev/stdin"

type sparePool struct {
	mu      sync.Mutex
	waiting []*spare
}

var spares sparePool

// Preload has count compilers wait for the command's next runs, in place of any others.
// They use no CPU, and end with ctx or after some minutes.
func (c Command) Preload(ctx context.Context, count int) {
	spares.start(ctx, Process{Path: c.Compiler.Path, Dir: c.Dir}, count, 5*time.Minute)
}

func programOf(p Process) string { return p.Path + " " + stamp(p.Path) }

func (pool *sparePool) start(ctx context.Context, p Process, count int, lifetime time.Duration) {
	// Windows has no such file, and a wrapper script may need to see the arguments.
	if !exists(standardInput) || isScript(p.Path) || ctx.Err() != nil {
		return
	}
	pool.mu.Lock()
	defer pool.mu.Unlock()
	for _, s := range pool.waiting {
		s.stop(nil)
	}
	pool.waiting = nil
	for range count {
		stdin, arguments, err := os.Pipe()
		if err != nil {
			return
		}
		p.Args = []string{"@" + standardInput}
		s := &spare{start(p, stdin), programOf(p), p.Dir, arguments}
		pool.waiting = append(pool.waiting, s)
		go func() {
			select {
			case <-s.done:
			case <-ctx.Done():
			case <-time.After(lifetime):
			}
			if pool.remove(func(other *spare) bool { return other == s }) != nil {
				s.stop(nil)
			}
			<-s.done
			_, _ = stdin.Close(), arguments.Close()
		}()
	}
}

func (pool *sparePool) remove(wanted func(*spare) bool) *spare {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	i := slices.IndexFunc(pool.waiting, wanted)
	if i < 0 {
		return nil
	}
	s := pool.waiting[i]
	pool.waiting = slices.Delete(pool.waiting, i, i+1)
	return s
}

var responseEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// take gives p's arguments to a spare, or returns nil if none can run it.
func (pool *sparePool) take(p Process) *child {
	if p.Stdin != nil || slices.Contains(p.Args, "") {
		return nil
	}
	s := pool.remove(func(s *spare) bool { return s.dir == p.Dir && s.program == programOf(p) })
	if s == nil {
		return nil
	}
	var text strings.Builder
	for _, arg := range p.Args {
		text.WriteString(`"` + responseEscapes.Replace(arg) + `" `)
	}
	go func() {
		_, _ = s.arguments.WriteString(text.String()) // If it has died, its end says why.
		_ = s.arguments.Close()
	}()
	return s.child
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
