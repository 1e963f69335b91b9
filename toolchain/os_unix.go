//go:build unix

package toolchain

import (
	"fmt"
	"os/exec"
	"sync"
	"syscall"

	"github.com/kballard/go-shellquote"
)

const programSuffix = ""

func systemPath() []string { return []string{"/usr/bin", "/bin"} }

// systemFolders hold what the administrator or a package manager installed.
func systemFolders() []string {
	return []string{
		"/bin", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/bin", "/usr/local/opt", "/usr/local/Cellar",
		"/opt/homebrew", "/Library/Developer", "/Applications/Xcode.app",
	}
}

// installFolders are where package managers put a clang that is not on PATH.
func installFolders() []string {
	return []string{"/opt/homebrew/opt/llvm/bin", "/usr/local/opt/llvm/bin"}
}

func splitCommand(line string) ([]string, error) { return shellquote.Split(line) }

// watch starts a shell, leading a new process group, that runs script when this
// program dies, however it dies: the shell waits on a pipe that only we hold.
// dismiss kills that group instead.
func watch(script string, args ...string) (group int, dismiss func(), err error) {
	cmd := exec.Command("/bin/sh", append([]string{"-c", "read line; " + script, "loopls-watch"}, args...)...) //nolint:noctx // It must outlast every context.
	cmd.Dir, cmd.Env = "/", []string{"PATH=/usr/bin:/bin"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return 0, nil, fmt.Errorf("cannot start a shell: %w", err)
	}
	return cmd.Process.Pid, sync.OnceFunc(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	}), nil
}

func runConfined(cmd *exec.Cmd) error {
	group, kill, err := watch("kill -s KILL 0")
	if err != nil {
		return err
	}
	defer kill()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	cmd.Cancel = func() error { kill(); return nil }
	if err := cmd.Start(); err != nil {
		return err
	}
	limitResources(cmd.Process.Pid)
	return cmd.Wait()
}

func removeAtDeath(dir string) (dismiss func(), err error) {
	// A compiler that is being killed may add one last file, hence the second try.
	_, dismiss, err = watch(`rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }`, dir)
	return dismiss, err
}
