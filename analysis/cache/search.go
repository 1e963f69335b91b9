package cache

import (
	"os"
	"slices"
	"strings"
)

// search records where the compiler looked for each name in the sources.
func (o *observer) search(s *scanner) {
	o.inputs.Untracked = o.inputs.Untracked || s.tellsTime()
	names := o.searchedNames()
	for _, name := range slices.Concat(o.command.Args.Values("-include"), o.command.Args.Values("-imacros")) {
		o.include(name, o.folders(lookup{quoted: true, from: o.command.Dir}))
	}
	for l := range s.lookups() {
		folders := o.folders(l)
		for _, path := range o.platformPlaces(l) {
			if o.probe(path); o.kind(path) == File {
				o.found(path)
			}
		}
		switch {
		case l.name == "" && (l.asks || o.Failed):
			o.inputs.Untracked = true
			o.inputs.Folders = append(o.inputs.Folders, o.foldersBelow(folders)...)
		case l.name == "":
			// The name is not known, but it led to one of the files that were read.
			for _, name := range names {
				o.include(name, folders)
			}
		case l.asks:
			o.ask(l, folders)
		default:
			o.include(l.name, folders)
		}
	}
}

// searchedNames returns each name by which an include folder has one of the sources,
// and records that the folders before it have no such file. That covers #include_next.
func (o *observer) searchedNames() (names []string) {
	for _, s := range o.sources {
		for i, folder := range o.command.Includes {
			name, ok := strings.CutPrefix(s.path, folder.Path+separator)
			if !ok {
				continue
			}
			names = append(names, name)
			for _, earlier := range o.command.Includes[:i] {
				if path := join(earlier.Path, name); o.kind(path) == File {
					o.checkSettled(path)
				} else {
					o.probe(path)
				}
			}
		}
	}
	return names
}

// folders returns where a lookup searches, in order.
func (o *observer) folders(l lookup) (folders []string) {
	if l.quoted {
		folders = append(folders, l.from)
	}
	if l.embeds {
		return append(folders, o.command.Dir)
	}
	for _, folder := range o.command.Includes {
		if l.quoted || !folder.QuoteOnly {
			folders = append(folders, folder.Path)
		}
	}
	return folders
}

// platformPlaces returns where else Apple's and Microsoft's rules may look for a name, in no order.
func (o *observer) platformPlaces(l lookup) (paths []string) {
	if framework, header, ok := strings.Cut(l.name, "/"); ok {
		for _, folder := range o.command.Args.Values("-F", "-iframework") {
			paths = append(paths, join(folder, framework+".framework/Headers/"+header))
		}
	}
	// What is not beside its includer is looked for beside the includer's includers.
	isMicrosoft := strings.Contains(o.command.Triple, "-msvc") || o.command.Args.Has("-fms-compatibility")
	if isMicrosoft && l.quoted && l.name != "" && o.kind(join(l.from, l.name)) != File && !o.command.Installed(l.from) {
		for folder := range o.sourceFolders {
			if !o.command.Installed(folder) {
				paths = append(paths, join(folder, l.name))
			}
		}
	}
	return paths
}

// include records the search for a header. If that ends at no file that the compiler read, it never took place.
func (o *observer) include(name string, folders []string) {
	end := slices.IndexFunc(folders, func(folder string) bool { return o.kind(join(folder, name)) == File })
	if end >= 0 && !o.found(join(folders[end], name)) || end < 0 && !o.Failed {
		return
	}
	if end >= 0 {
		folders = folders[:end]
	}
	for _, folder := range folders {
		o.probe(join(folder, name))
	}
}

// found records the file at which a search ended, and reports whether the compiler may have read it.
func (o *observer) found(path string) bool {
	if _, read := o.inputs.Read[path]; read {
		return true
	}
	o.checkSettled(path)
	info := stat(path)
	if i := slices.IndexFunc(o.sources, func(s source) bool { return os.SameFile(s.info, info) }); i >= 0 {
		o.inputs.Aliases[path] = o.sources[i].path
		return true
	}
	if o.Failed && !o.command.Installed(path) {
		o.addSource(path)
	}
	return o.Failed
}

// ask records a test for a file, whose answer counts whether or not the file is then read.
func (o *observer) ask(l lookup, folders []string) {
	for _, folder := range folders {
		path := join(folder, l.name)
		switch {
		case l.embeds && o.kind(path) == File:
			o.addData(path) // The answer tells an empty file from others.
		case o.kind(path) == File:
			o.checkSettled(o.probe(path))
		case o.changed.entriesOf(parent(o.probe(path))) && !o.command.Installed(l.from):
			o.inputs.Untracked = true // The file may have been there a moment ago.
		}
	}
}

// mostFolders keeps a search that starts at the top of a huge tree within what a system will watch.
const mostFolders = 2000

// foldersBelow lists the project's part of some folders, with their subfolders, the nearest first.
func (o *observer) foldersBelow(tops []string) (folders []string) {
	for _, top := range tops {
		if o.kind(top) != Folder {
			o.probe(top)
		} else if !o.command.Installed(top) && !isScratch(top) && !slices.Contains(o.inputs.Folders, top) {
			folders = append(folders, top)
		}
	}
	for i := 0; i < len(folders) && len(folders) < mostFolders; i++ {
		entries, _ := os.ReadDir(folders[i]) // What cannot be listed cannot be watched either.
		for _, entry := range entries {
			if path := join(folders[i], entry.Name()); entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && !isScratch(path) {
				folders = append(folders, path)
			}
		}
	}
	return folders
}
