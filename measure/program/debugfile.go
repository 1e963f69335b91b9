package program

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
)

// PerfCacheEntry returns the folder in which perf keeps the files that have a build id, or "".
// `perf record` fills that cache, and `perf archive` carries its entries to another machine.
func PerfCacheEntry(buildID string) string {
	home, _ := os.UserHomeDir() // Without one, nothing is found.
	return byBuildID(cmp.Or(os.Getenv("PERF_BUILDID_DIR"), filepath.Join(home, ".debug")), buildID)
}

func byBuildID(folder, id string) string {
	if len(id) <= 2 {
		return ""
	}
	return filepath.Join(folder, ".build-id", id[:2], id[2:])
}

// debugFiles lists where the debug information of a stripped file may be kept, as gdb and perf look for it.
func (f *File) debugFiles() []string {
	const system = "/usr/lib/debug"
	var paths []string
	if name, _, ok := bytes.Cut(sectionData(f.elf, ".gnu_debuglink"), []byte{0}); ok {
		folder, name := filepath.Dir(f.Path), filepath.Base(string(name))
		paths = []string{filepath.Join(folder, name), filepath.Join(folder, ".debug", name), filepath.Join(system, folder, name)}
	}
	if f.BuildID != "" {
		paths = append(paths, byBuildID(system, f.BuildID)+".debug", filepath.Join(PerfCacheEntry(f.BuildID), "debug"))
	}
	return paths
}

// readDebugInfo returns the file's own debug information, or that of a separate file, or an empty one.
func (f *File) readDebugInfo() *debugInfo {
	info := readDebugInfo(f.elf)
	for _, path := range f.debugFiles() {
		if len(info.units) > 0 {
			break
		}
		if separate, err := Open(path); err == nil {
			if separate.BuildID == f.BuildID {
				info = readDebugInfo(separate.elf)
			}
			separate.Close()
		}
	}
	return info
}
