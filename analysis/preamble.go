package analysis

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"loopls/codegen"
	"loopls/frontend"
)

const (
	// Precompiling pays from this many bytes of headers, or for any in a file so long that slices are used.
	heavyHeaders, longFile = 512 << 10, 64 << 10
	heavyPreamble          = 2 << 20 // From this size of the precompiled file, it saves most of a compile's time.
	mostPreambles          = 12      // Each takes up to some tens of megabytes.
)

// A preamble is the start of a file, precompiled in the cache folder. The zero value is none.
type preamble struct {
	frontend.Preamble
	path  string // Of the precompiled file.
	heavy bool
}

// preamblesOf returns those that the input could have, the best first.
func (a *Analyzer) preamblesOf(in Input, outline *frontend.Outline) []preamble {
	c := in.Command
	if a.Resolver.CacheDir == "" || in.File != c.File {
		return nil
	}
	var preambles []preamble
	for _, p := range outline.Preambles() {
		key := sha256.Sum256(append(fmt.Appendf(nil, "%q %q %q %q", c.Compiler.Identity, c.Dir, filepath.Dir(c.File), c.Args.List()), in.Text[:p.Length]...))
		preambles = append(preambles, preamble{Preamble: p, path: filepath.Join(a.Resolver.CacheDir, "preambles", fmt.Sprintf("%x.pch", key[:16]))})
	}
	return preambles
}

// firstReady returns the first preamble that is precompiled, if any, and marks it as recently used.
func firstReady(preambles []preamble) preamble {
	for _, p := range preambles {
		if info, err := os.Stat(p.path); err == nil && os.Chtimes(p.path, time.Time{}, time.Now()) == nil {
			p.heavy = info.Size() >= heavyPreamble
			return p
		}
	}
	return preamble{}
}

// header names the preamble's text, which clang reads again to check that it has not changed.
func (p preamble) header() string { return strings.TrimSuffix(p.path, ".pch") + ".h" }

func (p preamble) remove() {
	// Another process may have been quicker, and a file that stays is removed next time.
	_, _ = os.Remove(p.path), os.Remove(p.header())
}

// Prepare makes the next preview of a file faster where that pays: it precompiles the headers at its start, and has
// compilers wait until ctx ends. It takes as long as reading those headers, so it belongs after result has been shown.
func (a *Analyzer) Prepare(ctx context.Context, in Input, result *Result) error {
	size := int64(0)
	for _, header := range result.Headers {
		if info, err := os.Stat(header); err == nil {
			size += info.Size()
		}
	}
	if size < heavyHeaders && len(in.Text) < longFile || len(result.Unit.Loops) == 0 {
		return nil
	}
	runs := runsAtOnce
	if in.Command.Hexagon() {
		runs++ // The backend.
	}
	defer in.Command.Preload(ctx, runs) // Last, or precompiling would use one up.
	a.preparing.Lock()
	defer a.preparing.Unlock()
	preambles := a.preamblesOf(in, frontend.NewOutline(in.File, in.Text, in.Command.CXX))
	if firstReady(preambles).path != "" {
		return nil
	}
	var err error
	for _, p := range preambles {
		if err = p.compile(ctx, in); err == nil {
			break
		}
		p.remove()
	}
	return err
}

func (p preamble) compile(ctx context.Context, in Input) error {
	folder := filepath.Dir(p.path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	trimPreambles(folder)
	if err := os.WriteFile(p.header(), p.Header(in.Text), 0o600); err != nil {
		return err
	}
	// clang writes under another name first, so no reader sees half a file.
	return codegen.Precompile(ctx, in.Command, p.header(), p.path)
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

// isStale reports whether clang refused a precompiled preamble, as it does when a header has changed.
func isStale(err error) bool {
	rejected, ok := errors.AsType[*codegen.CompileError](err)
	return ok && (strings.Contains(rejected.Error(), "precompiled") || strings.Contains(rejected.Error(), "PCH") || strings.Contains(rejected.Error(), "AST file"))
}
