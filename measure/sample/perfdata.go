package sample

import (
	"bufio"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/bits"
	"os"
	"slices"
)

// This file reads the container that tools/perf/Documentation/perf.data-file-format.txt describes, in Linux's sources.

const (
	magic          = "PERFILE2"
	fileHeaderSize = 104
	pipeHeaderSize = 16 // `perf record -o -` writes all else as records.
	featureBuildID = 2
)

// The kinds of record that perf adds to the kernel's.
const (
	recordEvent       = 64
	recordBuildID     = 67
	recordCompressed  = 81
	recordCompressed2 = 83
)

var errDamaged = errors.New("it is cut short or damaged; record it again, and let `perf record` finish")

// Read reads a file of `perf record`. Binaries that are not where they ran are looked for
// in perf's build-id cache, beside the file, and under the folders.
func Read(path string, folders []string) (*Recording, error) {
	recording, err := read(path, folders)
	if err != nil {
		return nil, fmt.Errorf("cannot read the recording %s: %w", path, err)
	}
	return recording, nil
}

func read(path string, folders []string) (*Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	p := &perfData{file: file, size: uint64(info.Size()), buildIDs: map[string]string{}}
	if err := p.readHeader(); err != nil {
		return nil, err
	}
	finder := newFinder(path, info.ModTime(), folders, p.buildIDs)
	c := newCollector(finder.open)
	if err := p.readMappings(c); err != nil {
		return nil, err
	}
	return c.recording, p.readSamples(c)
}

// perfData is an open file of `perf record`.
type perfData struct {
	file     io.ReaderAt
	size     uint64
	data     section
	events   []event
	buildIDs map[string]string // By the path of the binary.
}

type section struct{ offset, size uint64 }

func readSection(c *cursor) section { return section{c.uint64(), c.uint64()} }

func (p *perfData) holds(s section) bool { return s.offset <= p.size && s.size <= p.size-s.offset }

// open returns a cursor on a section. It is empty if the file does not hold that.
func (p *perfData) open(s section) *cursor {
	if !p.holds(s) {
		return &cursor{}
	}
	data := make([]byte, s.size)
	n, _ := p.file.ReadAt(data, int64(s.offset))
	return &cursor{data: data[:n]}
}

func (p *perfData) readHeader() error {
	header := p.open(section{0, min(fileHeaderSize, p.size)})
	if string(header.bytes(uint64(len(magic)))) != magic {
		return errors.New("it is not a file that `perf record` wrote on a little-endian machine")
	}
	if header.uint64() == pipeHeaderSize {
		p.data = section{pipeHeaderSize, p.size - pipeHeaderSize}
		return nil
	}
	eventSize, events := header.uint64(), p.open(readSection(header))
	p.data = readSection(header)
	readSection(header) // Unused.
	features := header.uint64()
	const sectionSize = 2 * wordSize
	if header.short || eventSize <= sectionSize || p.data.size == 0 || !p.holds(p.data) {
		return errDamaged
	}
	for len(events.data) > 0 {
		e := readEvent(events.bytes(eventSize - sectionSize))
		ids := p.open(readSection(events))
		e.ids = ids.words(uint64(len(ids.data) / wordSize))
		p.events = append(p.events, e)
	}
	if features>>featureBuildID&1 != 0 {
		// After the data comes a section for each feature that the file has.
		earlier := uint64(bits.OnesCount64(features & (1<<featureBuildID - 1)))
		list := p.open(readSection(p.open(section{p.data.offset + p.data.size + earlier*sectionSize, sectionSize})))
		for r, rest, ok := nextRecord(list.data); ok; r, rest, ok = nextRecord(rest) {
			p.noteBuildID(r)
		}
	}
	return nil
}

func (p *perfData) noteBuildID(r record) {
	const room, longest, hasSize = 24, 20, 1 << 15
	c := cursor{data: r.body}
	c.uint32() // The process.
	if field := c.bytes(room); field != nil {
		size := byte(longest)
		if r.misc&hasSize != 0 {
			size = min(field[longest], longest)
		}
		p.buildIDs[c.text()] = hex.EncodeToString(field[:size])
	}
}

// records yields those of the data section, which can be far larger than memory. Each is valid until the next.
func (p *perfData) records() iter.Seq[record] {
	const largestRecord = 1 << 16
	return func(yield func(record) bool) {
		in := bufio.NewReaderSize(io.NewSectionReader(p.file, int64(p.data.offset), int64(p.data.size)), 2*largestRecord)
		for {
			header, err := in.Peek(headerSize)
			if err != nil {
				return
			}
			data, _ := in.Peek(int(binary.LittleEndian.Uint16(header[headerSize-2:]))) // nextRecord refuses a short one.
			if r, _, ok := nextRecord(data); !ok || !yield(r) {
				return
			}
			_, _ = in.Discard(len(data)) // They are in the buffer.
		}
	}
}

func (p *perfData) readMappings(c *collector) error {
	for r := range p.records() {
		switch r.kind {
		case recordCompressed, recordCompressed2:
			return errors.New("it is compressed; record it without -z")
		case recordEvent:
			p.events = append(p.events, readEventRecord(r))
		case recordBuildID:
			p.noteBuildID(r)
		default:
			if len(p.events) > 0 {
				c.note(r, p.events[0].layout) // perf gives all events the same ending.
			}
		}
	}
	if len(p.events) == 0 {
		return errDamaged
	}
	return nil
}

func (p *perfData) readSamples(c *collector) error {
	first := slices.IndexFunc(p.events, event.measuresTime)
	if first < 0 {
		return errors.New("none of its events measures time; record it with `-e cpu-clock` or `-e cycles`")
	}
	// A CPU with two kinds of core has a cycles event for each. Events of different units cannot be added.
	layouts := map[uint64]layout{}
	for _, e := range p.events {
		if e.counter == p.events[first].counter {
			for _, id := range e.ids {
				layouts[id] = e.layout
			}
		}
	}
	for r := range p.records() {
		if r.kind != recordSample {
			continue
		}
		if len(p.events) == 1 {
			c.count(r, p.events[0].layout)
		} else if l, wanted := layouts[p.events[0].eventOf(r)]; wanted {
			c.count(r, l)
		}
	}
	return nil
}
