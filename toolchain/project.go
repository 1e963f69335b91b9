package toolchain

import (
	"cmp"
	"errors"
	"path/filepath"
)

// Files lists the files under folder that its compile database has commands for.
func (r *Resolver) Files(folder string, _ Settings) ([]string, error) {
	return nil, errors.New(folder + ": no compile database")
}

func (r *Resolver) recipeFor(file string, s Settings) (recipe, error) {
	base, err := filepath.Abs(s.Workspace)
	if err != nil {
		return recipe{}, err
	}
	root := cmp.Or(repository(filepath.Dir(file)), base)
	if !within(file, root) {
		root = filepath.Dir(file)
	}
	if s.Flags != nil {
		return recipe{words: s.Flags, dir: base, root: root, origin: "your settings"}, nil
	}
	return recipe{words: []string{"-O2"}, dir: root, root: root, origin: "the default", guessed: "no compile command was found, so this is for plain -O2"}, nil
}
