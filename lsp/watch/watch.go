// Package watch tells when files change, appear or go, without polling. Not every editor does that for a server.
//
// A path changes when its file is written, but also when a folder or a link on the way to it is replaced.
// So the watcher follows each path as the system does, and watches every folder that it passes through.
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

	mu     sync.Mutex
	paths  []string
	routes *routes
}

// New starts a Watcher that calls changed, one call at a time, with the paths that may have changed.
func New(changed func(paths []string)) (*Watcher, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{system: system, done: make(chan struct{}), routes: &routes{}}
	go w.run(changed)
	return w, nil
}

// Entries returns a path for Set that changes whenever a folder gains or loses an entry with that extension. "" is any.
func Entries(folder, extension string) string { return filepath.Join(folder, anyEntry+extension) }

// Set replaces the watched paths. Each change after it returns is reported.
func (w *Watcher) Set(paths []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.paths = paths
	w.watchFolders()
}

func (w *Watcher) watchFolders() {
	w.routes = trace(w.paths, func(folder string) {
		if err := w.system.Add(folder); err != nil {
			slog.Debug("folder not watched", "folder", folder, "cause", err)
		}
	})
	for _, folder := range w.system.WatchList() {
		if !w.routes.folders[folder] && !w.routes.files[folder] {
			_ = w.system.Remove(folder) // It fails only for a folder that is gone.
		}
	}
}

func (w *Watcher) run(changed func([]string)) {
	defer close(w.done)
	var settled <-chan time.Time
	touched := map[string]bool{}
	touch := func(paths []string) {
		for _, path := range paths {
			touched[path] = true
		}
		if len(paths) > 0 {
			settled = time.After(settleTime)
		}
	}
	for {
		select {
		case event, open := <-w.system.Events:
			if !open {
				return
			}
			touch(w.affected(event))
		case err, open := <-w.system.Errors:
			if !open {
				return
			}
			slog.Warn("watching files", "error", err)
			touch(w.all()) // Events may have been lost.
		case <-settled:
			w.mu.Lock()
			w.watchFolders()
			w.mu.Unlock()
			changed(slices.Sorted(maps.Keys(touched)))
			clear(touched)
		}
	}
}

func (w *Watcher) all() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.paths
}

// affected returns the watched paths that an event may have changed.
func (w *Watcher) affected(event fsnotify.Event) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	isFolder := w.routes.folders[event.Name]
	if !event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) {
		if isFolder || !event.Has(fsnotify.Write) {
			return nil
		}
		return w.routes.through[event.Name]
	}
	if isFolder {
		// A watch goes with a folder that is moved, and would report it under its old name.
		for folder := range w.routes.folders {
			if contains(event.Name, folder) {
				_ = w.system.Remove(folder) // It fails only for a folder that is gone.
			}
		}
	}
	through, folder := w.routes.through, filepath.Dir(event.Name)
	return slices.Concat(through[event.Name], through[Entries(folder, "")], through[Entries(folder, filepath.Ext(event.Name))])
}

// Close stops the Watcher, and waits for a call of changed to return.
func (w *Watcher) Close() error {
	err := w.system.Close()
	<-w.done
	return err
}
