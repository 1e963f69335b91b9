package main

import (
	"os"
	"os/exec"
	"slices"

	"loopls/tools/bench/corpus"
)

// loopls returns a command that keeps its cache in the given folder.
func loopls(cache string, args ...string) *exec.Cmd {
	cmd := exec.Command(*binary, args...)
	cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+cache)
	return cmd
}

func (s subject) emptyCache() string { return must(os.MkdirTemp(s.dir, "cache")) }

// timeCommands takes turns between clang and loopls, so that both meet the same machine.
func (s subject) timeCommands() (baseline, cold, cached samples) {
	remarks := []string{"-c", "-o", os.DevNull, "-Rpass=loop-", "-Rpass-missed=loop-", "-Rpass-analysis=loop-", s.path}
	args := slices.Concat([]string{"check", "--clang", *clang, s.path, "--"}, s.flags)
	for range *runs {
		baseline = append(baseline, must(corpus.Time(exec.Command(*clang, slices.Concat(s.flags, remarks)...))))
		cache := s.emptyCache()
		cold = append(cold, must(corpus.Time(loopls(cache, args...))))
		cached = append(cached, must(corpus.Time(loopls(cache, args...))))
	}
	return baseline, cold, cached
}

func timeStart() (start samples) {
	for range 11 {
		start = append(start, must(corpus.Time(exec.Command(*clang, "-xc", "-c", "-o", os.DevNull, os.DevNull))))
	}
	return start
}
