package lsp

import (
	"os"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"loopls/loop"
	"loopls/lsp/buffer"
)

// largestQuoted bounds the files that are read to place a position, since #line can name any.
// Few sources are larger, and the lock is held while one is read.
const largestQuoted = 8 << 20

// A locator turns the compiler's positions into the editor's, for one message about one document. It needs the lock.
type locator struct {
	server   *server
	document *document
	texts    map[string]*buffer.Text // Of other files; nil for one that cannot be read.
}

func (s *server) newLocator(d *document) *locator {
	return &locator{s, d, map[string]*buffer.Text{}}
}

// find returns the token at p. The moves lead from the text that was analyzed to the document's.
func (l *locator) find(moves *buffer.Moves, p loop.Position) (protocol.Location, bool) {
	if p.Line == 0 {
		return protocol.Location{}, false
	}
	if p.File == l.document.path {
		offset, ok := moves.Follow(moves.From.Locate(p))
		return protocol.Location{URI: l.document.uri, Range: moves.To.TokenRange(offset)}, ok
	}
	text := l.text(p.File)
	if text == nil {
		return protocol.Location{}, false
	}
	return protocol.Location{URI: uri.File(p.File), Range: text.TokenRange(text.Locate(p))}, true
}

// follow returns where a marked token is now, in the editor or else on disk.
func (l *locator) follow(m mark) (protocol.Location, bool) {
	text := l.text(m.path)
	if text == nil {
		return protocol.Location{}, false
	}
	offset, ok := buffer.Compare(m.text, text).Follow(m.offset)
	location := protocol.Location{URI: uri.File(m.path), Range: text.TokenRange(offset)}
	if d := l.server.documents[m.path]; d != nil {
		location.URI = d.uri
	}
	return location, ok
}

func (l *locator) text(path string) *buffer.Text {
	if d := l.server.documents[path]; d != nil {
		return d.text
	}
	if _, tried := l.texts[path]; !tried {
		l.texts[path] = nil
		if content, ok := readRegular(path, largestQuoted); ok {
			l.texts[path] = buffer.New(content, l.server.client.encoding)
		}
	}
	return l.texts[path]
}

// readRegular reads a file, unless it is larger than limit, or a device or pipe that might never end.
func readRegular(path string, limit int) ([]byte, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > int64(limit) {
		return nil, false
	}
	content, err := os.ReadFile(path)
	return content, err == nil
}
