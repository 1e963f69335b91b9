// Command project times `loopls check` on all of libwebp, cold and after one edit,
// beside libwebp's own build with -Rpass at the same number of jobs.
//
//	go run ./tools/bench/project [-jobs N]
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"time"

	"loopls/loop"
	"loopls/tools/bench/corpus"
)

var (
	binary = flag.String("loopls", "bin/loopls", "the program to measure")
	jobs   = flag.Int("jobs", runtime.NumCPU(), "for both the build and the scan")
	edited = flag.String("edit", "src/enc/quant_enc.c", "the file to change before the second scan")
)

// runs is the fewest that have a median, since each builds a whole library.
const runs = 3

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
	dir, err := os.MkdirTemp("", "loopls-project")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := configure(dir); err != nil {
		return err
	}
	var builds, colds []time.Duration
	var found string
	for range runs {
		_, cleanErr := corpus.Time(exec.Command("ninja", "-C", "build", "clean"))
		build, buildErr := corpus.Time(exec.Command("ninja", "-C", "build", "-j", strconv.Itoa(*jobs)))
		if err := errors.Join(cleanErr, buildErr, os.RemoveAll(filepath.Join(dir, "loopls"))); err != nil {
			return err
		}
		var cold time.Duration
		if cold, found, err = scan(loopls); err != nil {
			return err
		}
		builds, colds = append(builds, build), append(colds, cold)
	}
	slices.Sort(builds)
	slices.Sort(colds)
	build, cold := builds[runs/2], colds[runs/2]
	fmt.Printf("libwebp at %d jobs, median of %d\nits build with -Rpass  %6.2f s\n", *jobs, runs, build.Seconds())
	fmt.Printf("cold scan              %6.2f s  %.2f× faster than the build; %s\n", cold.Seconds(), float64(build)/float64(cold), found)
	if err := edit(); err != nil {
		return err
	}
	again, found, err := scan(loopls)
	if err != nil {
		return err
	}
	fmt.Printf("scan after one edit    %6.2f s  %.1f× faster than cold; %s\n", again.Seconds(), float64(cold)/float64(again), found)
	return nil
}

// configure enters a copy of libwebp, set up to build its libraries alone, with an empty cache.
func configure(dir string) error {
	source, err := corpus.Source("libwebp")
	if err != nil {
		return err
	}
	project := filepath.Join(dir, "libwebp")
	if err := errors.Join(os.CopyFS(project, os.DirFS(source)), os.Chdir(project), os.Setenv("XDG_CACHE_HOME", dir)); err != nil {
		return err
	}
	args := []string{
		"-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_C_COMPILER=clang-22", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
		"-DCMAKE_C_FLAGS=-Rpass=loop- -Rpass-missed=loop- -Rpass-analysis=loop-",
	}
	for _, part := range []string{"ANIM_UTILS", "CWEBP", "DWEBP", "GIF2WEBP", "IMG2WEBP", "VWEBP", "WEBPINFO", "WEBPMUX", "EXTRAS"} {
		args = append(args, "-DWEBP_BUILD_"+part+"=OFF")
	}
	_, err = corpus.Time(exec.Command("cmake", args...))
	return err
}

func edit() error {
	text, err := os.ReadFile(*edited)
	if err != nil {
		return err
	}
	return os.WriteFile(*edited, append(text, "void Added(int* p, int n) { while (n--) p[n] += n; }\n"...), 0o600)
}

func scan(loopls string) (took time.Duration, found string, err error) {
	var out bytes.Buffer
	check := exec.Command(loopls, "check", "--format", "json", "--jobs", strconv.Itoa(*jobs), ".")
	check.Stdout = &out
	if took, err = corpus.Time(check); err != nil {
		return 0, "", err
	}
	var report loop.Report
	err = json.Unmarshal(out.Bytes(), &report)
	loops := 0
	for _, u := range report.Units {
		loops += len(u.Loops)
	}
	return took, fmt.Sprintf("%d files, %d loops", len(report.Units), loops), err
}
