package sample

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unsafe"

	"loopls/internal/lists"

	"golang.org/x/sys/unix"
)

const (
	// period gives a run of one second its shares to about three points. It is no round number, so that it does not beat with a program's timers.
	period = 997 * time.Microsecond
	// stackCopy is twice what perf copies, since signal-processing code keeps its buffers on the stack.
	stackCopy = 16 << 10

	// Any user may lock 516 KB for each CPU, which the smallest buffers fit in. Most may lock more.
	largestBuffer, smallestBuffer = 2 << 20, 256 << 10
	mappingsBuffer                = 64 << 10

	// longestWait is short enough to open a binary before a build replaces it, and to notice soon that only a daemon is left.
	longestWait = 100 * time.Millisecond
)

// A sampler has the kernel sample one process and all that it starts. The kernel wants an event for each CPU to do that.
// Mappings have buffers of their own, so that none is lost when those of the samples overflow.
type sampler struct {
	layout            layout
	samples, mappings []*ring
}

// newSampler prepares a process, whose sampling starts at its next exec.
func newSampler(pid int) (*sampler, error) {
	for size := largestBuffer; ; size /= 2 {
		s := &sampler{}
		err := s.open(pid, size)
		if err == nil {
			return s, nil
		}
		s.close()
		if !errors.Is(err, errNoMemory) || size == smallestBuffer {
			return nil, explain(err)
		}
	}
}

func (s *sampler) open(pid, bufferSize int) error {
	mappings := unix.PerfEventAttr{
		Type: unix.PERF_TYPE_SOFTWARE, Config: unix.PERF_COUNT_SW_DUMMY, Size: uint32(unsafe.Sizeof(unix.PerfEventAttr{})),
		Sample_type: hasIP | hasTID | hasTime, Clockid: unix.CLOCK_MONOTONIC,
		Bits: unix.PerfBitDisabled | unix.PerfBitEnableOnExec | unix.PerfBitInherit | unix.PerfBitExcludeKernel | unix.PerfBitExcludeHv |
			unix.PerfBitSampleIDAll | unix.PerfBitUseClockID | unix.PerfBitWatermark,
	}
	samples := mappings
	mappings.Bits |= unix.PerfBitMmap | unix.PerfBitMmap2 | unix.PerfBitComm | unix.PerfBitCommExec | unix.PerfBitTask
	samples.Config, samples.Sample = unix.PERF_COUNT_SW_CPU_CLOCK, uint64(period)
	if set, known := registerSets[runtime.GOARCH]; known {
		samples.Sample_type |= hasRegisters | hasStack
		samples.Sample_regs_user, samples.Sample_stack_user = set.mask(), stackCopy
	}
	s.layout = layout{fields: samples.Sample_type, registers: samples.Sample_regs_user, stampsRecords: true}
	for _, cpu := range onlineCPUs() {
		r, err := openRing(samples, pid, cpu, bufferSize)
		if err != nil {
			return err
		}
		s.samples = append(s.samples, r)
		if r, err = openRing(mappings, pid, cpu, mappingsBuffer); err != nil {
			return err
		}
		s.mappings = append(s.mappings, r)
	}
	return nil
}

func (r registerSet) mask() uint64 {
	return (1<<r.pc | 1<<r.sp | 1<<r.fp | 1<<r.link) &^ (1 << noRegister)
}

// onlineCPUs reads a list such as "0-3,8". The command may move to CPUs on which this process cannot run.
func onlineCPUs() (cpus []int) {
	list, err := os.ReadFile("/sys/devices/system/cpu/online")
	if err != nil {
		list = fmt.Appendf(nil, "0-%d", runtime.NumCPU()-1)
	}
	for part := range strings.SplitSeq(strings.TrimSpace(string(list)), ",") {
		from, to, _ := strings.Cut(part, "-")
		first, _ := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		for cpu := first; cpu <= max(first, last); cpu++ {
			cpus = append(cpus, cpu)
		}
	}
	return cpus
}

func (s *sampler) close() {
	for _, r := range slices.Concat(s.samples, s.mappings) {
		r.close()
	}
}

// A batch is the records that were fetched at once. It holds the mappings that were made before any of its samples.
type batch struct{ mappings, samples bytes.Buffer }

// batches are used again, since fresh memory for each would cost more than all else that is done with a sample.
var batches = sync.Pool{New: func() any { return &batch{} }}

// fetchUntil passes on the records that the kernel writes.
func (s *sampler) fetchUntil(ended <-chan struct{}, out chan<- *batch) {
	waits := lists.Map(slices.Concat(s.samples, s.mappings), func(r *ring) unix.PollFd { return unix.PollFd{Fd: int32(r.fd), Events: unix.POLLIN} })
	for last := false; !last; {
		_, _ = unix.Poll(waits, int(longestWait.Milliseconds())) // A signal only ends the wait early.
		select {
		case <-ended:
			last = true
		default: // The kernel hangs up once all the processes have ended.
			last = lists.All(waits, func(w unix.PollFd) bool { return w.Revents&unix.POLLHUP != 0 })
		}
		b := batches.Get().(*batch)
		for _, r := range s.samples {
			r.take(&b.samples)
		}
		for _, r := range s.mappings {
			r.take(&b.mappings)
		}
		out <- b
	}
}

// explain says what to do about a kernel that refuses to sample.
func explain(err error) error {
	const elsewhere = "or record it elsewhere with `perf record`, and pass the file to --perf"
	const mostPermissive = 2 // Up to this level, any user may sample the user code of their own processes.
	text, _ := os.ReadFile("/proc/sys/kernel/perf_event_paranoid")
	level, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	switch {
	case errors.Is(err, errNoMemory):
		return fmt.Errorf("%w; end other profilers, or raise the limit with `ulimit -l`", err)
	case errors.Is(err, os.ErrPermission) && level > mostPermissive:
		return fmt.Errorf("the kernel forbids sampling, since kernel.perf_event_paranoid is %d; "+
			"allow it for your own programs with `sudo sysctl kernel.perf_event_paranoid=2`, %s", level, elsewhere)
	case errors.Is(err, os.ErrPermission):
		return fmt.Errorf("the kernel forbids sampling (%w), though kernel.perf_event_paranoid allows it; "+
			"in a container, start that with `--cap-add PERFMON`, %s", err, elsewhere)
	}
	return fmt.Errorf("this kernel cannot sample (%w); use one that has perf events, %s", err, elsewhere)
}
