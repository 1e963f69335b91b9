package lsp

import (
	"os"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"loopls/loop"
	"loopls/lsp/buffer"
)

// largestQuoted bounds the files that are read to place a position, since #line can name any.
const largestQuoted = 8 << 20

// places turns the compiler's positions into the editor's, for one message about one document. It needs the lock.
type places struct {
	server   *server
	document *document
	texts    map[string]*buffer.Text // Of other files; nil for one that cannot be read.
}

func (s *server) newPlaces(d *document) *places {
	return &places{s, d, map[string]*buffer.Text{}}
}

// find returns the token at p. The moves lead from the text that was analyzed to the document's.
func (ps *places) find(moves *buffer.Moves, p loop.Position) (protocol.Location, bool) {
	if p.Line == 0 {
		return protocol.Location{}, false
	}
	if p.File == ps.document.path {
		offset, ok := moves.Follow(moves.From.Locate(p))
		return protocol.Location{URI: ps.document.uri, Range: moves.To.TokenRange(offset)}, ok
	}
	text := ps.text(p.File)
	if text == nil {
		return protocol.Location{}, false
	}
	return protocol.Location{URI: uri.File(p.File), Range: text.TokenRange(text.Locate(p))}, true
}

func (ps *places) text(path string) *buffer.Text {
	if d := ps.server.documents[path]; d != nil {
		return d.text
	}
	if _, tried := ps.texts[path]; !tried {
		ps.texts[path] = nil
		if content, ok := readRegular(path, largestQuoted); ok {
			ps.texts[path] = buffer.New(content, ps.server.client.encoding)
		}
	}
	return ps.texts[path]
}

// readRegular reads a file, unless it is larger than limit, or a device or pipe that might never end.
func readRegular(path string, limit int) ([]byte, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > int64(limit) {
		return nil, false
	}
	content, err := os.ReadFile(path)
	return content, err == nil
}
