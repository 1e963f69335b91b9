// Package program reads a built program or shared library, in ELF, and answers three questions about an
// instruction in it: which source it came from, who called its function, and whether it is vector code.
//
// A profile touches little of a program, so each answer is worked out when it is first asked for.
// All addresses are those in the file, before the loader moves it.
package program

import (
	"bytes"
	"debug/elf"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"
)

// A File is an open program or shared library. It is not safe for concurrent use.
type File struct {
	Path     string
	BuildID  string // In hex. It is empty if the linker gave it none.
	Modified time.Time

	handle *os.File
	elf    *elf.File
	frames func() *frameTable
	debug  func() *debugInfo
	blocks map[uint64][]Block // By the start of their function.
	places map[uint64][]Place
}

// Open opens a file. It stays readable after it is deleted, as a build may do.
func Open(path string) (*File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // Opening a pipe would block.
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	parsed, err := elf.NewFile(handle)
	if err != nil {
		return nil, errors.Join(err, handle.Close())
	}
	f := &File{Path: path, BuildID: buildID(parsed), Modified: info.ModTime(), handle: handle, elf: parsed}
	f.blocks, f.places = map[uint64][]Block{}, map[uint64][]Place{}
	f.frames, f.debug = sync.OnceValue(f.readFrames), sync.OnceValue(f.readDebugInfo)
	return f, nil
}

// Close closes the file.
func (f *File) Close() { _ = f.handle.Close() } // Nothing was written.

// Machine returns the architecture of the file's code.
func (f *File) Machine() elf.Machine { return f.elf.Machine }

// HasCode is false for a file that holds only the debug information of another, whose build id it shares.
func (f *File) HasCode() bool {
	text := f.elf.Section(".text")
	return text == nil || text.Type != elf.SHT_NOBITS
}

// AddressAt returns the address of the instruction at an offset in the file.
func (f *File) AddressAt(offset uint64) (address uint64, ok bool) {
	for _, p := range f.elf.Progs {
		if isCode(p) && offset-p.Off < p.Filesz {
			return p.Vaddr + offset - p.Off, true
		}
	}
	return 0, false
}

// code returns the instructions of a range, or nil.
func (f *File) code(r addresses) []byte {
	for _, p := range f.elf.Progs {
		if isCode(p) && p.Vaddr <= r.start && r.start < r.end && r.end <= p.Vaddr+p.Filesz {
			code := make([]byte, r.end-r.start)
			if _, err := p.ReadAt(code, int64(r.start-p.Vaddr)); err == nil {
				return code
			}
		}
	}
	return nil
}

func isCode(p *elf.Prog) bool { return p.Type == elf.PT_LOAD && p.Flags&elf.PF_X != 0 }

// addresses is the range from start up to end.
type addresses struct{ start, end uint64 }

// locate says on which side of an address the range lies, as a binary search wants. It is 0 if the range holds it.
func (r addresses) locate(address uint64) int {
	switch {
	case r.end <= address:
		return -1
	case r.start > address:
		return 1
	}
	return 0
}

// sectionData returns nil for a section that is missing or unreadable.
func sectionData(f *elf.File, name string) []byte {
	section := f.Section(name)
	if section == nil {
		return nil
	}
	data, _ := section.Data()
	return data
}

func buildID(f *elf.File) string {
	const noteHeader = 12 // The sizes of the owner's name and of the id, and the note's type.
	note := sectionData(f, ".note.gnu.build-id")
	if len(note) < noteHeader {
		return ""
	}
	id, _ := bytes.CutPrefix(note[noteHeader:], []byte("GNU\x00"))
	return hex.EncodeToString(id[:min(len(id), int(f.ByteOrder.Uint32(note[4:])))])
}
