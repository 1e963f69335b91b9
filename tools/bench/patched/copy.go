package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
	"loopls/tools/bench/corpus"
)

// longestRun ends a program that a fix has made endless. The slowest test takes under a minute.
const longestRun = 20 * time.Minute

// A workCopy is a library in a scratch folder. Between tests its sources are the original ones.
type workCopy struct {
	dir      string
	sources  []string
	flags    []string
	programs []program       // The round trip, and then the library's tests.
	objects  map[string]bool // Those that have been compiled.
}

type program struct{ sources, args []string }

func newCopy(l library, scratch string) (*workCopy, error) {
	source, err := corpus.Source(l.source)
	if err != nil {
		return nil, err
	}
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	c := &workCopy{dir: filepath.Join(scratch, l.name), objects: map[string]bool{}}
	if _, err := corpus.Time(exec.Command("cp", "-R", source, c.dir)); err != nil { // os.CopyFS refuses links.
		return nil, err
	}
	for name, text := range l.made {
		if err := os.WriteFile(c.path(name), []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	for _, pattern := range l.sources {
		paths, _ := filepath.Glob(c.path(pattern))
		if len(paths) == 0 {
			return nil, fmt.Errorf("the package has no %s", pattern)
		}
		for _, path := range paths {
			c.sources = append(c.sources, strings.TrimPrefix(path, c.dir+"/"))
		}
	}
	c.flags = append(strings.Fields(l.flags), "-O2", "-march="+*march, "-I"+filepath.Join(root, workloads))
	roundTrip := strings.Fields(l.roundTrip)
	c.programs = []program{{sources: []string{filepath.Join(root, roundTrip[0])}, args: roundTrip[1:]}}
	for _, test := range l.tests {
		c.programs = append(c.programs, program{sources: strings.Fields(test)})
	}
	return c, nil
}

func (c *workCopy) path(name string) string { return filepath.Join(c.dir, name) }

// run returns the output of a command in the copy's folder.
func (c *workCopy) run(name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), longestRun)
	defer cancel()
	var out strings.Builder
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Stdout = c.dir, &out
	// Opus's tests take their seed from the environment.
	cmd.Env = append(os.Environ(), "SEED=1", "TEST_OPUS_NOFUZZ=1", "LLVM_PROFILE_FILE="+c.path(rawProfile))
	_, err := corpus.Time(cmd)
	return out.String(), err
}

// test builds and runs the programs with a batch of fixes, and returns the round trip's output.
func (c *workCopy) test(batch []choice) (output string, err error) {
	var edits []loop.Edit
	changed := map[string][]string{}
	for _, choice := range batch {
		edits = append(edits, choice.fix.Edits...)
		changed[choice.unit] = append(changed[choice.unit], choice.fix.Flags...)
	}
	for _, edits := range byFile(edits) {
		path := c.path(edits[0].File)
		original, failure := os.ReadFile(path)
		if failure != nil {
			return "", failure
		}
		text, failure := report.Edited(original, edits)
		if failure != nil {
			return "", failure
		}
		defer func() { err = errors.Join(err, os.WriteFile(path, original, 0o600)) }()
		if failure := os.WriteFile(path, []byte(text), 0o600); failure != nil {
			return "", failure
		}
		if !slices.Contains(c.sources, edits[0].File) { // A header, which any source may include.
			for _, source := range c.sources {
				changed[source] = slices.Clone(changed[source])
			}
		}
	}
	return c.buildAndRun(changed)
}

// buildAndRun compiles the changed sources anew, each with its own extra flags, and runs every program.
func (c *workCopy) buildAndRun(changed map[string][]string, linkFlags ...string) (roundTrip string, err error) {
	library, err := c.compile(c.sources, changed)
	if err != nil {
		return "", err
	}
	for i, p := range c.programs {
		objects, err := c.compile(p.sources, nil)
		if err != nil {
			return "", err
		}
		if _, err := c.run(*clang, slices.Concat(objects, library, linkFlags, []string{"-lm", "-o", c.executable(i)})...); err != nil {
			return "", err
		}
		output, err := c.run(c.executable(i), p.args...)
		if err != nil {
			return "", fmt.Errorf("%s: %w", p.sources[0], err)
		}
		if i == 0 {
			roundTrip = output
		}
	}
	return roundTrip, nil
}

func (c *workCopy) executable(index int) string { return c.path(fmt.Sprint("program", index)) }

// compile returns the objects of sources. Those of unchanged sources are made once.
func (c *workCopy) compile(sources []string, changed map[string][]string) (objects []string, err error) {
	for _, source := range sources {
		object := strings.ReplaceAll(source, "/", "_") + ".o"
		extra, isChanged := changed[source]
		if isChanged {
			object = "changed_" + object
		}
		if isChanged || !c.objects[object] {
			if _, err := c.run(*clang, slices.Concat(c.flags, lists.Distinct(extra), []string{"-c", source, "-o", object})...); err != nil {
				return nil, err
			}
		}
		c.objects[object], objects = true, append(objects, object)
	}
	return objects, nil
}
