package lsp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"
)

// storyCommand is what a click on a lens runs.
const storyCommand = "loopls.story"

// commands are those of workspace/executeCommand. Each takes one argument, and runs as a slow call.
var commands = map[string]method{
	storyCommand:     slow((*server).showStory),
	findFixesCommand: slow((*server).findFixes),
	applyFixCommand:  slow((*server).applyFix),
	exploreCommand:   slow((*server).explore),
	mendHintsCommand: slow((*server).mendHints),
}

func (s *server) executeCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (any, error) {
	command, known := commands[params.Command]
	if !known || len(params.Arguments) != 1 {
		return nil, invalidParams(fmt.Errorf("there is no command %q with %d arguments", params.Command, len(params.Arguments)))
	}
	return command.run(s, ctx, params.Arguments[0])
}

// showStory serves editors that know only the standard protocol. They can be sent to real files only.
func (s *server) showStory(ctx context.Context, at *protocol.TextDocumentPositionParams) (any, error) {
	if !s.client.can.Window.ShowDocument.Support {
		return nil, errors.New("this editor cannot be asked to show a file; hover on the loop, or run loopls explain")
	}
	view, err := s.view(ctx, &ViewParams{TextDocument: at.TextDocument, Position: at.Position, Kind: "story"})
	if err != nil {
		return nil, err
	}
	lines := make([]string, len(view.Lines))
	for i, line := range view.Lines {
		lines[i] = line.Text
	}
	file, err := s.writeScratch(view.Title, strings.Join(lines, "\n"))
	if err != nil {
		return nil, err
	}
	return nil, s.ask(protocol.MethodWindowShowDocument, &protocol.ShowDocumentParams{URI: file, TakeFocus: new(true)}, nil)
}
