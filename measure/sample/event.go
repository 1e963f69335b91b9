package sample

import "slices"

// An event is one thing that a recording sampled.
type event struct {
	layout
	counter counter
	ids     []uint64 // What its samples call it: there is one for each CPU.
}

// A counter is what an event counts, by the kernel's numbers.
type counter struct{ kind, number uint32 }

var timeCounters = []counter{
	{0, 0}, // cycles
	{0, 9}, // ref-cycles
	{1, 0}, // cpu-clock
	{1, 1}, // task-clock
}

func (e event) measuresTime() bool { return slices.Contains(timeCounters, e.counter) }

// readEvent reads a struct perf_event_attr.
func readEvent(attributes []byte) event {
	const stampsRecords = 1 << 18 // sample_id_all
	at := func(offset uint64) uint64 {
		c := cursor{data: attributes}
		c.bytes(offset)
		return c.uint64()
	}
	return event{
		counter: counter{kind: uint32(at(0)), number: uint32(at(8))},
		layout:  layout{fields: at(24), countFormat: at(32), stampsRecords: at(40)&stampsRecords != 0, branchFormat: at(72), registers: at(80)},
	}
}

// readEventRecord reads an event of a recording that was written to a pipe.
func readEventRecord(r record) event {
	start, c := cursor{data: r.body}, cursor{data: r.body}
	_, size := start.uint32(), start.uint32()
	e := readEvent(c.bytes(uint64(size)))
	e.ids = c.words(uint64(len(c.data) / wordSize))
	return e
}
