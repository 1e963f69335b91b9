package sample

import (
	"debug/elf"
	"encoding/binary"
	"slices"
	"strings"
	"time"

	"loopls/measure/program"
)

// deepestStack bounds the work on one sample. It is the kernel's own limit on a call chain.
const deepestStack = 127

// A registerSet gives the kernel's numbers for the registers that unwinding needs.
type registerSet struct {
	machine          elf.Machine
	pc, sp, fp, link int
}

// noRegister is a number that no sample has a register for.
const noRegister = 63

// registerSets goes by Go's names for the architectures.
var registerSets = map[string]registerSet{
	"amd64": {elf.EM_X86_64, 8, 7, 6, noRegister},
	"arm64": {elf.EM_AARCH64, 32, 31, 29, 30},
}

// A collector makes a Recording of records. It must be told of a sample's mappings before the sample.
type collector struct {
	recording *Recording
	open      func(*Binary) *program.File
	processes processes
	binaries  map[mappedFile]*Binary
	stacks    map[string]*Stack
}

func newCollector(open func(*Binary) *program.File) *collector {
	return &collector{
		recording: &Recording{times: map[uint32][]time.Duration{}},
		open:      open, binaries: map[mappedFile]*Binary{}, stacks: map[string]*Stack{},
		processes: processes{births: map[uint32][]birth{}, mappings: map[uint32][]mapping{}},
	}
}

// note takes a record that is no sample.
func (c *collector) note(r record, l layout) {
	fields, time := cursor{data: r.body}, l.timeOf(r)
	switch r.kind {
	case recordMmap, recordMmap2:
		if pid, m, file, ok := readMapping(r); ok && r.misc&miscMode == miscUser {
			m.time, m.binary = time, c.binary(file)
			c.processes.mappings[pid] = append(c.processes.mappings[pid], m)
		}
	case recordComm:
		if pid := fields.uint32(); r.misc&miscExec != 0 {
			c.processes.births[pid] = append(c.processes.births[pid], birth{time: time})
		}
	case recordFork:
		if pid, parent := fields.uint32(), fields.uint32(); pid != parent { // Otherwise it is a thread.
			c.processes.births[pid] = append(c.processes.births[pid], birth{time, parent})
		}
	case recordLost:
		fields.uint64() // The event.
		c.recording.Lost += int(fields.uint64())
	}
}

// binary returns nil for names such as "[vdso]" and "//anon".
func (c *collector) binary(file mappedFile) *Binary {
	if !strings.HasPrefix(file.path, "/") || strings.HasPrefix(file.path, "//") || strings.HasPrefix(file.path, "/memfd:") {
		return nil
	}
	if c.binaries[file] == nil {
		c.binaries[file] = &Binary{Path: file.path, buildID: file.buildID}
	}
	return c.binaries[file]
}

// frameAt returns the frame for an address of the sample's process. It opens a binary when it is first met.
func (c *collector) frameAt(s rawSample, address uint64) (frame Frame, mapped bool) {
	m, mapped := c.processes.find(s.pid, s.time, address)
	b := m.binary
	if b == nil {
		return Frame{}, mapped
	}
	if b.number == 0 {
		c.recording.binaries = append(c.recording.binaries, b)
		b.number, b.File = len(c.recording.binaries), c.open(b)
	}
	frame.Binary = b
	if b.File != nil {
		frame.Address, _ = b.File.AddressAt(address - m.start + m.offset)
	}
	return frame, true
}

// count takes a sample.
func (c *collector) count(r record, l layout) {
	s, ok := l.readSample(r)
	if !ok {
		return
	}
	frames := c.unwind(s, l)
	if frames == nil {
		frames = c.followChain(s)
	}
	if !s.inUserCode {
		frames = append([]Frame{{}}, frames...)
	} else if frames == nil {
		top, _ := c.frameAt(s, s.ip)
		frames = []Frame{top}
	}
	stack := c.stack(frames)
	stack.Samples++
	stack.Weight += float64(s.period)
	c.recording.Samples++
	c.recording.times[s.thread] = append(c.recording.times[s.thread], time.Duration(s.time))
}

func (c *collector) stack(frames []Frame) *Stack {
	var key []byte
	for _, f := range frames {
		number := 0
		if f.Binary != nil {
			number = f.Binary.number
		}
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(number)), f.Address)
	}
	stack := c.stacks[string(key)]
	if stack == nil {
		stack = &Stack{Frames: frames}
		c.stacks[string(key)], c.recording.Stacks = stack, append(c.recording.Stacks, stack)
	}
	return stack
}

// unwind finds the frames of user code in a sample's copy of the stack. It returns nil if there is no copy.
func (c *collector) unwind(s rawSample, l layout) []Frame {
	// A recording need not say what machine made it, but only the right registers lead to code for that machine.
	for _, set := range registerSets {
		at := program.Frame{PC: l.register(s, set.pc), SP: l.register(s, set.sp), FP: l.register(s, set.fp), Link: l.register(s, set.link)}
		frame, _ := c.frameAt(s, at.PC)
		if !frame.isReadable() || frame.Binary.File.Machine() != set.machine {
			continue
		}
		frames, stack := []Frame{frame}, program.Stack{Start: at.SP, Data: s.stack}
		for frame.isReadable() && len(frames) < deepestStack {
			var ok bool
			if at, ok = frame.Binary.File.Caller(frame.Address, at, stack); !ok {
				break
			}
			frame, _ = c.frameAt(s, at.PC-1) // A return address lies after its call, and perhaps on another line.
			frames = append(frames, frame)
		}
		return frames
	}
	return nil
}

// followChain returns the frames of user code in a call chain, as `perf record -g` makes.
// Code without frame pointers leads the chain astray, so it ends at the first address that is no code.
func (c *collector) followChain(s rawSample) (frames []Frame) {
	const userMarker = 1<<64 - 512 // PERF_CONTEXT_USER
	start := slices.Index(s.callChain, userMarker)
	if start < 0 {
		return nil
	}
	for i, address := range s.callChain[start+1:] {
		if i > 0 {
			address-- // As in unwind.
		}
		frame, mapped := c.frameAt(s, address)
		if !mapped {
			break
		}
		frames = append(frames, frame)
	}
	return frames
}
