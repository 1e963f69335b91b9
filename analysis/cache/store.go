// Package cache keeps results between analyses. An entry's key covers all that
// is known before a compile: the text, the command, the compiler and this program.
// What the compile then read, and what it looked for in vain, is stored with the entry
// as its Inputs, and checked before each use. A result whose inputs cannot all be listed is not kept.
// Any entry may vanish or be damaged at any time, and is then simply missing.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Limit bounds the bytes that a Store holds, unless it says otherwise.
const Limit = 1 << 30

// shards is the number of folders. Each is trimmed alone, so a write never lists the whole store.
const shards = 16

// A Key names an entry.
type Key = [sha256.Size]byte

// A Store is a folder of entries, which several processes may share.
type Store struct {
	Dir   string
	Limit int64
}

func (s Store) path(key Key) string {
	name := hex.EncodeToString(key[:])
	return filepath.Join(s.Dir, name[:1], name)
}

// Get returns an entry, if it is there and whole.
func (s Store) Get(key Key) (data []byte, ok bool) {
	path := s.path(key)
	stored, err := os.ReadFile(path)
	if err != nil || len(stored) < sha256.Size {
		return nil, false
	}
	data = stored[sha256.Size:]
	if sum := sha256.Sum256(data); !bytes.Equal(sum[:], stored[:sha256.Size]) {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // Only the order of eviction depends on it.
	return data, true
}

// Put stores an entry, and evicts those that were used longest ago. Readers see all of it or none.
func (s Store) Put(key Key, data []byte) error {
	path := s.path(key)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "partial")
	if err != nil {
		return err
	}
	sum := sha256.Sum256(data)
	_, err = file.Write(append(sum[:], data...))
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return s.trim(filepath.Dir(path))
}

// trim also takes, in their turn, the partial files of writers that died.
func (s Store) trim(shard string) error {
	entries, err := os.ReadDir(shard)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	room := s.Limit / shards
	for _, info := range files {
		if room -= info.Size(); room < 0 {
			_ = os.Remove(filepath.Join(shard, info.Name())) // Another process may have been quicker.
		}
	}
	return err
}
