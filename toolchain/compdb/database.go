package compdb

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
)

// databaseLimit is several times the database of a project such as Chromium.
const databaseLimit = 1 << 30

// An entry is one command of a compile_commands.json.
type entry struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Command   string   `json:"command"`
	Arguments []string `json:"arguments"`

	number int // Its place in the database, from 1.
}

// A database is a parsed compile_commands.json, with absolute paths.
type database struct {
	path    string
	entries []*entry // Only those of C and C++ files.
	byFile  map[string][]*entry
	byName  map[string][]*entry // By the last element of the path.
	move    move
}

type cachedDatabase struct {
	stamp string
	load  func() (*database, error)
}

// database parses the file at path once for each version of it.
func (f *Finder) database(path string) (*database, error) {
	fresh := &cachedDatabase{paths.Stamp(path), sync.OnceValues(func() (*database, error) {
		text, err := paths.ReadText(path, databaseLimit)
		if err != nil {
			return nil, err
		}
		return parseDatabase(path, text)
	})}
	if known, _ := f.databases.LoadOrStore(path, fresh); known.(*cachedDatabase).stamp == fresh.stamp {
		return known.(*cachedDatabase).load()
	}
	f.databases.Store(path, fresh)
	return fresh.load()
}

func parseDatabase(path string, text []byte) (*database, error) {
	var entries []entry
	if err := json.Unmarshal(text, &entries); err != nil {
		return nil, brokenJSON(path, text, err)
	}
	db := &database{path: path, byFile: map[string][]*entry{}, byName: map[string][]*entry{}}
	home := filepath.Dir(paths.Physical(path))
	for i := range entries {
		e := &entries[i]
		e.number = i + 1
		if e.File == "" || e.Command == "" && len(e.Arguments) == 0 {
			return nil, fmt.Errorf(`%s: entry %d needs "file", and "arguments" or "command"; generate the database again`, path, e.number)
		}
		e.Directory = paths.Absolute(home, e.Directory)
		e.File = paths.Absolute(e.Directory, e.File)
		if i == 0 {
			db.move = findMove(e, home)
		}
		e.Directory, e.File = db.move.follow(e.Directory), db.move.follow(e.File)
		// Bear also records the front end that clang's driver starts.
		if !slices.Contains(otherLanguages, filepath.Ext(e.File)) && !slices.Contains(e.Arguments, "-cc1") {
			db.entries = append(db.entries, e)
			db.byFile[e.File] = append(db.byFile[e.File], e)
			db.byName[filepath.Base(e.File)] = append(db.byName[filepath.Base(e.File)], e)
		}
	}
	return db, nil
}

var otherLanguages = strings.Fields(`.s .S .sx .asm .nasm .f .F .for .f90 .F90 .f95 .m .mm .cu .hip .rs .swift .d .vala .rc .ispc`)

func brokenJSON(path string, text []byte, err error) error {
	var offset int64
	cause := err.Error()
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, cause = mismatch.Offset, "expected a list of commands, but found a JSON "+mismatch.Value
		if mismatch.Field != "" {
			cause = fmt.Sprintf("%q cannot hold a JSON %s", mismatch.Field, mismatch.Value)
		}
	}
	before := text[:max(0, min(int(offset), len(text))-1)]
	line, column := bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n')
	return fmt.Errorf("%s:%d:%d: %s; generate the database again", path, line, column, cause)
}

func (db *database) entriesFor(file string) []*entry {
	if entries := db.byFile[file]; entries != nil {
		return entries
	}
	target := paths.Physical(file)
	return slices.DeleteFunc(slices.Clone(db.byName[filepath.Base(target)]), func(e *entry) bool { return paths.Physical(e.File) != target })
}

func (db *database) sources() (files []string) {
	for _, e := range db.entries {
		if flags.IsSource(e.File) {
			files = append(files, e.File)
		}
	}
	return files
}

// command reads one entry.
func (db *database) command(e *entry) (Command, error) {
	words := e.Arguments
	if len(words) == 0 {
		var err error
		if words, err = splitCommand(e.Command); err != nil {
			return Command{}, fmt.Errorf("%s: entry %d: %w", db.path, e.number, err)
		}
	}
	dir, words := firstCommand(e.Directory, db.move.followAll(words))
	all := words
	program, words := skipLaunchers(all)
	launch := all[:len(all)-len(words)]
	words, responseFiles, err := expand(words, dir)
	if err != nil {
		return Command{ResponseFiles: responseFiles}, fmt.Errorf("%s: entry %d: %w", db.path, e.number, err)
	}
	words = db.withPrecompiledSources(words)
	c := Command{Driver: ReadDriver(program).inMode(words), Words: words, Dir: dir, ReadFrom: db.path, ResponseFiles: responseFiles}
	c.setVariables(launch)
	return c, nil
}

// withPrecompiledSources names the header where Meson names only what it was compiled to.
func (db *database) withPrecompiledSources(words []string) []string {
	for i := 1; i < len(words); i++ {
		if words[i-1] != "-include-pch" && (words[i-1] != "-include" || filepath.IsAbs(words[i])) {
			continue
		}
		for _, e := range db.byName[flags.PrecompiledFrom(filepath.Base(words[i]))] {
			if command := e.Command + strings.Join(e.Arguments, " "); strings.Contains(command, ".gch") || strings.Contains(command, ".pch") {
				words[i-1], words[i] = "-include", e.File
				break
			}
		}
	}
	return words
}
