package process

import (
	"syscall"

	"golang.org/x/sys/unix"
)

var resourceLimits = map[int]uint64{
	unix.RLIMIT_DATA:  MemoryLimit,
	unix.RLIMIT_FSIZE: OutputLimit,
	unix.RLIMIT_CORE:  0, // A core file would land in the checkout.
}

// limitResources fails only if the process is gone or already has a lower limit.
func limitResources(pid int) {
	for resource, limit := range resourceLimits {
		_ = unix.Prlimit(pid, resource, &unix.Rlimit{Cur: limit, Max: limit}, nil)
	}
}

// ownGroup also has the kernel kill the child if we die before the reaper has heard of it.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
