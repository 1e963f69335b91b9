package cache

import (
	"io/fs"
	"time"
)

// statusChanged returns when an entry was last written.
func statusChanged(_ string, info fs.FileInfo) time.Time { return info.ModTime() }
