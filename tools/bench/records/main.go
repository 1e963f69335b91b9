//go:build linux

// Command records measures `loopls check --records`: its time on one real record
// beside opt-viewer's, and its peak memory on a stream of many.
//
//	go run ./tools/bench/records [-gigabytes 10]
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"loopls/tools/bench/corpus"
)

var (
	binary    = flag.String("loopls", "bin/loopls", "the program to measure")
	gigabytes = flag.Float64("gigabytes", 10, "the size of the stream")
	viewer    = flag.String("opt-viewer", "/usr/lib/llvm-22/share/opt-viewer/opt-viewer.py", "from Debian's llvm-22-tools")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	loopls, err := filepath.Abs(*binary)
	if err != nil {
		return err
	}
	file, err := corpus.Named("stb_image")
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "loopls-records")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := errors.Join(os.Chdir(dir), os.Symlink(file.Path, "original.c")); err != nil {
		return err
	}
	if _, err := corpus.Time(exec.Command("clang-22", "-O2", "-fsave-optimization-record", "-c", "original.c")); err != nil {
		return err
	}
	record, err := os.ReadFile("original.opt.yaml")
	if err != nil {
		return err
	}
	if err := timeOne(loopls, len(record)); err != nil {
		return err
	}
	return stream(loopls, record)
}

// timeOne asks both programs for HTML with the source in it.
func timeOne(loopls string, size int) error {
	ours, err := corpus.Time(exec.Command(loopls, "check", "--format", "html", "--records", "original.opt.yaml"))
	if err != nil {
		return err
	}
	theirs, err := corpus.Time(exec.Command("/usr/bin/python3", *viewer, "--no-progress-indicator", "-o", "html", "original.opt.yaml"))
	if err != nil {
		return err
	}
	fmt.Printf("stb_image's record, %.1f MB, to HTML: loopls %.2f s, opt-viewer %.2f s (%.0f×)\n",
		float64(size)/1e6, ours.Seconds(), theirs.Seconds(), float64(theirs)/float64(ours))
	return nil
}

// stream sends copies of the record through a named pipe, so that no disk is needed.
// Each names a source and functions of its own, so the report grows as a real project's would.
func stream(loopls string, record []byte) error {
	const pipe = "stream.opt.yaml"
	copies := int(*gigabytes*1e9)/len(record) + 1
	for i := range copies {
		if err := os.Symlink("original.c", sourceName(i)); err != nil {
			return err
		}
	}
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		return err
	}
	written := make(chan error, 1)
	go func() { written <- writeCopies(pipe, record, copies) }()
	var size counter
	check := exec.Command(loopls, "check", "--format", "json", "--records", pipe)
	check.Stdout = &size
	took, err := corpus.Time(check)
	if err != nil {
		return err
	}
	peak := check.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
	fmt.Printf("%.1f GB of records, %d sources: %.0f MB of JSON in %v, peak memory %.0f MB\n",
		float64(copies*len(record))/1e9, copies, float64(size)/1e6, took.Round(time.Second/10), float64(peak)/1e6)
	return <-written
}

func sourceName(i int) string { return fmt.Sprintf("s%07d.c", i) }

func writeCopies(path string, record []byte, copies int) error {
	pipe, err := os.OpenFile(path, os.O_WRONLY, 0)
	for i := 0; i < copies && err == nil; i++ {
		renamed := bytes.ReplaceAll(record, []byte("original.c"), []byte(sourceName(i)))
		_, err = pipe.Write(bytes.ReplaceAll(renamed, []byte("stbi_"), fmt.Appendf(nil, "f%04d", i)))
	}
	return errors.Join(err, pipe.Close())
}

// A counter counts the bytes written to it.
type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}
