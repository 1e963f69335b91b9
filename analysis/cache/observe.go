package cache

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"loopls/analysis/backend"
	"loopls/toolchain"
)

// A Compile is what is known of one that has ended.
type Compile struct {
	Started time.Time
	Read    []string // The files that the compiler listed.
	Failed  bool     // It stopped early, so Read is only a part.
}

// An observer repeats a compile's search for headers. No compiler tells where it looked in vain.
type observer struct {
	Compile
	command toolchain.Command
	files   view
	inputs  Inputs

	sources []source
	kinds   map[string]Kind // Hundreds of candidates share a few folders, so each path is asked about once.
	probed  map[string]bool
	changed changes

	sourceFolders map[string]bool
}

// A source is a file that the preprocessor read.
type source struct {
	path string
	info fs.FileInfo
	code []byte // Without comments.
}

// Observe returns the inputs of a compile. They leave out the text of in.File, which is a part of the request.
func Observe(in backend.Input, compile Compile) Inputs {
	o := &observer{
		Compile: compile, command: in.Command, files: newView(in.Buffers()),
		inputs: Inputs{Read: map[string]xxh3.Uint128{}, Aliases: map[string]string{}},
		kinds:  map[string]Kind{}, probed: map[string]bool{}, changed: changes{compile.Started, map[string]bool{}},
		sourceFolders: map[string]bool{},
	}
	for _, path := range slices.Concat([]string{in.File, in.Command.File}, compile.Read) {
		o.addSource(path)
	}
	// Flags name files too, such as a profile, which the compiler lists among no headers.
	for _, path := range in.Command.Summary.InputFiles {
		o.addData(path)
	}
	var configuration []byte
	for _, path := range in.Command.ConfigFiles() {
		configuration = append(configuration, o.addData(path)...)
	}
	// After a failure, each search finds more sources, whose macros may name yet more.
	for searched := 0; searched < len(o.sources); {
		searched = len(o.sources)
		o.search(newScanner(o.sources, in.Command.Args, configuration))
	}
	delete(o.inputs.Read, in.File)
	for _, path := range slices.Sorted(maps.Keys(o.probed)) {
		o.inputs.Probes = append(o.inputs.Probes, Probe{path, o.kinds[path]})
	}
	slices.Sort(o.inputs.Folders)
	o.inputs.Folders = slices.Compact(o.inputs.Folders)
	o.inputs.Untracked = o.inputs.Untracked || compile.Failed
	return o.inputs
}

func (o *observer) addSource(path string) {
	if _, known := o.inputs.Read[path]; known || path == os.DevNull {
		return
	}
	if text, info, ok := o.read(path); ok {
		o.sources = append(o.sources, source{path, info, withoutComments(text)})
		o.sourceFolders[parent(path)] = true
	} else if !o.Failed && o.kind(path) == Nothing {
		o.inputs.Unsettled = true // It was there for the compiler.
	}
}

// addData records a file that is no source, or its absence.
func (o *observer) addData(path string) (text []byte) {
	if o.kind(path) == File {
		text, _, _ = o.read(path)
	} else {
		o.probe(path)
	}
	return text
}

func (o *observer) read(path string) (text []byte, info fs.FileInfo, ok bool) {
	text, info, err := o.files.read(path)
	if err != nil {
		o.probe(path)
		o.inputs.Untracked = true
		return nil, nil, false
	}
	o.inputs.Read[path] = xxh3.Hash128(text)
	o.checkSettled(path)
	return text, info, true
}

func (o *observer) checkSettled(path string) {
	if _, unsaved := o.files.buffers[path]; !unsaved && o.changed.at(path) {
		o.inputs.Unsettled = true
	}
}

func (o *observer) kind(path string) Kind {
	kind, known := o.kinds[path]
	if !known {
		if _, unsaved := o.files.buffers[path]; unsaved || parent(path) == path || o.kind(parent(path)) == Folder {
			kind = o.files.kind(path)
		}
		o.kinds[path] = kind
	}
	return kind
}

// probe records what is at a path. A missing folder stands for all paths below it, and is what it returns then.
func (o *observer) probe(path string) (recorded string) {
	for o.kind(path) == Nothing && parent(path) != path && o.kind(parent(path)) == Nothing {
		path = parent(path)
	}
	o.probed[path] = true
	return path
}
