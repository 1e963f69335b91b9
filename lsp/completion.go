package lsp

import (
	"fmt"

	"go.lsp.dev/protocol"

	"loopls/frontend"
)

// suggestCommand has the editor complete again. The parenthesis of a snippet is not typed, and so triggers nothing.
const suggestCommand = "editor.action.triggerSuggest"

func (s *server) completion(params *protocol.CompletionParams) ([]protocol.CompletionItem, error) {
	items := []protocol.CompletionItem{}
	d, offset, err := s.locate(params.TextDocument, params.Position)
	if d == nil {
		return items, err
	}
	completions, typed := frontend.Complete(string(d.text.Bytes()[d.text.LogicalLine(offset).Start:offset]))
	st := styleFor(s.client.can.TextDocument.Completion.CompletionItem.DocumentationFormat)
	for i, c := range completions {
		edit := &protocol.TextEdit{Range: d.text.Range(offset-typed, offset), NewText: c.Label}
		item := protocol.CompletionItem{
			Label: c.Label, Kind: protocol.CompletionItemKindKeyword, Documentation: st.content(c.Doc),
			TextEdit: edit, SortText: protocol.NewOptional(fmt.Sprintf("%02d", i)),
		}
		if c.Arguments && d.text.Token(offset) != "(" && s.client.can.TextDocument.Completion.CompletionItem.SnippetSupport {
			edit.NewText += "($1)"
			item.InsertTextFormat = protocol.InsertTextFormatSnippet
			if s.client.can.Experimental.Loopls {
				item.Command = protocol.Command{Title: "Offer its values", Command: suggestCommand}
			}
		}
		items = append(items, item)
	}
	return items, nil
}
