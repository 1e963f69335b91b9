package backend

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"

	"loopls/toolchain"
)

// An Input is a file with its command and its text fixed.
type Input struct {
	// File is the file that was asked for. For a header, Command.File is one that includes it.
	File     string
	Command  toolchain.Command
	Text     []byte            // Of File.
	Overlay  map[string][]byte // Other unsaved buffers. Text wins over an entry for File.
	Detailed bool              // Keep what is needed to make exactly the assembly of the user's build.
	Batch    *Batch            // The files with which it may share the compiler's runs, or nil.
}

// Buffers returns all text that replaces files on disk, by path.
func (in Input) Buffers() map[string][]byte {
	buffers := map[string][]byte{}
	maps.Copy(buffers, in.Overlay)
	buffers[in.File] = in.Text
	return buffers
}

// Reports tells the files whose loops are listed from the system's headers, whose loops are shown at their calls.
func (in Input) Reports(path string) bool { return path == in.File || !in.Command.SystemHeader(path) }

// MaxFileSize is the largest source file that is analyzed. SQLite's amalgamation has 9 MB.
const MaxFileSize = 64 << 20

// ReadSource returns the text of an unsaved buffer, or else that of the file.
func ReadSource(path string, overlay map[string][]byte) ([]byte, error) {
	text, unsaved := overlay[path]
	if !unsaved {
		// Opening a pipe would wait for ever.
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a regular file", path)
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		text, err = io.ReadAll(io.LimitReader(file, MaxFileSize+1))
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
	}
	if len(text) > MaxFileSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", path, MaxFileSize>>20)
	}
	return text, nil
}
