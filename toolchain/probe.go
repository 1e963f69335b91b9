package toolchain

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const probeTimeLimit = 30 * time.Second

// An answer is what a tool said about itself. Starting clang takes as long as
// analyzing a small file, so answers are kept, in memory and on disk.
type answer struct {
	Output
	Watched map[string]string // The stamps of the paths that it depends on.
}

func (a *answer) current() bool {
	for path, was := range a.Watched {
		if stamp(path) != was {
			return false
		}
	}
	return true
}

// ask runs p unless its answer is known. watch, if not nil, names the paths that an answer depends on.
func (r *Resolver) ask(ctx context.Context, identity string, p Process, watch func(Output) []string) (*answer, error) {
	host, _ := os.Hostname() // -march=native differs between machines that share a home folder.
	key := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", host, identity, p.Args, environment(p.Path))))
	if known, ok := r.answers.Load(key); ok && known.(*answer).current() {
		return known.(*answer), nil
	}
	file := filepath.Join(r.CacheDir, "probes", key)
	if r.CacheDir != "" {
		stored := new(answer)
		if data, err := os.ReadFile(file); err == nil && json.Unmarshal(data, stored) == nil && stored.current() {
			r.answers.Store(key, stored)
			return stored, nil
		}
	}

	p.Dir, p.timeLimit, p.outputLimit = filepath.Dir(p.Path), probeTimeLimit, 1<<20
	out, err := Run(ctx, p)
	if err != nil {
		return nil, err
	}
	fresh := &answer{Output: out, Watched: map[string]string{}}
	if watch != nil {
		for _, path := range watch(out) {
			fresh.Watched[path] = stamp(path)
		}
	} else if out.ExitCode != 0 {
		return fresh, nil // A broken installation may be mended without touching the program.
	}
	r.answers.Store(key, fresh)
	// The cache is only for speed, and a torn file fails to parse.
	if data, err := json.Marshal(fresh); err == nil && r.CacheDir != "" && os.MkdirAll(filepath.Dir(file), 0o700) == nil {
		_ = os.WriteFile(file, data, 0o600)
	}
	return fresh, nil
}

// A setup is what the compiler makes of a set of flags.
type setup struct {
	triple, cpu string
	folders     []string // Its own include folders, in order.
	errors      []string
}

var (
	frontEndTriple = regexp.MustCompile(` -cc1 -triple (\S+)`)
	frontEndCPU    = regexp.MustCompile(` -target-cpu (\S+)`)
	searchList     = regexp.MustCompile(`(?s)#include <\.\.\.> search starts here:\r?\n(.*)End of search list`)
	missingFolder  = regexp.MustCompile(`(?m)^ignoring nonexistent directory "(.*)"`)
	gccFolder      = regexp.MustCompile(`(?m)^Selected GCC installation: (.*?)\r?$`)
	driverError    = regexp.MustCompile(`(?m)^(?:(?:\S+: )?(?:fatal )?error|clang \(LLVM option parsing\)): (.*?)\r?$`)
)

// askAboutFlags compiles an empty file. Macros and include folders are left out, so that one run serves a whole project.
func (c Command) askAboutFlags(ctx context.Context) (*answer, error) {
	p := Process{Path: c.Compiler.Path, Args: append(c.Args.without(preprocessor, input, substitute).List(), "-fsyntax-only", "-v", "-")}
	// Flags that are new to us have no cached result, so a compile follows.
	p.meanwhile = func() { c.Expect(context.WithoutCancel(ctx), 1) }
	return c.resolver.ask(ctx, c.Compiler.Identity, p, installedHeaders)
}

func (c Command) probe(ctx context.Context) (setup, error) {
	answer, err := c.askAboutFlags(ctx)
	if err != nil {
		return setup{}, err
	}
	s := setup{
		triple:  firstGroup(frontEndTriple, answer.Stderr),
		cpu:     firstGroup(frontEndCPU, answer.Stderr),
		folders: includeFolders(answer.Stderr),
		errors:  allGroups(driverError, answer.Stderr),
	}
	if len(s.errors) == 0 && (answer.ExitCode != 0 || s.triple == "") {
		return s, fmt.Errorf("%s cannot compile an empty file (exit status %d): %.200s", c.Compiler.Path, answer.ExitCode, answer.Stderr)
	}
	return s, nil
}

func includeFolders(verbose string) (folders []string) {
	for line := range strings.Lines(firstGroup(searchList, verbose)) {
		folders = append(folders, absolute("", strings.TrimSuffix(strings.TrimSpace(line), " (framework directory)")))
	}
	return folders
}

// installedHeaders names the folders that change when headers or a GCC are installed or removed.
func installedHeaders(out Output) []string {
	paths := append(includeFolders(out.Stderr), "/usr/lib/gcc", "/usr/lib/gcc-cross")
	for _, gcc := range allGroups(gccFolder, out.Stderr) {
		paths = append(paths, filepath.Dir(gcc))
	}
	return append(paths, allGroups(missingFolder, out.Stderr)...)
}

func firstGroup(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

func allGroups(pattern *regexp.Regexp, text string) (groups []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}
