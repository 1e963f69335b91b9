package process

import (
	"os"
	"os/exec"
	"path/filepath"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// runConfined puts the process in a job, which the system kills when our handle on it closes.
func runConfined(cmd *exec.Cmd, lowPriority bool) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(job) //nolint:errcheck // The handle is valid.
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{JobMemoryLimit: MemoryLimit}
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_JOB_MEMORY | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	cmd.SysProcAttr = &windows.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	if lowPriority {
		cmd.SysProcAttr.CreationFlags |= windows.BELOW_NORMAL_PRIORITY_CLASS
	}
	cmd.Cancel = func() error {
		_ = windows.TerminateJobObject(job, 1)
		return cmd.Process.Kill()
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	_ = cmd.Process.WithHandle(func(process uintptr) { // Fails only if it has already ended.
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return cmd.Wait()
}

// abandonedAfter is far longer than any compile may take.
const abandonedAfter = time.Hour

// removeAtDeath cannot act after a kill on Windows, so it removes what earlier runs left.
func removeAtDeath(dir string) (forget func()) {
	others, _ := filepath.Glob(filepath.Join(filepath.Dir(dir), scratchPrefix+"[0-9]*")) // A failure leaves them for a later run.
	for _, other := range others {
		if info, err := os.Stat(other); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.RemoveAll(other)
		}
	}
	return func() {}
}
