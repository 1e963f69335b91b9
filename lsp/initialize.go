package lsp

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"

	"loopls/internal/lists"
)

// client is what the editor said of itself. Only folders changes after initialize.
type client struct {
	encoding protocol.PositionEncodingKind
	folders  []string
	can      capabilities
}

// capabilities are the editor's that matter here, without the pointers of the library's type.
type capabilities struct {
	General struct {
		PositionEncodings []protocol.PositionEncodingKind
	}
	Workspace struct {
		Configuration, ApplyEdit bool
		WorkspaceEdit            struct {
			DocumentChanges         bool
			ChangeAnnotationSupport *struct{}
		}
		CodeLens, InlayHint struct{ RefreshSupport bool }
	}
	Window struct {
		WorkDoneProgress bool
		ShowDocument     struct{ Support bool }
	}
	TextDocument struct {
		Completion struct {
			CompletionItem struct {
				SnippetSupport      bool
				DocumentationFormat []protocol.MarkupKind
			}
		}
		Hover              struct{ ContentFormat []protocol.MarkupKind }
		CodeAction         struct{ CodeActionLiteralSupport *struct{} }
		PublishDiagnostics struct{ CodeDescriptionSupport bool }
	}
	Experimental experimental
}

// experimental is our part of a capability that may hold any JSON value.
type experimental struct {
	Loopls  bool // The editor takes MethodLoops.
	Preview bool // It answers MethodPreview.
	Pick    bool // It answers MethodPick.
}

// UnmarshalJSON takes every value but an object with our members for one that is meant for other servers.
func (e *experimental) UnmarshalJSON(data []byte) error {
	var members map[string]json.RawMessage
	e.Loopls = json.Unmarshal(data, &members) == nil && string(members["loopls"]) == "true"
	e.Preview = string(members["looplsPreview"]) == "true"
	e.Pick = string(members["looplsPick"]) == "true"
	return nil
}

// takesActionLiterals reports whether a code action may be more than a bare command.
func (c capabilities) takesActionLiterals() bool {
	return c.TextDocument.CodeAction.CodeActionLiteralSupport != nil
}

func (s *server) initialize(params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	c := client{encoding: protocol.PositionEncodingKindUTF16}
	if err := json.Unmarshal(encode(params.Capabilities), &c.can); err != nil {
		return nil, invalidParams(err)
	}
	if slices.Contains(c.can.General.PositionEncodings, protocol.PositionEncodingKindUTF8) {
		c.encoding = protocol.PositionEncodingKindUTF8
	}
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; root != nil { //nolint:staticcheck // Some editors send nothing else.
		folders = append(folders, protocol.WorkspaceFolder{URI: *root})
	}
	c.folders = lists.Distinct(folderPaths(folders))
	s.client, s.phase = c, serving
	s.configure(params.InitializationOptions)

	result := &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "loopls", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: c.encoding,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true),
				Change:    new(protocol.TextDocumentSyncKindIncremental),
				Save:      &protocol.SaveOptions{IncludeText: new(true)},
			},
			HoverProvider:          protocol.Boolean(true),
			InlayHintProvider:      protocol.Boolean(true),
			CodeActionProvider:     protocol.Boolean(true),
			CodeLensProvider:       &protocol.CodeLensOptions{},
			CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: []string{"("}},
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: slices.Sorted(maps.Keys(commands))},
			Workspace: &protocol.WorkspaceOptions{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported: new(true), ChangeNotifications: protocol.Boolean(true),
			}},
		},
	}
	if c.can.takesActionLiterals() {
		kinds := []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactorRewrite}
		result.Capabilities.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: kinds}
	}
	return result, nil
}

func (s *server) initialized(*struct{}) error {
	s.logInfo("loopls " + s.Version)
	s.fetchSettings()
	return nil
}

func (s *server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	removed := folderPaths(params.Event.Removed)
	kept := slices.DeleteFunc(s.client.folders, func(folder string) bool { return slices.Contains(removed, folder) })
	s.client.folders = lists.Distinct(slices.Concat(kept, folderPaths(params.Event.Added)))
	s.applySettings()
	s.fetchSettings()
	return nil
}

func folderPaths(folders []protocol.WorkspaceFolder) []string {
	var paths []string
	for _, folder := range folders {
		if path, ok := pathOf(folder.URI); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

// folderOf returns the innermost workspace folder that holds path, or "".
func (c client) folderOf(path string) string {
	innermost := ""
	for _, folder := range c.folders {
		if within(folder, path) && len(folder) > len(innermost) {
			innermost = folder
		}
	}
	return innermost
}

func within(folder, path string) bool {
	rel, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rel)
}

// encode returns the JSON of one of the protocol's own values, which always have one.
func encode(v any) protocol.LSPAny {
	data, err := protocol.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}
