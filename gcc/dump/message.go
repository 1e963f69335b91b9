// Package dump reads what GCC's passes say. Each line is a claim about a place in the source:
//
//	mix.c:4:21: missed:   not vectorized: number of iterations cannot be computed.
//	mix.c:9:21: optimized: loop vectorized using 32 byte vectors
//	mix.c:9:21: optimized: loop with 2 iterations completely unrolled (header execution count 25453654)
//
// A loop stands at its exit test, which is somewhere in its text. No line says which copy of the loop
// it means. This package is the only one that knows GCC's wording, so a new release is a new row in its tables.
package dump

import (
	"regexp"
	"strconv"
	"strings"

	"loopls/loop"
)

// A Kind is the word after a message's place.
type Kind string

// The kinds of message.
const (
	Optimized Kind = "optimized"
	Missed    Kind = "missed"
	Note      Kind = "note"
)

// A Message is one line that a pass printed.
type Message struct {
	loop.Position
	Kind Kind
	Text string
}

// Paths turns the file names that GCC prints into the user's, and remembers them.
type Paths struct {
	resolve func(string) string
	known   map[string]string
}

// NewPaths returns Paths that ask resolve once for each name.
func NewPaths(resolve func(string) string) Paths { return Paths{resolve, map[string]string{}} }

// Of returns the user's path for a name.
func (p Paths) Of(name string) string {
	path, known := p.known[name]
	if !known {
		path = strings.Clone(p.resolve(name))
		p.known[strings.Clone(name)] = path
	}
	return path
}

// ReadMessage reads a line that starts with "file:line:column: kind: ".
func ReadMessage(line string, paths Paths) (Message, bool) {
	for from := 0; ; {
		end := strings.Index(line[from:], ": ")
		if end < 0 {
			return Message{}, false
		}
		place, rest := line[:from+end], line[from+end+len(": "):]
		kind, text, _ := strings.Cut(rest, ": ")
		if k := Kind(kind); k == Note || k == Missed || k == Optimized {
			place, column := cutNumber(place)
			file, number := cutNumber(place)
			at := loop.Position{File: paths.Of(file), Line: number, Column: loop.ByteColumn(column)}
			return Message{at, k, strings.TrimSpace(text)}, number > 0
		}
		from += end + 1
	}
}

func cutNumber(text string) (before string, number int) {
	colon := strings.LastIndexByte(text, ':')
	number, _ = strconv.Atoi(text[colon+1:])
	return text[:max(colon, 0)], number
}

// An Event is something that a pass other than the loop vectorizer did to a loop.
type Event struct {
	loop.Position
	Kind  EventKind
	Count int
	Calls int // Of a Distributed event.
}

// An EventKind says what a pass did.
type EventKind int

// The kinds of event. The comments give the meaning of Count.
const (
	FullyUnrolled EventKind = iota + 1 // How often it went round, which is one less than its iterations if it tests at the end.
	RunsOnce
	Unrolled    // How many more copies its body got.
	Jammed      // The factor.
	Peeled      // The iterations.
	Distributed // The loops that are left.
	Unswitched
	Interchanged
	UnitStride // A second version runs where some strides are 1.
	Packed     // The bytes of the vectors into which SLP packed some statements.
)

var events = []struct {
	kind    EventKind
	pattern *regexp.Regexp
}{
	{FullyUnrolled, regexp.MustCompile(`^loop with (\d+) iterations completely unrolled`)},
	{RunsOnce, regexp.MustCompile(`^loop turned into non-loop`)},
	{Unrolled, regexp.MustCompile(`^loop unrolled (\d+) times`)},
	{Jammed, regexp.MustCompile(`^applying unroll and jam with factor (\d+)`)},
	{Peeled, regexp.MustCompile(`^(?i:peeled loop \d+,|loop peeled) (\d+) times`)},
	{Distributed, regexp.MustCompile(`^Loop(?: nest)? \d+ distributed: split to (\d+) loops and (\d+) library calls`)},
	{Unswitched, regexp.MustCompile(`^[Uu]nswitching `)},
	{Interchanged, regexp.MustCompile(`^loops interchanged`)},
	{UnitStride, regexp.MustCompile(`^versioned this loop for when certain strides are 1`)},
	{Packed, regexp.MustCompile(`^basic block part vectorized using (\d+)?`)},
}

// Event returns what the message announces, if it is an event.
func (m Message) Event() (Event, bool) {
	if m.Kind != Optimized {
		return Event{}, false
	}
	for _, row := range events {
		if found := row.pattern.FindStringSubmatch(m.Text); found != nil {
			found = append(found, "", "")
			count, _ := strconv.Atoi(found[1])
			calls, _ := strconv.Atoi(found[2])
			return Event{m.Position, row.kind, count, calls}, true
		}
	}
	return Event{}, false
}
