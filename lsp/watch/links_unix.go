//go:build unix

package watch

import (
	"io/fs"
	"syscall"
)

// hasOtherNames reports whether a file has hard links, through which it can be written without an event in its folder.
func hasOtherNames(info fs.FileInfo) bool {
	status, ok := info.Sys().(*syscall.Stat_t)
	return ok && status.Nlink > 1
}
