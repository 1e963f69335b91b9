package report

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"loopls/loop"
)

// WriteJSON writes the report one unit a line, so that memory does not grow with its size.
func WriteJSON(w io.Writer, v *View) error {
	out := bufio.NewWriter(w)
	_, err := fmt.Fprintf(out, "{\"schema\":%d,\"units\":[\n", loop.Schema)
	for i, u := range v.Units {
		_, _ = out.WriteString(when(i > 0, ",")) // Flush reports a failed write.
		err = cmp.Or(err, loop.WriteJSON(out, u))
	}
	_, _ = out.WriteString("]")
	if len(v.Units) > 0 && v.Units[0].Writer != "" && !differ(v.Units, func(u loop.Unit) string { return u.Writer }) {
		version, quoteErr := jsontext.AppendQuote([]byte(`,"loopls":`), v.Units[0].Writer)
		_, _ = out.Write(version)
		err = cmp.Or(err, quoteErr)
	}
	if v.Comparison != nil {
		_, _ = out.WriteString(`,"comparison":`)
		err = cmp.Or(err, loop.WriteJSON(out, v.Comparison))
	}
	_, _ = out.WriteString("}\n")
	return cmp.Or(err, out.Flush())
}

// ReadJSON reads a report that this or an earlier release wrote.
func ReadJSON(path string) ([]loop.Unit, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	units, err := decodeReport(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return units, nil
}

func decodeReport(data []byte) ([]loop.Unit, error) {
	// PowerShell's `>` writes a byte order mark, and UTF-16.
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	// The version comes first, since a newer report may hold anything.
	var envelope struct {
		Schema int            `json:"schema"`
		Units  jsontext.Value `json:"units"`
		Writer string         `json:"loopls"`
	}
	if err := loop.ReadJSON(data, &envelope); err != nil {
		return nil, fmt.Errorf("not a loopls report: %w", err)
	}
	if envelope.Schema > loop.Schema {
		return nil, fmt.Errorf("the report has schema %d, and this loopls reads up to %d: upgrade loopls", envelope.Schema, loop.Schema)
	}
	if envelope.Schema < 1 || envelope.Units == nil {
		return nil, errors.New(`not a loopls report: it lacks "schema" or "units"`)
	}
	var units []loop.Unit
	if err := loop.ReadJSON(envelope.Units, &units); err != nil {
		return nil, fmt.Errorf("the report is damaged: %w", err)
	}
	for i, u := range units {
		units[i].Writer = envelope.Writer
		if u.Loops == nil {
			return nil, fmt.Errorf(`the report is damaged: %s lacks "loops"`, u.File)
		}
		if i := slices.IndexFunc(u.Loops, func(l loop.Loop) bool { return len(l.MainCopies()) == 0 }); i >= 0 {
			return nil, fmt.Errorf("the report is damaged: the loop at %s has no main copy", u.Loops[i].Place())
		}
	}
	return units, nil
}

// Merge joins the units of several reports in an order that does not depend on theirs.
// A unit that two reports hold alike is kept once.
func Merge(units []loop.Unit) []loop.Unit {
	slices.SortStableFunc(units, func(a, b loop.Unit) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Preset, b.Preset), cmp.Compare(a.Target, b.Target),
			cmp.Compare(a.CPU, b.CPU), cmp.Compare(a.Compiler, b.Compiler), slices.Compare(a.Flags, b.Flags))
	})
	return slices.CompactFunc(units, identical)
}
