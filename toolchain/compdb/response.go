package compdb

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"loopls/toolchain/internal/paths"
)

// These limits stop a response file that includes itself. Real ones are far smaller.
const (
	responseLimit = 16 << 20 // Bytes in all the response files of one command.
	responseCount = 1000
)

// expand replaces each @file by its words. One that cannot be read stays, to be listed as dropped.
// It returns the paths that it tried even with an error.
func expand(words []string, dir string) (expanded, tried []string, err error) {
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
		path := paths.Absolute(dir, name)
		tried = append(tried, path)
		text, err := paths.ReadText(path, responseLimit)
		if err != nil {
			expanded = append(expanded, word)
			continue
		}
		if files, size = files+1, size+len(text); files > responseCount || size > responseLimit {
			return nil, tried, fmt.Errorf("the response file %s includes itself, or is too large", name)
		}
		inner, err := splitCommand(strings.NewReplacer("\r\n", " ", "\n", " ").Replace(string(text)))
		if err != nil {
			return nil, tried, fmt.Errorf("response file %s: %w", name, err)
		}
		slices.Reverse(inner)
		pending = append(pending, inner...)
	}
	return expanded, tried, nil
}

// flagsFile reads a compile_flags.txt: one argument on each line.
func flagsFile(path string) (Command, error) {
	text, err := paths.ReadText(path, responseLimit)
	if err != nil {
		return Command{}, err
	}
	c := Command{Dir: filepath.Dir(path), ReadFrom: path}
	for line := range strings.Lines(string(text)) {
		if word := strings.TrimSpace(line); word != "" {
			c.Words = append(c.Words, word)
		}
	}
	c.Words, c.ResponseFiles, err = expand(c.Words, c.Dir)
	return c, err
}
