package sample

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"loopls/internal/testkit"
	"loopls/toolchain/process"
)

// forbidSampling makes perf_event_open fail on this thread, as a container's filter does. The thread ends with its goroutine.
func forbidSampling(t *testing.T) {
	t.Helper()
	runtime.LockOSThread()
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // The number of the call.
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_PERF_EVENT_OPEN, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		t.Fatal(err)
	}
	code := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(code))); errno != 0 {
		t.Fatal(errno)
	}
}

func TestForbiddenSamplingRunsNothing(t *testing.T) {
	testkit.Slow(t)
	dir := t.TempDir()
	forbidSampling(t)
	_, err := Run(t.Context(), process.Command{Line: "touch ran", Dir: dir})
	if err == nil || !strings.Contains(err.Error(), "the kernel forbids sampling") || !strings.Contains(err.Error(), "--perf") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("the command ran")
	}
}
