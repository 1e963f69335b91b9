package sample

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math/bits"
)

// This file reads the kernel's records, whose layout perf_event_open(2) gives. It has its own
// constants because a recording is also read on systems for which x/sys has none.

// The kinds of record.
const (
	recordMmap   = 1
	recordLost   = 2
	recordComm   = 3
	recordFork   = 7
	recordSample = 9
	recordMmap2  = 10
)

// The bits of a record's misc field.
const (
	miscMode    = 7 // A mask.
	miscUser    = 2
	miscExec    = 1 << 13 // Of a comm record.
	miscData    = 1 << 13 // Of a mapping.
	miscBuildID = 1 << 14
)

// The fields that a sample can have.
const (
	hasIP = 1 << iota
	hasTID
	hasTime
	hasAddress
	hasCounts
	hasCallChain
	hasID
	hasCPU
	hasPeriod
	hasStreamID
	hasRaw
	hasBranches
	hasRegisters
	hasStack
	_
	_
	hasIdentifier
)

const (
	headerSize = 8
	wordSize   = 8
)

// A record is one message of the kernel.
type record struct {
	kind uint32
	misc uint16
	body []byte
}

// nextRecord cuts the first record off data. It fails if there is no whole one.
func nextRecord(data []byte) (r record, rest []byte, ok bool) {
	c := cursor{data: data}
	r.kind, r.misc = c.uint32(), c.uint16()
	size := int(c.uint16())
	if size < headerSize || size > len(data) {
		return record{}, data, false
	}
	r.body = data[headerSize:size]
	return r, data[size:], true
}

// A cursor reads little-endian fields. Past the end of its data they are zero.
type cursor struct {
	data  []byte
	short bool // It has passed the end.
}

func (c *cursor) bytes(n uint64) []byte {
	if n > uint64(len(c.data)) {
		c.data, c.short = nil, true
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (c *cursor) number(size uint64) uint64 {
	var word [wordSize]byte
	copy(word[:], c.bytes(size))
	return binary.LittleEndian.Uint64(word[:])
}

func (c *cursor) uint16() uint16 { return uint16(c.number(2)) }
func (c *cursor) uint32() uint32 { return uint32(c.number(4)) }
func (c *cursor) uint64() uint64 { return c.number(wordSize) }

// words reads an array.
func (c *cursor) words(n uint64) (words []uint64) {
	for ; n > 0 && !c.short; n-- {
		words = append(words, c.uint64())
	}
	return words
}

// text reads a string that ends at a zero.
func (c *cursor) text() string {
	text, _, _ := bytes.Cut(c.data, []byte{0})
	return string(text)
}

// A layout says which fields the records of one event have.
type layout struct {
	fields        uint64
	countFormat   uint64
	branchFormat  uint64
	registers     uint64 // A bit for each that a sample holds.
	stampsRecords bool   // Records other than samples end with a time and an id too.
}

// countFields returns how many of some fields the event's samples have.
func (l layout) countFields(fields uint64) int { return bits.OnesCount64(l.fields & fields) }

// timeOf returns the time of a record that is no sample, or 0 if it has none.
func (l layout) timeOf(r record) uint64 {
	fromEnd := wordSize * l.countFields(hasTime|hasID|hasStreamID|hasCPU|hasIdentifier)
	if !l.stampsRecords || l.fields&hasTime == 0 || fromEnd > len(r.body) {
		return 0
	}
	return binary.LittleEndian.Uint64(r.body[len(r.body)-fromEnd:])
}

// eventOf returns the id of the event that took a sample. All events of a recording keep it in the same place.
func (l layout) eventOf(r record) uint64 {
	c := cursor{data: r.body}
	if l.fields&hasIdentifier == 0 {
		c.words(uint64(l.countFields(hasIP | hasTID | hasTime | hasAddress)))
	}
	return c.uint64()
}

// A rawSample is a sample as the kernel wrote it, with the addresses of its process.
type rawSample struct {
	pid, thread      uint32
	ip, time, period uint64
	inUserCode       bool
	callChain        []uint64 // What the kernel found by frame pointers.
	registers        []uint64 // Those of the layout, in the order of their bits.
	stack            []byte
}

func (l layout) readSample(r record) (s rawSample, ok bool) {
	c := &cursor{data: r.body}
	field := func(bit uint64) uint64 {
		if l.fields&bit == 0 {
			return 0
		}
		return c.uint64()
	}
	field(hasIdentifier)
	s.ip = field(hasIP)
	ids := field(hasTID)
	s.pid, s.thread, s.time = uint32(ids), uint32(ids>>32), field(hasTime)
	c.words(uint64(l.countFields(hasAddress | hasID | hasStreamID | hasCPU)))
	s.period, s.inUserCode = max(field(hasPeriod), 1), r.misc&miscMode == miscUser
	if l.fields&hasCounts != 0 {
		l.skipCounts(c)
	}
	s.callChain = c.words(field(hasCallChain))
	if l.fields&hasRaw != 0 {
		c.bytes(uint64(c.uint32()))
	}
	if l.fields&hasBranches != 0 {
		l.skipBranches(c)
	}
	if abi := field(hasRegisters); abi != 0 {
		s.registers = c.words(uint64(bits.OnesCount64(l.registers)))
	}
	if room := field(hasStack); room != 0 {
		s.stack = c.bytes(room)
		s.stack = s.stack[:min(c.uint64(), uint64(len(s.stack)))]
	}
	return s, !c.short
}

func (l layout) skipCounts(c *cursor) {
	const times, perCounter, group = 0b00011, 0b10100, 0b01000
	counters := uint64(1)
	if l.countFormat&group != 0 {
		counters = c.uint64()
	}
	c.words(uint64(bits.OnesCount64(l.countFormat&times)) + counters*uint64(1+bits.OnesCount64(l.countFormat&perCounter)))
}

func (l layout) skipBranches(c *cursor) {
	const hasIndex, wordsPerBranch = 1 << 17, 3
	branches := c.uint64()
	c.words(uint64(bits.OnesCount64(l.branchFormat&hasIndex)) + branches*wordsPerBranch)
}

// register returns one of a sample's registers, by the kernel's number for it.
func (l layout) register(s rawSample, number int) uint64 {
	index := bits.OnesCount64(l.registers & (1<<number - 1))
	if l.registers>>number&1 == 0 || index >= len(s.registers) {
		return 0
	}
	return s.registers[index]
}

// A mappedFile is what a record says of a file that a process has mapped.
type mappedFile struct {
	path    string
	buildID string // Only newer kernels give it, and then in place of the inode.
	inode   uint64
}

// readMapping reads a record of either version. It fails for memory that holds no code.
func readMapping(r record) (pid uint32, m mapping, file mappedFile, ok bool) {
	const identitySize, executable = 24, 4
	c := cursor{data: r.body}
	pid = uint32(c.uint64())
	m.start, m.size, m.offset = c.uint64(), c.uint64(), c.uint64()
	isCode := r.misc&miscData == 0
	if r.kind == recordMmap2 {
		identity := cursor{data: c.bytes(identitySize)}
		if r.misc&miscBuildID != 0 {
			file.buildID = hex.EncodeToString(identity.bytes(uint64(uint8(identity.uint32()))))
		} else {
			_, file.inode = identity.uint64(), identity.uint64() // The first is the device.
		}
		isCode = c.uint64()&executable != 0
	}
	file.path = c.text()
	return pid, m, file, isCode && !c.short
}
