// Package records makes a report from the optimization records that a build already wrote.
// It compiles nothing, so it can only repeat what the compiler claims.
package records

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"loopls/loop"
	"loopls/remarks"
)

// Find lists the records that paths name or hold, in order.
func Find(paths []string) ([]string, error) {
	var found []string
	for _, given := range paths {
		// Bazel's output folders are links.
		top, err := filepath.EvalSymlinks(given)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", given, cmp.Or(errors.Unwrap(err), err))
		}
		before := len(found)
		err = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path != top && !isRecord(path) {
				return err
			}
			path, err = filepath.Abs(path)
			found = append(found, path)
			return err
		})
		if err != nil {
			return nil, err
		}
		if len(found) == before {
			return nil, fmt.Errorf("no .opt.yaml file under %s, and no report of GCC: build with -fsave-optimization-record=yaml, or with GCC's -fopt-info-loop-vec-all-internals=NAME.optinfo", given)
		}
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

func isRecord(path string) bool {
	if !strings.HasSuffix(path, ".opt.yaml") && !fromLinker(path) && !isGCCs(path) {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// fromLinker knows the names app-opt.ld.yaml and, under ThinLTO, app-opt.ld.yaml.thin.1.yaml.
func fromLinker(path string) bool {
	name := filepath.Base(path)
	return strings.HasSuffix(name, ".yaml") && (strings.Contains(name, "opt.ld.") || strings.Contains(name, ".thin."))
}

// A Reader gathers what records say of loops. It keeps the verdicts, and none of the records' text.
type Reader struct {
	root    string
	sources map[string]*source // By absolute path.
	paths   map[[2]string]string
	texts   map[string]string
	broken  []loop.Unit
}

// A source is one file that records speak of.
type source struct {
	recorded time.Time // When the oldest of those records was written.
	facts    []fact
	unplaced int // Verdicts with no position, if the file is a record.
}

// NewReader returns a Reader whose report has paths from root.
func NewReader(root string) *Reader {
	return &Reader{root: root, sources: map[string]*source{}, paths: map[[2]string]string{}, texts: map[string]string{}}
}

// Add streams one record. A damaged one becomes a unit with an error.
func (r *Reader) Add(ctx context.Context, path string) {
	if err := r.read(ctx, path); err != nil {
		r.broken = append(r.broken, loop.Unit{File: path, Root: r.root, Errors: []loop.Error{{Message: err.Error()}}})
	}
}

// A record is the file being read.
type record struct {
	path    string
	written time.Time
	linker  bool
	inBody  bool // Its verdicts stand anywhere in their loops, and not at the start.
}

func (r *Reader) read(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	from := record{path: path, written: info.ModTime(), linker: fromLinker(path)}
	buffered := bufio.NewReader(file)
	if isGCCs(path) || isTextReport(buffered) {
		return r.readGCCs(ctx, from, buffered)
	}
	var open []remarks.Remark
	flush := func() {
		for _, attempt := range remarks.Attempts(open) {
			r.note(from, attempt.Position, attempt.Function, r.verdict(from, attempt))
		}
		open = open[:0]
	}
	for remark, err := range remarks.Read(buffered, "", func(pass string) bool { return pass == "" || strings.HasPrefix(pass, "loop-") }) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if effect := remark.Effect(); effect != nil {
			r.note(from, remark.Position, remark.Function, loop.Apply(effect))
		}
		if len(open) > 0 && open[0].Function != remark.Function {
			flush()
		}
		open = append(open, remark)
	}
	flush()
	return nil
}

func (r *Reader) note(from record, at loop.Position, symbol string, result loop.Result) {
	path := from.path
	if at.Line > 0 {
		path = r.resolve(from, at.File)
	}
	if path == "" {
		return
	}
	s := r.sources[path]
	if s == nil {
		s = &source{recorded: from.written}
		r.sources[path] = s
	}
	if from.written.Before(s.recorded) {
		s.recorded = from.written
	}
	if at.Line == 0 {
		s.unplaced++
		return
	}
	if idiom, ok := result.Effect.(loop.Idiom); ok {
		result.Effect = loop.Idiom{Call: r.keep(idiom.Call)}
	}
	s.facts = append(s.facts, fact{at.Line, at.Column, r.keep(symbol), result, from.linker, from.inBody})
}

// keep returns one copy of text for all who ask, apart from the remark that it was cut from.
func (r *Reader) keep(text string) string {
	kept, known := r.texts[text]
	if !known {
		kept = strings.Clone(text)
		r.texts[kept] = kept
	}
	return kept
}

// resolve finds a source, or returns "" for a system header. A record spells paths from the
// compiler's working directory, which it does not name: mostly that is a folder above the record.
func (r *Reader) resolve(from record, file string) string {
	key := [2]string{filepath.Dir(from.path), file}
	path, known := r.paths[key]
	if known {
		return path
	}
	if path = file; !filepath.IsAbs(file) {
		path = filepath.Join(r.root, file)
		for dir := key[0]; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, err := os.Stat(filepath.Join(dir, file)); err == nil {
				path = filepath.Join(dir, file)
				break
			}
		}
	}
	if slashed := filepath.ToSlash(path); !strings.HasPrefix(path, r.root+string(filepath.Separator)) &&
		(strings.HasPrefix(slashed, "/usr/") && strings.Contains(slashed, "/include/") || strings.Contains(slashed, "/lib/clang/") || strings.Contains(slashed, "/lib/gcc/")) {
		path = ""
	}
	r.paths[key] = path
	return path
}

// Units returns one unit for each source, with relative paths. It reads up to jobs sources at once.
func (r *Reader) Units(jobs int) []loop.Unit {
	units := make([]loop.Unit, len(r.sources))
	var group errgroup.Group
	group.SetLimit(jobs)
	for i, path := range slices.Sorted(maps.Keys(r.sources)) {
		s := r.sources[path]
		delete(r.sources, path) // Its facts can go as soon as its unit is made.
		group.Go(func() error {
			units[i] = r.unit(path, s).Relative()
			return nil
		})
	}
	_ = group.Wait() // No task fails.
	for _, u := range r.broken {
		units = append(units, u.Relative())
	}
	return units
}
