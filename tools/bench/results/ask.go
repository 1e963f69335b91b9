package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A fix is what loopls offers for one loop.
type fix struct {
	Title, Promise string
	Flags          []string
	Edits          []edit
}

type edit struct {
	Start, End int
	Text       string
}

// A variant is a kernel with one fix applied.
type variant struct {
	fix
	kernel kernel
	source string
}

// ask puts the kernels into one file, and returns a variant for each fix of each loop.
func (t trial) ask(kernels []kernel) ([]variant, error) {
	source, starts := cFile("prelude.h"), map[string]int{}
	for _, k := range kernels {
		starts[k.name] = len(source)
		source += k.source + "\n"
	}
	file := "loops" + t.setup.extension()
	if err := t.write(file, source); err != nil {
		return nil, err
	}
	family, _, _ := strings.Cut(t.setup.compiler, "-")
	check := []string{"check", "--fixes", "--no-cache", "--format", "json", "--" + family, t.setup.compiler, file, "--"}
	out, err := t.command(t.loopls, slices.Concat(check, t.setup.flags(), strings.Fields(t.setup.target))...)
	if err != nil {
		return nil, err
	}
	var report struct {
		Units []struct {
			Loops []struct {
				Function string
				Fixes    []fix
			}
		}
	}
	if err := json.Unmarshal([]byte(out), &report); err != nil || len(report.Units) != 1 {
		return nil, fmt.Errorf("%s: no report on one file: %w", t, err)
	}
	var variants []variant
	for _, l := range report.Units[0].Loops {
		name, _, _ := strings.Cut(l.Function, "(")
		at := slices.IndexFunc(kernels, func(k kernel) bool { return k.name == name })
		if at < 0 {
			return nil, fmt.Errorf("%s: a loop in the unknown function %q", t, l.Function)
		}
		for _, f := range l.Fixes {
			edited, err := f.apply(kernels[at].source, starts[name])
			if err != nil {
				return nil, fmt.Errorf("%s: %s: %w", t, name, err)
			}
			v := variant{f, kernels[at], edited}
			if !slices.ContainsFunc(variants, v.equals) { // Two loops of a nest may have the same fix.
				variants = append(variants, v)
			}
		}
	}
	return variants, nil
}

func (v variant) equals(other variant) bool {
	return v.source == other.source && slices.Equal(v.Flags, other.Flags)
}

// apply edits a function that starts at an offset of the file. What is inserted above it, as an #include is, goes before it.
func (f fix) apply(function string, offset int) (string, error) {
	var edited strings.Builder
	done := 0
	for _, e := range slices.SortedStableFunc(slices.Values(f.Edits), func(x, y edit) int { return cmp.Compare(x.Start, y.Start) }) {
		start, end := e.Start-offset, e.End-offset
		switch {
		case start < 0 && start == end:
			edited.WriteString(e.Text)
		case start < done || end > len(function):
			return "", fmt.Errorf("%q has edits that overlap, or lie outside the function", f.Title)
		default:
			edited.WriteString(function[done:start] + e.Text)
			done = end
		}
	}
	return edited.String() + function[done:], nil
}
