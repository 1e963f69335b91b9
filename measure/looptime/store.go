package looptime

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"loopls/frontend"
	"loopls/internal/lists"
	"loopls/loop"
)

// A Store keeps the last measured times of each source file, for the editors. The zero Store keeps nothing.
type Store struct {
	CacheDir string // The user's cache folder for loopls.
}

// Times are those of one file's loops.
type Times map[Key]loop.Time

// A Key names a loop for as long as the text of its function stays the same, wherever in the file that moves.
type Key string

// Keys makes the keys of one text's loops.
type Keys struct {
	source  *frontend.File
	digests map[frontend.Span]uint64
}

// NewKeys returns the Keys of a text.
func NewKeys(source *frontend.File) Keys { return Keys{source, map[frontend.Span]uint64{}} }

// Of returns the key of the loop at a position, and the text that it depends on.
func (k Keys) Of(at loop.Position) (Key, frontend.Span) {
	span := frontend.Span{End: len(k.source.Text)} // A macro may make a whole function.
	if function := k.source.FunctionAt(k.source.Offset(at)); function != nil {
		span = function.Span
	}
	if _, known := k.digests[span]; !known {
		// An editor may send other line ends, and another encoding, than the file has.
		text := lists.Filter(k.source.Text[span.Start:span.End], func(b byte) bool { return b != '\r' && b < utf8.RuneSelf })
		k.digests[span] = xxh3.Hash(text)
	}
	return Key(fmt.Sprintf("%016x+%d:%d", k.digests[span], at.Line-k.source.Position(span.Start).Line, at.Column)), span
}

// Path returns where the times of a source file are kept, or "".
func (s Store) Path(source string) string {
	if s.CacheDir == "" {
		return ""
	}
	if physical, err := filepath.EvalSymlinks(source); err == nil { // The editor may have taken another way to it.
		source = physical
	}
	return filepath.Join(s.CacheDir, "times", fmt.Sprintf("%016x.json", xxh3.HashString(source)))
}

// Load returns the times of a source file, or nil.
func (s Store) Load(source string) Times {
	var times Times
	if data, err := os.ReadFile(s.Path(source)); err != nil || json.Unmarshal(data, &times) != nil {
		return nil
	}
	return times
}

// Save replaces the times of each file that has loops in the units.
func (s Store) Save(units []loop.Unit) error {
	if s.CacheDir == "" {
		return nil
	}
	for _, file := range findSources(units).files {
		if err := write(s.Path(file.path), file.times()); err != nil {
			return err
		}
	}
	return nil
}

func (f *sourceFile) times() Times {
	ran := lists.Filter(slices.Collect(maps.Values(f.loops)), func(l *sourceLoop) bool { return l.Time != nil && l.Time.Share > 0 })
	if len(ran) == 0 {
		return nil
	}
	times, keys := Times{}, NewKeys(f.parse())
	for _, l := range ran {
		key, _ := keys.Of(l.Position)
		times[key] = *l.Time
	}
	return times
}

func write(path string, times Times) error {
	if len(times) == 0 {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	data, err := json.Marshal(times)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// An editor that reads it half written finds no times, and reads it again when the write ends.
	return os.WriteFile(path, data, 0o600)
}
