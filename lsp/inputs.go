package lsp

import (
	"maps"
	"path/filepath"
	"slices"
)

// refreshDependents analyzes again the other documents that read one of the paths. One that
// failed may have stopped before it read them, so it is tried again too.
func (s *server) refreshDependents(paths ...string) {
	// The editor and the compiler may reach a header through different links.
	for _, path := range paths {
		if resolved, err := filepath.EvalSymlinks(path); err == nil && resolved != path {
			paths = append(paths, resolved)
		}
	}
	for _, d := range s.byRecency() {
		uses := slices.ContainsFunc(paths, func(path string) bool { return d.inputs[path] && path != d.path })
		if uses {
			d.markOutdated()
			s.resultsChanged(d)
		}
		if uses || d.failed() {
			s.schedule(d)
		}
	}
}

// filesChanged takes what the watcher saw on disk.
func (s *server) filesChanged(paths []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// The editor tells of its own saves.
	paths = slices.DeleteFunc(paths, func(path string) bool {
		d := s.documents[path]
		return d != nil && d.matchesDisk()
	})
	if len(paths) > 0 {
		s.refreshDependents(paths...)
	}
}

func (s *server) watchInputs() {
	if s.watcher == nil {
		return
	}
	all := map[string]bool{}
	for _, d := range s.documents {
		maps.Copy(all, d.inputs)
	}
	s.watcher.Set(slices.Collect(maps.Keys(all)))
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
