package wire

import (
	"context"
	"io"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
)

type discard struct{ io.Writer }

func (discard) Close() error { return nil }

// FuzzFrames checks that no bytes make the stream stop before the end of its input, or miss that end.
func FuzzFrames(f *testing.F) {
	const good = "Content-Length: 30\r\n\r\n" + `{"jsonrpc":"2.0","method":"m"}`
	for _, seed := range []string{good + good, "junk" + good, "Content-Length: 2\r\n\r\n[]" + good, "Content-Length: 99999999999\r\n\r\n", "\r\n\r\n\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		in, ended := strings.NewReader(input), false
		conn := NewConn(in, discard{io.Discard}, func() { ended = true })
		conn.Go(context.Background(), jsonrpc2.MethodNotFoundHandler)
		<-conn.Done()
		if in.Len() > 0 || !ended {
			t.Errorf("%d bytes are unread; ended: %v; %v", in.Len(), ended, conn.Err())
		}
	})
}
