package cache

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"

	"loopls/analysis/backend"
)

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
func keyOf(in backend.Input) (key Key, ok bool) {
	if errNoBuild != nil {
		return key, false
	}
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode([]any{ownBuild, in.File, in.Command, in.Command.Args.List(), in.Command.NotesFor(nil)}); err != nil {
		return key, false
	}
	hash.Write(in.Text)
	return Key(hash.Sum(nil)), true
}
