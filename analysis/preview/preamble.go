package preview

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"loopls/analysis/backend"
	"loopls/analysis/cache"
	"loopls/frontend"
)

const (
	// Precompiling pays from this many bytes of headers, or for any in a file so long that slices are used.
	heavyHeaders, longFile = 512 << 10, 64 << 10
	heavyPreamble          = 2 << 20 // From this size of the precompiled file, it saves most of a compile's time.
	mostPreambles          = 12      // Each takes up to some tens of megabytes.
)

// Preambles keeps the headers at the start of files precompiled. It is safe for concurrent use.
type Preambles struct {
	Dir string // "" keeps none.

	preparing sync.Mutex // Held while one is compiled.
}

// Skip returns the input without its preamble, and the precompiled file that stands for that. With none, it returns in and "".
func (all *Preambles) Skip(in backend.Input, previous Whole) (backend.Input, string) {
	p := all.usable(in, frontend.NewOutline(in.File, in.Text, in.Command.CXX), previous)
	if p.path != "" {
		in.Text = p.Skip(in.Text)
	}
	return in, p.path
}

// usable returns the best preamble that is ready. There is none while a header has unsaved text, since they are made from disk.
func (all *Preambles) usable(in backend.Input, outline *frontend.Outline, previous Whole) preamble {
	if slices.ContainsFunc(previous.Headers, func(header string) bool { return in.Overlay[header] != nil }) {
		return preamble{}
	}
	return firstReady(all.possible(in, outline), in.Overlay)
}

// A preamble is the start of a file, precompiled in the cache folder. The zero value is none.
type preamble struct {
	frontend.Preamble
	path  string // Of the precompiled file.
	heavy bool
}

// possible returns those that the input could have, the best first.
func (all *Preambles) possible(in backend.Input, outline *frontend.Outline) []preamble {
	c := in.Command
	if all.Dir == "" || in.File != c.File {
		return nil
	}
	command := fmt.Appendf(nil, "%q %q %q %q %v %q", c.Compiler.Identity, c.Dir, filepath.Dir(c.File), c.Args.List(), c.Includes, c.ConfigFiles())
	var preambles []preamble
	for _, p := range outline.Preambles() {
		key := sha256.Sum256(slices.Concat(command, in.Text[:p.Length]))
		preambles = append(preambles, preamble{Preamble: p, path: filepath.Join(all.Dir, fmt.Sprintf("%x.pch", key[:16]))})
	}
	return preambles
}

// firstReady returns the first preamble that is precompiled and up to date, if any, and marks it as recently used.
func firstReady(preambles []preamble, buffers map[string][]byte) preamble {
	for _, p := range preambles {
		inputs, err := cache.ReadInputs(p.inputsFile())
		if err != nil {
			continue
		}
		if !inputs.Unchanged(buffers) {
			p.remove()
		} else if info, err := os.Stat(p.path); err == nil && os.Chtimes(p.path, time.Time{}, time.Now()) == nil {
			p.heavy = info.Size() >= heavyPreamble
			return p
		}
	}
	return preamble{}
}

// header names the preamble's text, which clang reads again to check that it has not changed.
func (p preamble) header() string { return strings.TrimSuffix(p.path, ".pch") + ".h" }

// inputsFile names what the preamble was made from. A compiler checks at most the sizes and times
// of the headers that it read, and would miss a new one that takes the place of another.
func (p preamble) inputsFile() string { return strings.TrimSuffix(p.path, ".pch") + ".inputs" }

func (p preamble) remove() {
	// Another process may have been quicker, and a file that stays is removed next time.
	_, _, _ = os.Remove(p.inputsFile()), os.Remove(p.path), os.Remove(p.header())
}

// Prepare makes the next analysis of a file faster. It has compilers wait until ctx ends and, where that pays,
// precompiles the headers at the file's start.
func (all *Preambles) Prepare(ctx context.Context, compiler backend.Compiler, in backend.Input, result Whole) error {
	if len(result.Loops) == 0 {
		return nil
	}
	runs := 2 // Lowering and optimizing.
	if in.Command.Target.HardwareLoops {
		runs++ // Generating code.
	}
	defer in.Command.Preload(ctx, runs) // Last, or precompiling would use one up.
	if len(in.Text) < longFile && sizeOf(result.Headers) < heavyHeaders {
		return nil
	}
	all.preparing.Lock()
	defer all.preparing.Unlock()
	preambles := all.possible(in, frontend.NewOutline(in.File, in.Text, in.Command.CXX))
	if len(preambles) == 0 || firstReady(preambles, nil).path != "" {
		return nil
	}
	// The whole file's inputs include those of its start. Reading installed headers
	// again would slow each preview, and the compiler's own check is enough for them.
	inputs := result.Inputs().Except(in.Command.Installed)
	if !inputs.Complete() || !inputs.Unchanged(nil) {
		return nil
	}
	var err error
	for _, p := range preambles {
		if err = p.compile(ctx, compiler, in); err == nil && inputs.Unchanged(nil) {
			return cache.WriteInputs(p.inputsFile(), inputs)
		}
		p.remove()
	}
	return err
}

func sizeOf(files []string) (bytes int64) {
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}

func (p preamble) compile(ctx context.Context, compiler backend.Compiler, in backend.Input) error {
	folder := filepath.Dir(p.path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	trimPreambles(folder)
	if err := os.WriteFile(p.header(), p.Header(in.Text), 0o600); err != nil {
		return err
	}
	// clang writes under another name first, so no reader sees half a file.
	return compiler.Precompile(ctx, in.Command, p.header(), p.path)
}

// trimPreambles makes room for one more, and removes what interrupted runs have left.
func trimPreambles(folder string) {
	entries, _ := os.ReadDir(folder) // What cannot be listed cannot be removed either.
	lastUse, files := map[string]time.Time{}, map[string][]string{}
	var keys []string
	for _, entry := range entries {
		key := entry.Name()[:max(strings.IndexAny(entry.Name(), "-."), 0)]
		if files[key] = append(files[key], filepath.Join(folder, entry.Name())); len(files[key]) == 1 {
			keys = append(keys, key)
		}
		if info, err := entry.Info(); err == nil && info.ModTime().After(lastUse[key]) {
			lastUse[key] = info.ModTime()
		}
	}
	slices.SortFunc(keys, func(a, b string) int { return lastUse[b].Compare(lastUse[a]) })
	for _, key := range keys[min(len(keys), mostPreambles-1):] {
		for _, file := range files[key] {
			_ = os.Remove(file) // It is tried again next time.
		}
	}
}
