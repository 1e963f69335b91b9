package sample

import (
	"bytes"
	"errors"
	"os"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

var errNoMemory = errors.New("the kernel allows no more locked memory for sampling")

// A ring is an event, with the circular buffer that the kernel writes its records to.
type ring struct {
	fd     int
	memory []byte // A page that says how much was written and read, and then the buffer.
}

// openRing opens an event for a process on one CPU. The size is a power of two.
func openRing(attributes unix.PerfEventAttr, pid, cpu, size int) (*ring, error) {
	size = max(size, os.Getpagesize())
	attributes.Wakeup = uint32(size / 4) // Early enough to leave room while the reader waits for a CPU.
	fd, err := unix.PerfEventOpen(&attributes, pid, cpu, -1, unix.PERF_FLAG_FD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("perf_event_open", err)
	}
	memory, err := unix.Mmap(fd, 0, os.Getpagesize()+size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		_ = unix.Close(fd) // Nothing was written.
		return nil, errNoMemory
	}
	return &ring{fd, memory}, nil
}

func (r *ring) close() { _, _ = unix.Munmap(r.memory), unix.Close(r.fd) } // Both are valid.

// take moves the records that are new to a buffer.
func (r *ring) take(to *bytes.Buffer) {
	control, buffer := (*unix.PerfEventMmapPage)(unsafe.Pointer(&r.memory[0])), r.memory[os.Getpagesize():]
	head, size := atomic.LoadUint64(&control.Data_head), uint64(len(buffer))
	start := control.Data_tail % size
	end := start + head - control.Data_tail
	to.Write(buffer[start:min(end, size)])
	to.Write(buffer[:max(end, size)-size])
	atomic.StoreUint64(&control.Data_tail, head)
}
