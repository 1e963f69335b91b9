package lsp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// A configuration is all that the editor has said of the settings.
type configuration struct {
	general settings
	// folders holds the sections of the workspace folders that have settings of their own, by path. Each is valid.
	folders map[string][]byte
	// ticket names the newest request for settings, so that a late answer to an older one is dropped.
	ticket int
	// reported are the unknown names that the user has been told of.
	reported []string
}

// settingsFor returns the settings of a file: those of its workspace folder, over the general ones.
func (s *server) settingsFor(path string) settings {
	// On an error these are the general ones, and it was reported when the section came.
	merged, _ := s.configuration.general.merged(s.configuration.folders[s.client.folderOf(path)])
	return merged
}

// accepts tells the user what is wrong with a section of settings, and reports whether it can be applied.
func (s *server) accepts(section []byte) bool {
	for _, name := range unknownSettings(section) {
		if !slices.Contains(s.configuration.reported, name) {
			s.configuration.reported = append(s.configuration.reported, name)
			s.showError(fmt.Sprintf("loopls has no setting %q, so it is ignored.", name))
		}
	}
	_, err := defaultSettings().merged(section)
	if err != nil {
		s.showError("The loopls settings were not applied: " + err.Error() + ".")
	}
	return err == nil
}

// configure changes the general settings that a section names.
func (s *server) configure(section []byte) {
	if s.accepts(section) {
		s.configuration.general, _ = s.configuration.general.merged(section) // It was accepted.
	}
}

// applySettings gives each document its present settings.
func (s *server) applySettings() {
	for _, d := range s.byRecency() {
		old := d.settings
		if d.settings = s.settingsFor(d.path); reflect.DeepEqual(old, d.settings) {
			continue
		}
		if !reflect.DeepEqual(old.build, d.settings.build) || old.Enabled != d.settings.Enabled {
			d.setTargets(d.settings.build)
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
	s.configuration.ticket = s.nextNumber()
	s.configure(sections.Loopls)
	s.applySettings()
	// The notification says nothing of folders, whose own settings may have changed.
	if len(s.client.folders) > 1 || len(s.configuration.folders) > 0 {
		s.fetchSettings()
	}
	return nil
}

// fetchSettings asks for the general settings, and for those of each workspace folder.
func (s *server) fetchSettings() {
	if !s.client.can.Workspace.Configuration {
		return
	}
	ticket, folders := s.nextNumber(), slices.Clone(s.client.folders)
	s.configuration.ticket = ticket
	params := &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new("loopls")}}}
	for _, folder := range folders {
		params.Items = append(params.Items, protocol.ConfigurationItem{Section: new("loopls"), ScopeURI: new(uri.File(folder))})
	}
	go func() {
		var sections []protocol.LSPAny
		err := s.ask(protocol.MethodWorkspaceConfiguration, params, &sections)
		s.mu.Lock()
		defer s.mu.Unlock()
		if err == nil && len(sections) > 0 && s.configuration.ticket == ticket {
			s.configure(sections[0])
			s.configureFolders(folders, sections[0], sections[1:])
			s.applySettings()
		}
	}()
}

// configureFolders takes a section for each folder. A folder whose section is refused keeps its earlier one.
func (s *server) configureFolders(folders []string, general []byte, sections []protocol.LSPAny) {
	earlier := s.configuration.folders
	s.configuration.folders = map[string][]byte{}
	for i, section := range sections[:min(len(sections), len(folders))] {
		switch folder := folders[i]; {
		case isEmptySection(section) || bytes.Equal(section, general):
		case s.accepts(section):
			s.configuration.folders[folder] = section
		case earlier[folder] != nil:
			s.configuration.folders[folder] = earlier[folder]
		}
	}
}
