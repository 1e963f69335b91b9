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

func (s subject) plainCompile() *exec.Cmd {
	return exec.Command(*s.compiler.program, slices.Concat(s.flags, s.compiler.reports, []string{"-c", "-o", os.DevNull, s.path})...)
}

func (s subject) check(cache string) *exec.Cmd {
	return loopls(cache, slices.Concat([]string{"check", "--" + s.compiler.setting, *s.compiler.program, s.path, "--"}, s.flags)...)
}

// timeCommands takes turns between the compiler and loopls, so that both meet the same machine.
func (s subject) timeCommands() (baseline, cold, cached samples) {
	for range *runs {
		baseline = append(baseline, must(corpus.Time(s.plainCompile())))
		cache := s.emptyCache()
		cold = append(cold, must(corpus.Time(s.check(cache))))
		cached = append(cached, must(corpus.Time(s.check(cache))))
	}
	return baseline, cold, cached
}

func timeStart() (start samples) {
	for range 11 {
		start = append(start, must(corpus.Time(exec.Command(*clang, "-xc", "-c", "-o", os.DevNull, os.DevNull))))
	}
	return start
}
