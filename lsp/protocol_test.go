package lsp_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
)

func wantCode(t *testing.T, err error, want jsonrpc2.Code) {
	t.Helper()
	if coded, ok := errors.AsType[*jsonrpc2.Error](err); !ok || coded.Code != want {
		t.Errorf("got the error %v, want code %d", err, want)
	}
}

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func request(method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params))
}

func notification(method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":%s}`, method, params))
}

func TestBadMessagesGetTheProtocolsErrors(t *testing.T) {
	s := newSession(t)
	out, err := s.cmd.StdinPipe()
	must(t, err)
	in, err := s.cmd.StdoutPipe()
	must(t, err)
	must(t, s.cmd.Start())
	replies := jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{in, out})

	const success = 0
	initialize := request("initialize", `{"processId":null,"rootUri":null,"capabilities":{}}`)
	hover := func(uri string, line int) string {
		return request("textDocument/hover", fmt.Sprintf(`{"textDocument":{"uri":%q},"position":{"line":%d,"character":0}}`, uri, line))
	}
	open := func(uri string) string {
		return notification("textDocument/didOpen", fmt.Sprintf(`{"textDocument":{"uri":%q,"languageId":"c","version":1,"text":""}}`, uri))
	}
	file := "file://" + s.root + "/a.c"
	for _, step := range []struct {
		name, send string
		want       jsonrpc2.Code
	}{
		{"a request before initialize", open(file) + hover(file, 0), jsonrpc2.ServerNotInitialized},
		{"initialize", initialize, success},
		{"initialize again", initialize, jsonrpc2.InvalidRequest},
		{"an unknown method", request("no/such", "{}"), jsonrpc2.MethodNotFound},
		{"a notification sent as a request", request("textDocument/didSave", "{}"), jsonrpc2.MethodNotFound},
		{"bad parameters", request("textDocument/hover", `{"position":"here"}`), jsonrpc2.InvalidParams},
		{"bad notifications", notification("no/such", "{}") + notification("textDocument/didOpen", "[1]") + hover(file, 0), success},
		{"a document that is no file", open("untitled:1") + hover("untitled:1", 0), success},
		{"a position out of range", open(file) + hover(file, 9), success},
		{"broken JSON", frame(`{"jsonrpc":`), jsonrpc2.ParseError},
		{"JSON that is no message", frame(`[]`), jsonrpc2.InvalidRequest},
		{"no length", "Content-Type: text\r\n\r\n{}", jsonrpc2.ParseError},
		{"a length that is no number", "Content-Length: -1\r\n\r\n", jsonrpc2.ParseError},
		{"a length over the limit", "Content-Length: 1073741824\r\n\r\n" + strings.Repeat("x", 20000), jsonrpc2.InvalidRequest},
		{"shutdown", request("shutdown", "null"), success},
		{"a request after shutdown", hover(file, 0), jsonrpc2.InvalidRequest},
	} {
		_, err := io.WriteString(out, step.send)
		must(t, err)
		var reply *jsonrpc2.Response
		for reply == nil {
			message, _, err := replies.Read(t.Context())
			must(t, err)
			reply, _ = message.(*jsonrpc2.Response)
		}
		t.Run(step.name, func(t *testing.T) {
			if step.want == success {
				must(t, reply.Err())
			} else {
				wantCode(t, reply.Err(), step.want)
			}
		})
	}
	_, err = io.WriteString(out, notification("exit", "null"))
	must(t, err)
	must(t, s.cmd.Wait())
}

func TestExitWithoutShutdownFails(t *testing.T) {
	s := start(t)
	s.Notify("exit", nil)
	if err := s.cmd.Wait(); s.cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("the server ended with %v, want status 1", err)
	}
}
