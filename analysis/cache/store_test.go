package cache

import (
	"bytes"
	"os"
	"sync"
	"testing"
	"time"
)

func put(t *testing.T, s Store, key Key, data []byte) {
	t.Helper()
	if err := s.Put(key, data); err != nil {
		t.Error(err)
	}
}

func TestDamagedEntryIsMissing(t *testing.T) {
	s := Store{t.TempDir(), Limit}
	put(t, s, Key{1}, []byte("whole"))
	if err := os.Truncate(s.path(Key{1}), 34); err != nil {
		t.Fatal(err)
	}
	if data, ok := s.Get(Key{1}); ok {
		t.Errorf("got %q from a truncated entry", data)
	}
}

func TestEvictsWhatWasUsedLongestAgo(t *testing.T) {
	s := Store{t.TempDir(), 2500 * shards}
	old, used, fresh := Key{0, 1}, Key{0, 2}, Key{0, 3}
	for _, key := range []Key{used, old} {
		put(t, s, key, make([]byte, 1000))
		if err := os.Chtimes(s.path(key), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	s.Get(used)
	put(t, s, fresh, make([]byte, 1000))
	for key, want := range map[Key]bool{old: false, used: true, fresh: true} {
		if _, kept := s.Get(key); kept != want {
			t.Errorf("entry %d: kept is %v", key[1], kept)
		}
	}
}

func TestReadersSeeWholeEntries(t *testing.T) {
	s := Store{t.TempDir(), Limit}
	var writers sync.WaitGroup
	for n := range byte(4) {
		writers.Go(func() {
			for range 50 {
				put(t, s, Key{}, bytes.Repeat([]byte{n}, 100_000))
				if data, ok := s.Get(Key{}); !ok || bytes.Count(data, data[:1]) != 100_000 {
					t.Error("a reader saw a missing or mixed entry")
				}
			}
		})
	}
	writers.Wait()
}
