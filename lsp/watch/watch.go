// Package watch tells when files change, appear or go, without polling. Not every editor does that for a server.
package watch

import (
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime lets a build system finish writing before its files are read.
// Its writes come milliseconds apart, and a user does not notice the wait.
const settleTime = 150 * time.Millisecond

// A Watcher watches a set of paths, which need not exist.
type Watcher struct {
	system *fsnotify.Watcher
	done   chan struct{}

	mu    sync.Mutex
	below map[string][]string // For each watched path and each of its folders, the watched paths at or below it.
}

// New starts a Watcher that calls changed, one call at a time, with the paths that may have changed.
func New(changed func(paths []string)) (*Watcher, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{system: system, done: make(chan struct{})}
	go w.run(changed)
	return w, nil
}

// Set replaces the watched paths.
func (w *Watcher) Set(paths []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.below = map[string][]string{}
	for _, path := range paths {
		for p := path; p != filepath.Dir(p); p = filepath.Dir(p) {
			w.below[p] = append(w.below[p], path)
		}
	}
	w.watchFolders()
}

// watchFolders watches the nearest folder that exists above each path, since tools replace files rather than write them.
func (w *Watcher) watchFolders() {
	watched := map[string]bool{}
	for path, below := range w.below {
		if !slices.Contains(below, path) {
			continue
		}
		for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, tried := watched[dir]; !tried {
				watched[dir] = w.system.Add(dir) == nil
			}
			if watched[dir] {
				break
			}
		}
	}
	for _, dir := range w.system.WatchList() {
		if !watched[dir] {
			_ = w.system.Remove(dir) // It fails only for a folder that is gone.
		}
	}
}

func (w *Watcher) run(changed func([]string)) {
	defer close(w.done)
	var settled <-chan time.Time
	touched := map[string]bool{}
	for {
		select {
		case event, open := <-w.system.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod && w.collect(event.Name, touched) {
				settled = time.After(settleTime)
			}
		case err, open := <-w.system.Errors:
			if !open {
				return
			}
			slog.Warn("watching files", "error", err)
		case <-settled:
			w.mu.Lock()
			w.watchFolders()
			w.mu.Unlock()
			changed(slices.Sorted(maps.Keys(touched)))
			clear(touched)
		}
	}
}

// collect adds the watched paths at or below name to touched, and reports whether there are any.
func (w *Watcher) collect(name string, touched map[string]bool) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, path := range w.below[name] {
		touched[path] = true
	}
	return len(w.below[name]) > 0
}

// Close stops the Watcher, and waits for a call of changed to return.
func (w *Watcher) Close() error {
	err := w.system.Close()
	<-w.done
	return err
}
