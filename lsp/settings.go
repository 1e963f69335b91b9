package lsp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"loopls/toolchain"
)

// ownTarget names the compile command's target, where a list needs a name for it.
const ownTarget = "default"

// settings are the user's choices. docs/editors.md describes them.
type settings struct {
	Enabled    bool
	Show       string
	TripCounts bool
	Trigger    string
	build
}

// build holds the settings that change what is compiled.
type build struct {
	Clang, GCC, CompileCommands      string
	Flags, Targets, AllowedCompilers []string
}

func defaultSettings() settings {
	return settings{Enabled: true, Show: "all", TripCounts: true, Trigger: "save", build: build{Targets: []string{ownTarget}}}
}

var kindNames = map[reflect.Kind]string{
	reflect.Bool: "true or false", reflect.String: "a string", reflect.Slice: "a list of strings", reflect.Struct: "an object",
}

// merged returns the settings with those that raw names replaced.
func (old settings) merged(raw []byte) (settings, error) {
	if isEmptySection(raw) {
		return old, nil
	}
	s := old
	s.Flags, s.Targets, s.AllowedCompilers = slices.Clone(s.Flags), slices.Clone(s.Targets), slices.Clone(s.AllowedCompilers)
	err := json.Unmarshal(raw, &s)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		return old, fmt.Errorf("%s is of type %s, and must be %s", cmp.Or(strings.ToLower(name), "the section"), wrong.Value, kindNames[wrong.Type.Kind()])
	} else if err != nil {
		return old, err
	}
	// A relative path would be found in the checkout, which must not choose a program.
	relative := slices.IndexFunc(s.AllowedCompilers, func(path string) bool { return !filepath.IsAbs(path) })
	switch {
	case s.Trigger != "save" && s.Trigger != "type":
		return old, fmt.Errorf(`trigger is %q, and must be "save" or "type"`, s.Trigger)
	case s.Show != "all" && s.Show != "problems":
		return old, fmt.Errorf(`show is %q, and must be "all" or "problems"`, s.Show)
	case isRelativePath(s.GCC):
		return old, fmt.Errorf("gcc is %q, and must be a name on PATH or an absolute path", s.GCC)
	case isRelativePath(s.Clang):
		return old, fmt.Errorf("clang is %q, and must be a name on PATH or an absolute path", s.Clang)
	case relative >= 0:
		return old, fmt.Errorf("allowedCompilers has %q, which is not an absolute path", s.AllowedCompilers[relative])
	}
	// Editors cannot tell an empty list from one that is not set.
	if len(s.Flags) == 0 {
		s.Flags = nil
	}
	if len(s.Targets) == 0 {
		s.Targets = []string{ownTarget}
	}
	return s, nil
}

// isEmptySection knows that Lua writes an empty table as [].
func isEmptySection(raw []byte) bool {
	return len(raw) == 0 || string(raw) == "[]" || string(raw) == "null"
}

// editorSettings stand in the same section, but are for the editor's side. VS Code's client library reads trace.
var editorSettings = []string{"serverPath", "trace"}

// unknownSettings returns the names in a section that nothing reads. Like the decoder, it ignores case.
func unknownSettings(raw []byte) []string {
	var section map[string]json.RawMessage
	if json.Unmarshal(raw, &section) != nil {
		return nil // It is no object, which merged reports.
	}
	known := slices.Clone(editorSettings)
	for _, field := range reflect.VisibleFields(reflect.TypeFor[settings]()) {
		if field.IsExported() {
			known = append(known, field.Name)
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(section)), func(name string) bool {
		return slices.ContainsFunc(known, func(setting string) bool { return strings.EqualFold(setting, name) })
	})
}

func isRelativePath(program string) bool {
	return program != "" && !filepath.IsAbs(program) && filepath.Base(program) != program
}

func (b build) forFolder(folder string) toolchain.Settings {
	return toolchain.Settings{
		Clang: b.Clang, GCC: b.GCC, Flags: b.Flags, CompileCommands: b.CompileCommands, AllowedCompilers: b.AllowedCompilers, Workspace: folder,
	}
}

func (s *server) targets(*struct{}) ([]Target, error) {
	targets := []Target{{Name: ownTarget, Label: "Default", Description: "the target of the file's compile command"}}
	for _, p := range toolchain.Presets() {
		targets = append(targets, Target{Name: p.Name, Label: p.Label, Description: p.Description})
	}
	// A picker can tick, and keep, only what it lists.
	for _, name := range s.configuration.general.Targets {
		if !slices.ContainsFunc(targets, func(t Target) bool { return t.Name == name }) {
			targets = append(targets, Target{Name: name, Label: name, Description: "from your settings"})
		}
	}
	return targets, nil
}
