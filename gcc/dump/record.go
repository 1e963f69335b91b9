package dump

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"loopls/loop"
)

// A record is one entry of the JSON that -fsave-optimization-record writes.
type record struct {
	Kind     string
	Function string
	Location struct {
		File         string
		Line, Column int
	}
	Message  []part
	Children []record
}

// A part of a message is text, or an object that holds a statement or an expression.
type part string

// UnmarshalJSON implements json.Unmarshaler.
func (p *part) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(p))
	}
	var printed struct{ Expr, Stmt string }
	err := json.Unmarshal(data, &printed)
	*p = part(printed.Expr + printed.Stmt)
	return err
}

var recordKinds = map[string]Kind{"success": Optimized, "failure": Missed, "note": Note, "scope": Note}

// ReadRecord streams the messages of an optimization record, each with the symbol of its function.
// The record is a list of three: who wrote it, the passes, and the entries. An error from yield ends it.
func ReadRecord(text io.Reader, paths Paths, yield func(symbol string, m Message) error) error {
	decoder := json.NewDecoder(text)
	opens := func() error {
		if token, err := decoder.Token(); err != nil || token != json.Delim('[') {
			return errors.Join(errors.New("it is no optimization record of GCC"), err)
		}
		return nil
	}
	var skipped json.RawMessage
	if err := opens(); err != nil {
		return err
	}
	if err := errors.Join(decoder.Decode(&skipped), decoder.Decode(&skipped), opens()); err != nil {
		return err
	}
	for decoder.More() {
		var entry record
		if err := decoder.Decode(&entry); err != nil {
			return fmt.Errorf("the record is damaged: %w", err)
		}
		if err := entry.walk(paths, yield); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

func (r record) walk(paths Paths, yield func(string, Message) error) error {
	var text strings.Builder
	for _, p := range r.Message {
		text.WriteString(string(p))
	}
	first, _, _ := strings.Cut(strings.TrimSpace(text.String()), "\n")
	at := loop.Position{File: paths.Of(r.Location.File), Line: r.Location.Line, Column: loop.ByteColumn(r.Location.Column)}
	if err := yield(r.Function, Message{at, recordKinds[r.Kind], strings.TrimSpace(first)}); err != nil {
		return err
	}
	for _, child := range r.Children {
		if err := child.walk(paths, yield); err != nil {
			return err
		}
	}
	return nil
}
