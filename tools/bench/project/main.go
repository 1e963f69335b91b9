// Command project times `loopls check` on whole projects, cold and after one edit,
// beside each one's own build with -Rpass at the same number of jobs.
//
//	go run ./tools/bench/project [-jobs N] [PROJECT...]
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
	"strings"
	"time"

	"loopls/loop"
	"loopls/tools/bench/corpus"
)

var (
	binary = flag.String("loopls", "bin/loopls", "the program to measure")
	jobs   = flag.Int("jobs", runtime.NumCPU(), "for both the build and the scan")
)

// A project is a Debian source package that builds with CMake.
type project struct {
	name    string
	off     string // The options that leave only its libraries.
	missing string // A file that CMake reads and the package lacks, or "".
	edited  string // The file to change before the second scan.
}

var projects = []project{
	{name: "opus", missing: "opus_buildtype.cmake", edited: "celt/bands.c"},
	{
		name: "libwebp", edited: "src/enc/quant_enc.c",
		off: "WEBP_BUILD_ANIM_UTILS WEBP_BUILD_CWEBP WEBP_BUILD_DWEBP WEBP_BUILD_GIF2WEBP WEBP_BUILD_IMG2WEBP " +
			"WEBP_BUILD_VWEBP WEBP_BUILD_WEBPINFO WEBP_BUILD_WEBPMUX WEBP_BUILD_EXTRAS",
	},
	{name: "flac", edited: "src/libFLAC/lpc.c", off: "BUILD_PROGRAMS BUILD_EXAMPLES BUILD_TESTING BUILD_DOCS INSTALL_MANPAGES WITH_OGG"},
}

// runs is the fewest that have a median, since each builds a whole library.
const runs = 3

func main() {
	flag.Parse()
	loopls, err := filepath.Abs(*binary)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range projects {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), p.name) {
			continue
		}
		if err := p.measure(loopls); err != nil {
			log.Fatal(err)
		}
	}
}

func (p project) measure(loopls string) error {
	dir, err := os.MkdirTemp("", "loopls-project")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	root := filepath.Join(dir, p.name)
	if err := p.configure(root); err != nil {
		return err
	}
	var builds, colds []time.Duration
	var found string
	for range runs {
		_, cleanErr := corpus.Time(exec.Command("ninja", "-C", filepath.Join(root, "build"), "clean"))
		build, buildErr := corpus.Time(exec.Command("ninja", "-C", filepath.Join(root, "build"), "-j", strconv.Itoa(*jobs)))
		if err := errors.Join(cleanErr, buildErr, os.RemoveAll(filepath.Join(dir, "loopls"))); err != nil {
			return err
		}
		var cold time.Duration
		if cold, found, err = scan(loopls, root); err != nil {
			return err
		}
		builds, colds = append(builds, build), append(colds, cold)
	}
	slices.Sort(builds)
	slices.Sort(colds)
	build, cold := builds[runs/2], colds[runs/2]
	fmt.Printf("%s at %d jobs, median of %d\nits build with -Rpass  %6.2f s\n", p.name, *jobs, runs, build.Seconds())
	fmt.Printf("cold scan              %6.2f s  %.2f× faster than the build; %s\n", cold.Seconds(), float64(build)/float64(cold), found)
	if err := edit(filepath.Join(root, p.edited)); err != nil {
		return err
	}
	again, found, err := scan(loopls, root)
	if err != nil {
		return err
	}
	fmt.Printf("scan after one edit    %6.2f s  %.1f× faster than cold; %s\n", again.Seconds(), float64(cold)/float64(again), found)
	return nil
}

// configure makes a copy of the project, set up to build its libraries alone.
func (p project) configure(root string) error {
	source, err := corpus.Source(p.name)
	if err == nil {
		err = os.CopyFS(root, os.DirFS(source))
	}
	if err == nil && p.missing != "" {
		err = os.WriteFile(filepath.Join(root, p.missing), nil, 0o600)
	}
	if err != nil {
		return err
	}
	const remarks = "-Rpass=loop- -Rpass-missed=loop- -Rpass-analysis=loop-"
	args := []string{
		"-S", root, "-B", filepath.Join(root, "build"), "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
		"-DCMAKE_C_COMPILER=clang-22", "-DCMAKE_C_FLAGS=" + remarks, "-DCMAKE_CXX_COMPILER=clang++-22", "-DCMAKE_CXX_FLAGS=" + remarks,
	}
	for option := range strings.FieldsSeq(p.off) {
		args = append(args, "-D"+option+"=OFF")
	}
	_, err = corpus.Time(exec.Command("cmake", args...))
	return err
}

func edit(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, "void Added(int* p, int n) { while (n--) p[n] += n; }\n"...), 0o600)
}

func scan(loopls, root string) (took time.Duration, found string, err error) {
	var out bytes.Buffer
	check := exec.Command(loopls, "check", "--format", "json", "--jobs", strconv.Itoa(*jobs), ".")
	check.Dir, check.Stdout = root, &out
	check.Env = append(os.Environ(), "XDG_CACHE_HOME="+filepath.Dir(root))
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
