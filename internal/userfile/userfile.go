// Package userfile is the only way in which loopls changes a file of the user's.
//
// The new text is written beside the file and then renamed over it, so a full
// disk or a crash leaves either the old text or the new. A rename makes a new
// file, so this package carries over what the old one had (its mode, its owner,
// the symbolic links to it), and refuses where it cannot (hard links).
package userfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"loopls/loop"
)

// The reasons for which a write is refused.
var (
	ErrChanged    = errors.New("it has changed since loopls read it")
	ErrReadOnly   = errors.New("it is read-only")
	ErrHardLinked = errors.New("it has other hard links, which would keep the old text; make the edit in an editor")
	ErrNotRegular = errors.New("it is not a regular file")
)

// Edit makes edits in the file at path, provided that it still holds the text
// that they were made for. After an error, the file is as it was.
func Edit(path string, original []byte, edits []loop.Edit) error {
	text, err := edited(original, edits)
	if err == nil {
		err = replace(path, original, text)
	}
	if err == nil {
		return nil
	}
	// The path in such an error may be that of the temporary file, which is gone.
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s was not written: %w", path, err)
}

func replace(path string, original, text []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	if err := checkReplaceable(target, info, original); err != nil {
		return err
	}
	return writeOver(target, text, info)
}

// writeOver renames a new file over an old one. Its temporary name does not hold the old one's, which may be as long as a name can be.
func writeOver(path string, text []byte, old fs.FileInfo) (err error) {
	file, err := os.CreateTemp(filepath.Dir(path), ".loopls-")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(file.Name()) // The first error is the one to tell.
		}
	}()
	_, err = file.Write(text)
	if err = cmp.Or(err, file.Chmod(old.Mode()), file.Sync(), file.Close()); err != nil {
		return err
	}
	restoreOwner(file.Name(), old)
	return os.Rename(file.Name(), path)
}

func checkReplaceable(path string, info fs.FileInfo, original []byte) error {
	// The mode is asked, and not only the system, since root may write anything.
	const anyoneMayWrite = 0o222
	switch {
	case !info.Mode().IsRegular():
		return ErrNotRegular
	case info.Mode()&anyoneMayWrite == 0:
		return ErrReadOnly
	}
	// A rename needs no right to write the file itself, so opening it has to test that.
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // Nothing was written to it.

	links, err := hardLinks(file)
	if err != nil {
		return err
	}
	if links > 1 {
		return ErrHardLinked
	}
	current, err := io.ReadAll(file)
	if err == nil && !bytes.Equal(current, original) {
		return ErrChanged
	}
	return err
}
