package lsp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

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

func isRelativePath(program string) bool {
	return program != "" && !filepath.IsAbs(program) && filepath.Base(program) != program
}

func (b build) forFolder(folder string) toolchain.Settings {
	return toolchain.Settings{
		Clang: b.Clang, GCC: b.GCC, Flags: b.Flags, CompileCommands: b.CompileCommands, AllowedCompilers: b.AllowedCompilers, Workspace: folder,
	}
}

// configure applies settings at once. Those that raw does not name stay as they are.
func (s *server) configure(raw []byte) {
	// Lua writes an empty table as [].
	if len(raw) == 0 || string(raw) == "[]" {
		return
	}
	old := s.settings
	var err error
	if s.settings, err = old.merged(raw); err != nil {
		s.showError("The loopls settings were not applied: " + err.Error() + ".")
	}
	if reflect.DeepEqual(old, s.settings) {
		return
	}
	rebuild := !reflect.DeepEqual(old.build, s.settings.build) || old.Enabled != s.settings.Enabled
	for _, d := range s.byRecency() {
		if rebuild {
			d.setTargets(s.settings.build)
			s.schedule(d)
		}
		s.resultsChanged(d)
	}
}

func (s *server) didChangeConfiguration(params *struct {
	Settings protocol.LSPAny `json:"settings"`
},
) error {
	var sections struct{ Loopls json.RawMessage }
	if json.Unmarshal(params.Settings, &sections) != nil || sections.Loopls == nil {
		s.fetchSettings()
		return nil
	}
	s.settingsTicket = s.nextNumber()
	s.configure(sections.Loopls)
	return nil
}

func (s *server) fetchSettings() {
	if !s.client.can.Workspace.Configuration {
		return
	}
	ticket := s.nextNumber()
	s.settingsTicket = ticket
	go func() {
		var sections []protocol.LSPAny
		params := &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new("loopls")}}}
		err := s.ask(protocol.MethodWorkspaceConfiguration, params, &sections)
		s.mu.Lock()
		defer s.mu.Unlock()
		if err == nil && len(sections) == 1 && s.settingsTicket == ticket {
			s.configure(sections[0])
		}
	}()
}

func (s *server) targets(*struct{}) ([]Target, error) {
	targets := []Target{{Name: ownTarget, Label: "Default", Description: "the target of the file's compile command"}}
	for _, p := range toolchain.Presets() {
		targets = append(targets, Target{Name: p.Name, Label: p.Label, Description: p.Description})
	}
	return targets, nil
}
