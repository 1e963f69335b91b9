// Speed times loopls beside `clang -c -Rpass=loop-` or a plain `gcc -c`, through the command line and the protocol.
// Every figure is a ratio to that command in the same run; above 1, loopls is faster.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"loopls/tools/bench/corpus"
)

var (
	binary = flag.String("loopls", "bin/loopls", "the program to time")
	clang  = flag.String("clang", "clang-22", "the clang")
	gcc    = flag.String("gcc", "gcc-12", "the GCC")
	runs   = flag.Int("runs", 3, "how often each command is timed")
	edits  = flag.Int("edits", 9, "how many functions of each file are edited")
	only   = flag.String("only", "", "a pattern for the rows to time")
)

type target struct {
	name     string
	flags    []string
	compiler *compiler
}

// A compiler is one that answers, and that loopls is timed against.
type compiler struct {
	setting string // The flag and the setting that name it.
	program *string
	reports []string // What the baseline is given, beyond a plain compile.
}

var (
	withClang = &compiler{"clang", clang, []string{"-Rpass=loop-", "-Rpass-missed=loop-", "-Rpass-analysis=loop-"}}
	withGCC   = &compiler{"gcc", gcc, nil}
)

var (
	avx2    = target{"avx2", []string{"-O2", "-march=x86-64-v3"}, withClang}
	gccO2   = target{"gcc -O2", []string{"-O2", "-march=x86-64-v3"}, withGCC}
	gccO3   = target{"gcc -O3", []string{"-O3", "-march=x86-64-v3"}, withGCC}
	hexagon = target{"hexagon", []string{"-O2", "--target=hexagon", "-mv68", "-nostdlibinc", "-idirafter", "/usr/include/newlib", "-D__IEEE_LITTLE_ENDIAN", "-D_JBLEN=64"}, withClang}
)

type row struct {
	file   string
	target target
}

func (r row) name() string { return r.file + " " + r.target.name }

var rows = []row{
	{"small", avx2}, {"stb_image", avx2}, {"stb_vorbis", avx2}, {"stb_truetype", avx2}, {"lodepng", avx2}, {"lua", avx2},
	{"small_cpp", avx2}, {"lodepng_util", avx2}, {"lodepng_cpp", avx2},
	{"small", hexagon}, {"stb_image", hexagon}, {"lodepng", hexagon}, {"lua", hexagon},
	{"small", gccO3}, {"stb_image", gccO2}, {"stb_image", gccO3}, {"stb_vorbis", gccO3}, {"lodepng", gccO3}, {"lua", gccO2}, {"lodepng_cpp", gccO3},
}

// A subject is a private copy of a file, which may be edited, with its flags.
type subject struct {
	dir, path, text string
	flags           []string
	compiler        *compiler
}

func main() {
	flag.Parse()
	wanted := regexp.MustCompile(*only)
	const columns = "%-13s %-8s %-11s %-26s %-27s %-26s %-26s %s\n"
	fmt.Printf(columns, "file", "target", "compiler", "check", "check again", "open → first verdicts", "save → lens", "peak memory of check")
	for _, row := range rows {
		if wanted.MatchString(row.name()) {
			s := prepare(row.file, row.target)
			baseline, cold, cached := s.timeCommands()
			saved := s.timeSaves(typingPause)
			open, save := s.timeOpens(saved.functions), saved.lens
			fmt.Printf(columns, row.file, row.target.name, milliseconds(baseline.median()),
				cold.against(baseline), cached.against(baseline), open.against(baseline), save.against(baseline), s.compareMemory())
			s.remove()
		}
	}
	fmt.Println("Each cell: median ratio (worst ratio), median time.")
	printWaits(wanted)
	if wanted.MatchString("server") {
		s := prepare("stb_image", avx2)
		fmt.Println("Starting clang on an empty file:", milliseconds(timeStart().median()))
		s.timeDetails()
		s.loadServer()
		s.remove()
	}
}

func prepare(name string, t target) subject {
	file := corpus.File{Path: map[string]string{"small": "testdata/bench/small.c", "small_cpp": "testdata/bench/small.cpp"}[name]}
	if file.Path == "" {
		file = must(corpus.Named(name))
	}
	s := subject{dir: must(os.MkdirTemp("", "loopls-bench")), text: string(must(os.ReadFile(file.Path))), flags: slices.Concat(t.flags, file.Flags), compiler: t.compiler}
	s.path = filepath.Join(s.dir, "project", filepath.Base(file.Path))
	check(os.Mkdir(filepath.Dir(s.path), 0o750))
	check(os.WriteFile(s.path, []byte(s.text), 0o600))
	return s
}

func (s subject) remove() { check(os.RemoveAll(s.dir)) }

type samples []time.Duration

func (s samples) quantile(q float64) time.Duration {
	return slices.Sorted(slices.Values(s))[int(q*float64(len(s)))]
}

func (s samples) median() time.Duration { return s.quantile(0.5) }

func (s samples) against(baseline samples) string {
	ratio := func(d time.Duration) float64 { return float64(baseline.median()) / float64(d) }
	return fmt.Sprintf("%.2f× (%.2f×) %s", ratio(s.median()), ratio(slices.Max(s)), milliseconds(s.median()))
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
