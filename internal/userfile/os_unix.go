//go:build unix

package userfile

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func hardLinks(file *os.File) (int, error) {
	var status unix.Stat_t
	err := unix.Fstat(int(file.Fd()), &status)
	return int(status.Nlink), err
}

// restoreOwner does what the user has the right to do. Only root can give a
// file away, but anyone can hand it to a group of their own.
func restoreOwner(path string, old fs.FileInfo) {
	const unchanged = -1
	status := old.Sys().(*syscall.Stat_t)
	_ = os.Chown(path, unchanged, int(status.Gid))
	_ = os.Chown(path, int(status.Uid), unchanged)
	_ = os.Chmod(path, old.Mode()) // A change of owner clears the set-ID bits.
}
