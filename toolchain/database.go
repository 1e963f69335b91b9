package toolchain

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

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
func (r *Resolver) database(path string) (*database, error) {
	fresh := &cachedDatabase{stamp(path), sync.OnceValues(func() (*database, error) {
		text, err := readText(path, databaseLimit)
		if err != nil {
			return nil, err
		}
		return parseDatabase(path, text)
	})}
	if known, _ := r.databases.LoadOrStore(path, fresh); known.(*cachedDatabase).stamp == fresh.stamp {
		return known.(*cachedDatabase).load()
	}
	r.databases.Store(path, fresh)
	return fresh.load()
}

func parseDatabase(path string, text []byte) (*database, error) {
	var entries []entry
	if err := json.Unmarshal(text, &entries); err != nil {
		return nil, brokenJSON(path, text, err)
	}
	db := &database{path: path, byFile: map[string][]*entry{}, byName: map[string][]*entry{}}
	home := filepath.Dir(physical(path))
	for i := range entries {
		e := &entries[i]
		e.number = i + 1
		if e.File == "" || e.Command == "" && len(e.Arguments) == 0 {
			return nil, fmt.Errorf(`%s: entry %d needs "file", and "arguments" or "command"; generate the database again`, path, e.number)
		}
		e.Directory = absolute(home, e.Directory)
		e.File = absolute(e.Directory, e.File)
		if i == 0 {
			db.move = findMove(e, home)
		}
		e.Directory, e.File = db.move.follow(e.Directory), db.move.follow(e.File)
		// Bear also records the front end that clang's driver starts.
		if !otherLanguages[filepath.Ext(e.File)] && !slices.Contains(e.Arguments, "-cc1") {
			db.entries = append(db.entries, e)
			db.byFile[e.File] = append(db.byFile[e.File], e)
			db.byName[filepath.Base(e.File)] = append(db.byName[filepath.Base(e.File)], e)
		}
	}
	return db, nil
}

var otherLanguages = set(`.s .S .sx .asm .nasm .f .F .for .f90 .F90 .f95 .m .mm .cu .hip .rs .swift .d .vala .rc .ispc`)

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
	target := physical(file)
	return slices.DeleteFunc(slices.Clone(db.byName[filepath.Base(target)]), func(e *entry) bool { return physical(e.File) != target })
}

// recipe reads one command.
func (db *database) recipe(e *entry) (recipe, error) {
	words := e.Arguments
	if len(words) == 0 {
		var err error
		if words, err = splitCommand(e.Command); err != nil {
			return recipe{}, fmt.Errorf("%s: entry %d: %w", db.path, e.number, err)
		}
	}
	r := recipe{source: db.path}
	r.dir, words = firstCommand(e.Directory, db.move.followAll(words))
	r.driver, words = skipWrappers(words)
	words, err := expand(words, r.dir)
	if err != nil {
		return recipe{}, fmt.Errorf("%s: entry %d: %w", db.path, e.number, err)
	}
	if isMicrosoft(r.driver, words) {
		words = fromMicrosoft(words)
	}
	r.words = db.withPrecompiledSources(words)
	return r, nil
}

// withPrecompiledSources names the header where Meson names only what it was compiled to.
func (db *database) withPrecompiledSources(words []string) []string {
	for i := 1; i < len(words); i++ {
		if words[i-1] != "-include-pch" && (words[i-1] != "-include" || filepath.IsAbs(words[i])) {
			continue
		}
		for _, e := range db.byName[precompiledFrom(filepath.Base(words[i]))] {
			if command := e.Command + strings.Join(e.Arguments, " "); strings.Contains(command, ".gch") || strings.Contains(command, ".pch") {
				words[i-1], words[i] = "-include", e.File
				break
			}
		}
	}
	return words
}

func precompiledFrom(path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path, ".pch"), ".gch")
}

const (
	responseLimit = 16 << 20 // Bytes in all the response files of one command.
	responseCount = 1000
)

// expand replaces each @file by its words. One that cannot be read stays, to be listed as dropped.
func expand(words []string, dir string) (expanded []string, err error) {
	pending := slices.Clone(words)
	slices.Reverse(pending)
	for files, size := 0, 0; len(pending) > 0; {
		word := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		name, isResponse := strings.CutPrefix(word, "@")
		if !isResponse {
			expanded = append(expanded, word)
			continue
		}
		text, err := readText(absolute(dir, name), responseLimit)
		if err != nil {
			expanded = append(expanded, word)
			continue
		}
		if files, size = files+1, size+len(text); files > responseCount || size > responseLimit {
			return nil, fmt.Errorf("the response file %s includes itself, or is too large", name)
		}
		inner, err := splitCommand(strings.NewReplacer("\r\n", " ", "\n", " ").Replace(string(text)))
		if err != nil {
			return nil, fmt.Errorf("response file %s: %w", name, err)
		}
		slices.Reverse(inner)
		pending = append(pending, inner...)
	}
	return expanded, nil
}

// flagsFile reads a compile_flags.txt: one argument on each line.
func flagsFile(path string) (recipe, error) {
	text, err := readText(path, responseLimit)
	if err != nil {
		return recipe{}, err
	}
	r := recipe{dir: filepath.Dir(path), source: path}
	for line := range strings.Lines(string(text)) {
		if word := strings.TrimSpace(line); word != "" {
			r.words = append(r.words, word)
		}
	}
	r.words, err = expand(r.words, r.dir)
	return r, err
}
