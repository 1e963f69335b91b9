package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// These types are the part of docs/json.md that is checked.

type position struct {
	File         string
	Line, Column int
}

func (p position) String() string {
	return fmt.Sprintf("%s:%d:%d", filepath.Base(p.File), p.Line, p.Column)
}

func (p position) compare(q position) int {
	return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

type sourceLoop struct {
	position
	End             position
	Origin, Summary string
	Copies          []loopCopy
	Warnings        []warning

	answer string // All that the report says of it.
}

func (l *sourceLoop) warns(code string) bool {
	return slices.Contains(l.Warnings, warning{code})
}

type warning struct{ Code string }

type loopCopy struct {
	Symbol, Block, Role string
	Call                position
	Results             []result
}

type result struct {
	Pass, Register    string
	Applied           bool
	Full, Folded, HVX bool
	Width             int
	Reason            struct{ Code string }
}

func (c loopCopy) has(pass string) bool {
	return slices.ContainsFunc(c.Results, func(r result) bool { return r.Pass == pass && r.Applied })
}

func (c loopCopy) isLoop() bool       { return c.Block != "" }
func (c loopCopy) claimsVector() bool { return c.has("vectorize") || c.has("simd") }

func (c loopCopy) refusedFor(code string) bool {
	return slices.ContainsFunc(c.Results, func(r result) bool { return r.Reason.Code == code })
}

// readReport returns the loops of the one file at path, with absolute positions.
func readReport(text []byte, path string) ([]*sourceLoop, error) {
	var report struct {
		Units []struct {
			File          string
			Notes, Errors []struct{ Code, Message string }
			Loops         []json.RawMessage
		}
	}
	if err := json.Unmarshal(text, &report); err != nil {
		return nil, err
	}
	if len(report.Units) != 1 {
		return nil, fmt.Errorf("the report has %d units", len(report.Units))
	}
	unit := report.Units[0]
	// A note means that loopls compiled something else than the plain compile did.
	if problems := slices.Concat(unit.Errors, unit.Notes); len(problems) > 0 {
		return nil, fmt.Errorf("loopls says: %s", problems[0].Message)
	}
	root := strings.TrimSuffix(path, unit.File)
	absolute := func(p *position) {
		if p.File != "" && !filepath.IsAbs(p.File) {
			p.File = filepath.Join(root, p.File)
		}
	}
	var loops []*sourceLoop
	for _, raw := range unit.Loops {
		l := &sourceLoop{answer: string(raw)}
		if err := json.Unmarshal(raw, l); err != nil {
			return nil, err
		}
		absolute(&l.position)
		absolute(&l.End)
		for i := range l.Copies {
			absolute(&l.Copies[i].Call)
		}
		loops = append(loops, l)
	}
	return loops, nil
}
