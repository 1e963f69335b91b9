package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"loopls/report"
)

// A style writes text in one of the protocol's two kinds of markup.
type style struct {
	kind     protocol.MarkupKind
	line     func(string) string // For text whose source code stands in backticks.
	document func(report.Document) string
	emphasis string
}

// styleFor returns Markdown if it is among the formats that the editor has listed, and otherwise plain text.
func styleFor(formats []protocol.MarkupKind) style {
	if slices.Contains(formats, protocol.MarkupKindMarkdown) {
		return style{protocol.MarkupKindMarkdown, report.Markdown, report.Document.Markdown, "*"}
	}
	return style{protocol.MarkupKindPlainText, report.Printable, report.Document.Text, ""}
}

func (s style) content(text string) *protocol.MarkupContent {
	if s.kind == protocol.MarkupKindPlainText {
		text = strings.ReplaceAll(text, "`", "")
	}
	return &protocol.MarkupContent{Kind: s.kind, Value: text}
}

// note returns an emphasized line, or "" for no text.
func (s style) note(text string) string {
	if text == "" {
		return ""
	}
	return s.emphasis + text + s.emphasis + "\n"
}
