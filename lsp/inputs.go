package lsp

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"loopls/lsp/watch"
	"loopls/toolchain"
)

// mostRepeats bounds the analyses that follow each other because an input
// changed during each. Beyond it, only a change that the watcher reports starts one.
const mostRepeats = 3

// refreshReaders analyzes again the other documents that read a document's file, under whatever name.
func (s *server) refreshReaders(edited *document) {
	s.refreshDependents(func(d *document) bool {
		return d != edited && slices.ContainsFunc(slices.Collect(maps.Keys(d.inputs)), edited.isAt())
	})
}

// isAt returns a test of whether a path leads to the document's file. The editor and the compiler may take different links.
func (d *document) isAt() func(path string) bool {
	file, err := os.Stat(d.path)
	return func(path string) bool {
		if path == d.path || err != nil {
			return path == d.path
		}
		other, err := os.Stat(path)
		return err == nil && os.SameFile(file, other)
	}
}

// refreshDependents marks the results of some documents as stale, and analyzes them again.
// One that failed may lack what no file shows, such as a compiler, so it is tried again too.
func (s *server) refreshDependents(depends func(*document) bool) {
	for _, d := range s.byRecency() {
		affected := depends(d)
		if affected {
			d.markOutdated()
			s.resultsChanged(d)
		}
		if affected || d.failed() {
			s.schedule(d)
		}
	}
}

// filesChanged takes what the watcher saw on disk.
func (s *server) filesChanged(paths []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	paths = s.reloadTimes(paths)
	// The editor tells of its own saves. It does not tell when another program changes a file, and then changes it back.
	paths = slices.DeleteFunc(paths, func(path string) bool {
		d := s.documents[path]
		if d == nil {
			return false
		}
		differed := d.changedOnDisk
		d.changedOnDisk = !d.matchesDisk()
		return !differed && !d.changedOnDisk
	})
	if len(paths) > 0 {
		s.refreshDependents(func(d *document) bool {
			return slices.ContainsFunc(paths, func(path string) bool { return d.inputs[path] })
		})
	}
}

func (s *server) watchInputs() {
	if s.watcher == nil {
		return
	}
	all := map[string]bool{}
	for _, d := range s.documents {
		maps.Copy(all, d.inputs)
		if d.timesPath != "" {
			all[d.timesPath] = true
		}
	}
	s.watcher.Set(slices.Collect(maps.Keys(all)))
}

// watchAlso adds to the inputs of a job and of its document. The document keeps its old ones until the job has finished.
func (s *server) watchAlso(j *job, paths []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	grown := false
	for _, path := range paths {
		if path != j.document.path {
			grown = grown || !j.document.inputs[path]
			j.inputs[path], j.document.inputs[path] = true, true
		}
	}
	if grown {
		s.watchInputs()
	}
}

// runWatched runs a whole analysis so that no change to its inputs goes unnoticed. The files that give the
// command are watched before they are read. The others are known only afterwards, and so are checked once more.
func (s *server) runWatched(ctx context.Context, j *job) []targetResult {
	j.inputs = map[string]bool{}
	s.watchAlso(j, s.commandInputs(ctx, j))
	results := j.run(ctx, s.Analyzer)
	for _, out := range results {
		if out.result == nil || ctx.Err() != nil {
			continue
		}
		inputs, c := out.result.Inputs(), out.command
		if len(out.unit.Errors) == 0 { // Otherwise a missing library may yet be installed.
			inputs = inputs.Except(c.Installed)
		}
		paths := append(inputs.Paths(), c.Compiler.Path)
		for _, folder := range inputs.Folders {
			paths = append(paths, watch.Entries(folder, ""))
		}
		for _, folder := range c.ConfigFolders() {
			paths = append(paths, watch.Entries(folder, toolchain.ConfigExtension))
		}
		s.watchAlso(j, paths)
		j.overtaken = j.overtaken || inputs.Unsettled || !inputs.Unchanged(j.requests[0].Overlay)
	}
	return results
}

func (s *server) commandInputs(ctx context.Context, j *job) []string {
	request := j.requests[0].Request
	project := cmp.Or(request.Settings.Workspace, filepath.Dir(request.File))
	// The folders above the project, such as the home folder, are too busy to watch for a database that might appear.
	return slices.DeleteFunc(s.Analyzer.Resolver.Inputs(ctx, request.File, request.Settings), func(path string) bool {
		_, err := os.Stat(path)
		above := filepath.Dir(path)
		if filepath.Base(above) == "build" {
			above = filepath.Dir(above)
		}
		return err != nil && !within(project, path) && within(above, project)
	})
}

// takeInputs keeps the inputs of a job that has finished, and starts another if one of them has changed since.
func (s *server) takeInputs(j *job) {
	d := j.document
	if d.failed() {
		maps.Copy(j.inputs, d.inputs) // The analysis may have stopped before it came to them.
	}
	d.inputs = j.inputs
	s.watchInputs()
	if !j.overtaken || d.repeats == mostRepeats {
		d.repeats = 0
		s.unschedule(d)
		return
	}
	d.repeats++
	d.markOutdated()
	s.schedule(d)
}

// overlay returns the text of d, and of every other document that differs from its file.
func (s *server) overlay(d *document) map[string][]byte {
	overlay := map[string][]byte{}
	for path, other := range s.documents {
		if other == d || other.unsaved && !other.outOfSync {
			overlay[path] = other.text.Bytes()
		}
	}
	return overlay
}
