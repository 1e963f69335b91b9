package compdb

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"

	"loopls/toolchain/internal/paths"
)

// clangdDatabase returns the CompilationDatabase that the .clangd file at path sets for file, or "".
func clangdDatabase(path, file string) (string, error) {
	text, err := paths.ReadText(path, responseLimit)
	if err != nil || !bytes.Contains(text, []byte("CompilationDatabase")) {
		return "", nil //nolint:nilerr // No such file, or one that is only clangd's business.
	}
	rel, _ := filepath.Rel(filepath.Dir(path), file)
	var named string
	for fragments := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var fragment struct {
			If struct {
				PathMatch   patterns `yaml:"PathMatch"`
				PathExclude patterns `yaml:"PathExclude"`
			} `yaml:"If"`
			CompileFlags struct {
				Database string `yaml:"CompilationDatabase"`
			} `yaml:"CompileFlags"`
		}
		if err := fragments.Decode(&fragment); errors.Is(err, io.EOF) {
			return named, nil
		} else if err != nil {
			return "", fmt.Errorf("%s: %w", path, err)
		}
		applies := (fragment.If.PathMatch == nil || fragment.If.PathMatch.match(rel)) && !fragment.If.PathExclude.match(rel)
		if applies && fragment.CompileFlags.Database != "" {
			named = fragment.CompileFlags.Database
		}
	}
}

// patterns are one regular expression, or a list of them.
type patterns []string

func (p *patterns) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*p = patterns{node.Value}
		return nil
	}
	return node.Decode((*[]string)(p))
}

func (p patterns) match(path string) bool {
	return slices.ContainsFunc(p, func(pattern string) bool {
		matched, _ := regexp.MatchString("^(?:"+pattern+")$", filepath.ToSlash(path))
		return matched
	})
}
