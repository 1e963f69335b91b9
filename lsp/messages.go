package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"loopls/loop"
)

// The server's own methods. docs/protocol.md describes them.
const (
	MethodLoops   = "loopls/loops"
	MethodVisible = "loopls/visible"
	MethodTargets = "loopls/targets"
	MethodView    = "loopls/view"
	MethodSource  = "loopls/source"
	MethodPick    = "loopls/pick"
	MethodPreview = "loopls/preview"
)

// FileLoops is what MethodLoops tells the editor of one document.
type FileLoops struct {
	URI      uri.URI     `json:"uri"`
	Version  int32       `json:"version"`
	Revision int         `json:"revision"` // Changes when the whole file was analyzed again.
	Status   Status      `json:"status"`
	Loops    []LoopEntry `json:"loops"` // In source order.

	Included []IncludedLoops `json:"included,omitzero"`
	Note     string          `json:"note,omitzero"` // Why Loops is empty, or cannot be relied on.
}

// IncludedLoops are the loops that a document compiles from one of its headers.
type IncludedLoops struct {
	URI   uri.URI     `json:"uri"`
	Loops []LoopEntry `json:"loops"`
}

// Status says what a document's results are an answer to.
type Status struct {
	Text   string `json:"text"`   // For a status line.
	Detail string `json:"detail"` // Lines of plain text.
	Busy   bool   `json:"busy"`
	Failed bool   `json:"failed"`
}

// A LoopEntry is one loop, as an editor draws and lists it.
type LoopEntry struct {
	Range    protocol.Range `json:"range"`           // Its keyword.
	Header   protocol.Range `json:"header,omitzero"` // `for (...)`, or the `while (...)` that ends a do loop.
	Function string         `json:"function"`
	Title    string         `json:"title"` // Its lens.
	Trip     string         `json:"trip,omitzero"`
	Outcome  loop.Grade     `json:"outcome"`
	State    State          `json:"state"`
	Rank     int            `json:"rank"`          // Lists show the lowest first.
	Time     float64        `json:"time,omitzero"` // Its own part of the last sampled run. Lists show the greatest first, whatever the rank.
	Problem  bool           `json:"problem"`
}

// A State says how far a result can be trusted.
type State string

// The states of a result.
const (
	Final       State = "final"
	Provisional State = "provisional" // From a slice of the file.
	Stale       State = "stale"       // The text, a header or the command has changed since.
)

// VisibleParams tell the server which lines to answer first.
type VisibleParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Range        protocol.Range                  `json:"range"`
}

// A Target is a choice for the targets setting.
type Target struct {
	Name        string `json:"name"`
	Label       string `json:"label"`
	Description string `json:"description"`
}

// ViewParams ask for a view of the innermost loop at a position.
type ViewParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Position     protocol.Position               `json:"position"`
	Kind         string                          `json:"kind"`            // "story", "assembly" or "ir".
	Anchor       int                             `json:"anchor,omitzero"` // Replaces Position: the loop of an earlier View.
}

// A View is a document about one loop.
type View struct {
	Anchor int        `json:"anchor"`
	Title  string     `json:"title"` // Fit to be a file's name.
	Lines  []ViewLine `json:"lines"`
}

// A ViewLine is one line of a View, with the source that it came from.
type ViewLine struct {
	Text   string             `json:"text"`
	Source *protocol.Location `json:"source,omitzero"`
}

// SourceParams name a line, from 0, of the last View of one kind that had an anchor.
type SourceParams struct {
	Anchor int    `json:"anchor"`
	Kind   string `json:"kind"`
	Line   int    `json:"line"`
}

// PickParams are what MethodPick asks the user. All their texts are plain, and must be shown whole.
type PickParams struct {
	Title   string   `json:"title"`
	Notes   []string `json:"notes"` // Sentences that hold for all choices.
	Choices []Choice `json:"choices"`
}

// A Choice has a short label, and all that the user must read before taking it.
type Choice struct {
	Label   string   `json:"label"`
	Details []string `json:"details"`
}
