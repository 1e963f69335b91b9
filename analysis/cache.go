package analysis

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"loopls/analysis/cache"
	"loopls/codegen"
)

// stored is a Result as the cache holds it.
type stored struct {
	Inputs cache.Inputs
	Result portable
}

// ownBuild changes whenever this program does, since another build may read the same IR differently.
// It is read at the start: later, an upgrade may have put another build in the file's place.
var ownBuild, errNoBuild = readOwnBuild()

func readOwnBuild() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(path, info.Size(), info.ModTime().UnixNano()), nil
}

// keyOf covers all that is known before the compile. The headers are checked by the entry's Inputs.
func keyOf(in Input) (key cache.Key, ok bool) {
	if errNoBuild != nil {
		return key, false
	}
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode([]any{ownBuild, in.File, in.Command, in.Command.Args.List(), in.Command.NotesFor(nil)}); err != nil {
		return key, false
	}
	hash.Write(in.Text)
	return cache.Key(hash.Sum(nil)), true
}

// recall returns the stored result for the input, or nil.
func (a *Analyzer) recall(in Input) *Result {
	key, ok := keyOf(in)
	if !ok || a.results == nil {
		return nil
	}
	var s stored
	if data, ok := a.results.Get(key); !ok || gob.NewDecoder(bytes.NewReader(data)).Decode(&s) != nil || !s.Inputs.Unchanged(in.compile().Files) {
		return nil
	}
	return s.Result.result(in.Command.Root, newSourceFiles(in).lazy(in.File))
}

func (a *Analyzer) remember(in Input, result *Result, started time.Time) {
	key, ok := keyOf(in)
	if !ok || a.results == nil {
		return
	}
	inputs, ok := observe(in, result.Headers, started)
	if !ok {
		return
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(stored{inputs, result.portable()})
	if err == nil {
		err = a.results.Put(key, data.Bytes())
	}
	if err != nil {
		slog.Debug("result not cached", "file", in.File, "cause", err)
	}
}

// observe records the state of all that a compile read. ok is false if some of it changed meanwhile.
func observe(in Input, headers []string, started time.Time) (inputs cache.Inputs, ok bool) {
	var searched []string
	for _, folder := range in.Command.Includes {
		searched = append(searched, folder.Path)
	}
	files := append(append([]string{in.File}, headers...), filesInFlags(in)...)
	return cache.Observe(files, searched, in.compile().Files, started)
}

// filesInFlags returns the files that flags name, such as a profile, which clang lists among no headers.
func filesInFlags(in Input) []string {
	var files []string
	for _, arg := range in.Command.Args.List() {
		if _, value, ok := strings.Cut(arg, "="); ok && strings.HasPrefix(arg, "-f") {
			for _, path := range []string{value, value + "/default.profdata"} {
				path = codegen.Absolute(in.Command.Dir, path)
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
					files = append(files, path)
				}
			}
		}
	}
	return files
}
