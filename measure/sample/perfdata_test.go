package sample

import (
	"cmp"
	"encoding/binary"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func words(values ...uint64) (data []byte) {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint64(data, value)
	}
	return data
}

func encode(kind, misc uint64, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return append(words(kind|misc<<32|uint64(headerSize+len(body))<<48), body...)
}

// recordingOutOfOrder has a process 1 that maps /first, and forks 2 at time 20, which runs /second from time 40.
func recordingOutOfOrder() []byte {
	const address, stampsRecords = 0x1000, 1 << 18
	stamp := func(pid, time uint64) []byte { return words(pid, time) }
	sampleAt := func(pid, time uint64) []byte { return encode(recordSample, miscUser, words(address, pid, time)) }
	mapping := func(pid, time uint64, path string) []byte {
		return encode(recordMmap, miscUser, words(pid, address, 1, 0), []byte(path), stamp(pid, time))
	}
	return slices.Concat([]byte(magic), words(pipeHeaderSize),
		encode(recordEvent, 0, words(1|48<<32, 0, 0, hasIP|hasTID|hasTime, 0, stampsRecords)),
		sampleAt(2, 60), sampleAt(2, 45), sampleAt(2, 30), sampleAt(1, 60),
		mapping(2, 50, "/second\x00"),
		encode(recordComm, miscExec, words(2, 0), stamp(2, 40)),
		encode(recordFork, 0, words(2|1<<32, 0, 20), stamp(2, 20)),
		mapping(1, 10, "/first\x00\x00"),
	)
}

func readBytes(t *testing.T, data []byte) (*Recording, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "perf.data")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path, nil)
}

func TestSamplesFollowForkAndExec(t *testing.T) {
	r, err := readBytes(t, recordingOutOfOrder())
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]int{}
	for _, stack := range r.Stacks {
		got[cmp.Or(stack.Frames[0].Binary, &Binary{Path: "none"}).Path] += stack.Samples
	}
	if want := map[string]int{"/first": 2, "/second": 1, "none": 1}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(recordingOutOfOrder())
	f.Add(slices.Concat([]byte(magic), words(fileHeaderSize, 24, 0, 48, 8, 16, 0, 0, 1<<featureBuildID, 0, 0, 0)))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := readBytes(t, data)
		if err != nil {
			return
		}
		defer r.Close()
		if slices.ContainsFunc(r.Stacks, func(s *Stack) bool { return len(s.Frames) == 0 || s.Weight <= 0 }) {
			t.Errorf("a stack is empty: %+v", r.Stacks)
		}
	})
}
