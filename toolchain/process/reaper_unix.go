//go:build unix

package process

import (
	"fmt"
	"log/slog"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/kballard/go-shellquote"
)

// A reaper cleans up after this program, which cannot do so itself if it is killed.
//
// It is one shell, started on first use, that reads its commands from a pipe that only we hold.
// When we die the pipe closes, and the shell exits and calls its function reap. We define that
// function anew whenever a process group or a folder comes or goes:
//
//	reap() { kill -s KILL -- -4711 -4712; rm -rf -- /tmp/loopls-123 || ...; }; trap reap EXIT
//
// If we die while writing, half a definition is a syntax error, and the one before it holds.
type reaper struct {
	mu      sync.Mutex
	groups  map[string]bool // As kill takes them: the leader's id, negated.
	folders map[string]bool
	pipe    *os.File // To the shell. Nil before the first use.
	failed  bool     // No shell can be started here.
}

var theReaper = reaper{groups: map[string]bool{}, folders: map[string]bool{}}

// killAtDeath has a process group killed when this program dies, unless forget is called first.
func killAtDeath(group int) (forget func()) {
	return theReaper.add(theReaper.groups, strconv.Itoa(-group))
}

// removeAtDeath does the same for a folder.
func removeAtDeath(dir string) (forget func()) {
	if absolute, err := filepath.Abs(dir); err == nil { // The shell runs elsewhere.
		dir = absolute
	}
	return theReaper.add(theReaper.folders, dir)
}

func (r *reaper) add(set map[string]bool, name string) (forget func()) {
	r.update(func() { set[name] = true })
	return func() { r.update(func() { delete(set, name) }) }
}

// update makes a change and tells the shell.
func (r *reaper) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	if r.failed || r.send() == nil {
		return
	}
	// There is no shell yet, or someone has killed it. The pipe keeps our words until a new one reads them.
	commands, pipe, err := os.Pipe()
	if err != nil {
		return // The next change tries again.
	}
	_ = r.pipe.Close() // Fails if there was none.
	r.pipe = pipe
	go r.runShell(commands)
	_ = r.send() // Fails only if the shell does not start, which runShell reports.
}

func (r *reaper) send() error {
	var script strings.Builder
	script.WriteString("reap() { :; ") // A function may not be empty.
	if len(r.groups) > 0 {
		fmt.Fprintf(&script, "kill -s KILL -- %s; ", quoted(r.groups))
	}
	if len(r.folders) > 0 {
		// A process that is being killed may add one last file, hence the second try.
		fmt.Fprintf(&script, "rm -rf -- %[1]s || { sleep 1; rm -rf -- %[1]s; }; ", quoted(r.folders))
	}
	script.WriteString("}; trap reap EXIT\n")
	_, err := r.pipe.WriteString(script.String())
	return err
}

func quoted(set map[string]bool) string { return shellquote.Join(slices.Collect(maps.Keys(set))...) }

func (r *reaper) runShell(commands *os.File) {
	// The argument only names it for someone who lists the processes.
	shell := exec.Command("/bin/sh", "-s", "loopls-reaper") //nolint:noctx // It must outlast every context.
	shell.Dir, shell.Env, shell.Stdin = "/", []string{"PATH=/usr/bin:/bin"}, commands
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // A signal to our group must miss it.
	err := shell.Start()
	_ = commands.Close() // The shell has its own copy.
	if err == nil {
		_ = shell.Wait() // It ends before us only if it is killed.
		return
	}
	slog.Warn("cannot start a shell, so child processes and temporary folders will stay if loopls is killed", "error", err)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failed = true
}
