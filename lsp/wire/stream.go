// Package wire frames the protocol's messages. Unlike the library's own stream,
// it answers a malformed frame with an error and goes on with the next one.
package wire

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// MaxMessage is the size of the largest message that is read, in bytes.
// It is far above any source file, and keeps a damaged header from taking all memory.
const MaxMessage = 128 << 20

// The header may follow the rest of a broken frame on the same line.
var lengthHeader = regexp.MustCompile(`(?i)content-length:[ \t]*(\S{0,30})[ \t]*\r?\n$`)

// NewConn returns a connection that reads from in and writes to out. It calls
// ended when the input ends, which the connection itself tells only once every
// handler has returned.
func NewConn(in io.Reader, out io.WriteCloser, ended func()) jsonrpc2.Conn {
	writer := jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{WriteCloser: out})
	return jsonrpc2.NewConn(&stream{writer, bufio.NewReader(in), ended}, jsonrpc2.WithCodec(codec{}))
}

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

type stream struct {
	jsonrpc2.Stream // Only writes.
	in              *bufio.Reader
	ended           func()
}

func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := s.readMessage()
		if err == nil {
			return message, size, nil
		}
		if refusal, ok := errors.AsType[*jsonrpc2.Error](err); ok {
			_, err = s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, refusal))
		}
		if err != nil {
			s.ended()
			return nil, 0, err
		}
	}
}

// readMessage returns a *jsonrpc2.Error for a frame that is malformed.
func (s *stream) readMessage() (jsonrpc2.Message, int64, error) {
	size, err := s.readHeader()
	if err != nil {
		return nil, 0, err
	}
	// The buffer grows with what arrives, not with what the header claims.
	var body bytes.Buffer
	if _, err := io.CopyN(&body, s.in, size); err != nil {
		return nil, 0, err
	}
	if !jsontext.Value(body.Bytes()).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) {
		return nil, 0, jsonrpc2.NewError(jsonrpc2.ParseError, "the message is not JSON")
	}
	message, err := jsonrpc2.DecodeMessage(body.Bytes())
	if err != nil {
		return nil, 0, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the message is not a JSON-RPC 2.0 request, notification or response")
	}
	return message, size, nil
}

// readHeader reads up to the blank line that ends a header, and returns its Content-Length.
func (s *stream) readHeader() (int64, error) {
	var length string
	for started := false; ; started = true {
		line, err := s.readLineEnd()
		if err != nil {
			return 0, err
		}
		if started && len(bytes.TrimSpace(line)) == 0 {
			break
		}
		if match := lengthHeader.FindSubmatch(line); match != nil {
			length = string(match[1])
		}
	}
	size, err := strconv.ParseInt(length, 10, 64)
	switch {
	case err != nil || size < 0:
		return 0, jsonrpc2.NewError(jsonrpc2.ParseError, "the header has no valid Content-Length")
	case size > MaxMessage:
		return 0, jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "a message of %d bytes is over the limit of %d MiB", size, MaxMessage>>20)
	}
	return size, nil
}

// readLineEnd reads a line of any length in bounded memory, and returns its last bytes.
func (s *stream) readLineEnd() ([]byte, error) {
	const kept = 128 // More than lengthHeader can match.
	var line []byte
	for {
		chunk, err := s.in.ReadSlice('\n')
		line = append(line, chunk...)
		line = line[max(len(line)-kept, 0):]
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}
