//go:build unix

package cache

import (
	"io/fs"
	"time"

	"golang.org/x/sys/unix"
)

// statusChanged returns when an entry was last written or moved. Unlike the time of modification, no tool can keep it old.
func statusChanged(path string, info fs.FileInfo) time.Time {
	var status unix.Stat_t
	if unix.Lstat(path, &status) != nil {
		return info.ModTime()
	}
	return time.Unix(status.Ctim.Unix())
}
