package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"loopls/tools/bench/corpus"
)

// A target is a machine with the flags that compile for it.
type target struct {
	name     string
	machine  machine
	flags    string
	cxxFlags string
}

// Debian has no libraries for Hexagon. Those for Arm's microcontrollers fit, since their types have the same sizes.
const (
	hexagonFlags = "--target=hexagon -nostdlibinc -idirafter /usr/include/newlib -D__IEEE_LITTLE_ENDIAN"
	hexagonCXX   = "/usr/include/newlib/c++/*"
)

var targets = []target{
	{name: "x86-64-v3", machine: x86, flags: "--target=x86_64-linux-gnu -march=x86-64-v3"},
	{name: "aarch64", machine: aarch64, flags: "--target=aarch64-linux-gnu"},
	{name: "hexagon", machine: hexagon, flags: hexagonFlags, cxxFlags: hexagonCXX},
	{name: "hexagon-hvx", machine: hexagon, flags: hexagonFlags + " -mv69 -mhvx -fvectorize", cxxFlags: hexagonCXX},
}

func (t target) flagsFor(file corpus.File) []string {
	flags := slices.Concat([]string{*optimize}, strings.Fields(t.flags), file.Flags)
	if folders, _ := filepath.Glob(t.cxxFlags); len(folders) > 0 && filepath.Ext(file.Path) == ".cpp" {
		flags = append(flags, "-isystem", folders[0], "-isystem", filepath.Join(folders[0], "arm-none-eabi"))
	}
	return flags
}

// compiled is a file as loopls reports it, and as clang compiles it.
type compiled struct {
	loops     []*sourceLoop
	functions []*function
}

// toListing makes clang print assembly. Given the root as its folder, it prints whole paths.
var toListing = []string{"-w", "-fdebug-compilation-dir=/", "-S", "-o", "-"}

func compile(file corpus.File, t target, debug bool) (c compiled, err error) {
	flags, positions := t.flagsFor(file), []string{"-gline-tables-only"}
	if debug {
		flags, positions = append(flags, "-g"), nil
	}
	listing, err := output(file, *clang, slices.Concat(flags, positions, toListing, []string{file.Path}))
	if err != nil {
		return c, err
	}
	report, err := output(file, *loopls, slices.Concat([]string{"check", "--no-cache", "--format", "json", "--clang", *clang, file.Path, "--"}, flags))
	if err != nil {
		return c, err
	}
	c.functions = readListing(string(listing), t.machine)
	c.loops, err = readReport(report, file.Path)
	return c, err
}

// output runs a program on a file, unless -keep has its output.
func output(file corpus.File, program string, args []string) ([]byte, error) {
	kept, err := keptPath(file, program, args)
	if err != nil {
		return nil, err
	}
	if text, err := os.ReadFile(kept); err == nil {
		return text, nil
	}
	var stdout strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Stdout = &stdout
	if _, err := corpus.Time(cmd); err != nil {
		return nil, fmt.Errorf("%w%.2000s", err, stdout.String())
	}
	if kept != "" {
		err = os.WriteFile(kept, []byte(stdout.String()), 0o600)
	}
	return []byte(stdout.String()), err
}

// keptPath names a run by its program, its arguments and its source. It returns "" without -keep.
func keptPath(file corpus.File, program string, args []string) (string, error) {
	if *keep == "" {
		return "", nil
	}
	binary, err := exec.LookPath(program)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	for _, path := range []string{binary, file.Path} {
		info, err := os.Stat(path)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(hash, path, info.Size(), info.ModTime().UnixNano(), args)
	}
	name := fmt.Sprintf("%s.%s.%.6x", filepath.Base(file.Path), filepath.Base(program), hash.Sum(nil))
	return filepath.Join(*keep, name), os.MkdirAll(*keep, 0o750)
}
