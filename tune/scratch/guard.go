package scratch

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"

	"github.com/kballard/go-shellquote"

	"loopls/toolchain/process"
)

// mountCopy hides the checkout behind the copy, and then runs the rest of its arguments.
const mountCopy = `mount --bind "$1" "$2" && shift 2 && exec "$@"`

// Guard has the kernel keep commands from the checkout, by whatever path they compute or keep in a binary file.
// It reports whether the system has a way.
//
// The better way is a mount namespace in which the checkout's path leads to the copy, since such a build then works.
// Containers seldom allow one, and there Landlock makes its writes fail.
func (c *Copy) Guard(ctx context.Context) bool {
	mount := []string{"/bin/sh", "-c", mountCopy, "sh", c.Root, c.checkout}
	asRoot := slices.Concat([]string{"unshare", "--mount"}, mount)
	// Only root may mount, so a user is that for a moment, and then themselves again.
	asUser := slices.Concat([]string{"unshare", "--map-root-user", "--mount"}, mount,
		[]string{"unshare", fmt.Sprint("--map-user=", os.Getuid()), fmt.Sprint("--map-group=", os.Getgid())})
	for _, c.guard = range [][]string{asRoot, asUser} {
		if state, err := c.Command("true").Run(ctx); err == nil && state.Success() {
			return true
		}
	}
	c.guard, c.landlocked = nil, hasLandlock()
	if c.landlocked { // It also forbids new files right in the checkout's parents, of which the temporary folder may be one.
		c.env = append(c.env, "TMPDIR="+c.folder)
	}
	return c.landlocked
}

// Guarded calls a function that runs a Command. Commands are to be run in no other way.
func Guarded[T any](c *Copy, run func() (T, error)) (result T, err error) {
	if !c.landlocked {
		return run()
	}
	var thread sync.WaitGroup
	thread.Go(func() {
		runtime.LockOSThread() // It is never unlocked, so the thread and its limits end with this goroutine.
		if err = forbidWrites(c.checkout); err == nil {
			result, err = run()
		}
	})
	thread.Wait()
	return result, err
}

// Command returns a line that the user typed, made to run in the copy. A compiler that it names works after the next Choose.
func (c *Copy) Command(line string) process.Command {
	line = c.relocator.text(line)
	if c.guard != nil {
		line = "exec " + shellquote.Join(slices.Concat(c.guard, []string{"/bin/sh", "-c", line})...)
	}
	return process.Command{Line: line, Dir: c.dir, Env: append(slices.Clone(c.env), "PWD="+c.dir)}
}
