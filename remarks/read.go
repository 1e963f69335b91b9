package remarks

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"loopls/loop"
)

// maxDocument bounds one remark. Real ones are a few kilobytes.
const maxDocument = 16 << 20

// Read yields the remarks of a record as it streams in. Relative paths are
// taken from dir. A non-nil keep is asked by pass name, before a remark is
// decoded. An error ends the sequence.
//
// LLVM writes one field a line, so the lines are cut here and only escaped
// strings go to the YAML library, which is far too slow for whole records.
func Read(r io.Reader, dir string, keep func(pass string) bool) iter.Seq2[Remark, error] {
	return func(yield func(Remark, error) bool) {
		documents := bufio.NewScanner(r)
		documents.Buffer(make([]byte, 64<<10), maxDocument)
		documents.Split(nextDocument)
		d := decoder{dir: dir, files: map[string]string{}}
		for documents.Scan() {
			if keep != nil && !keep(passOf(documents.Bytes())) {
				continue
			}
			remark, err := d.remark(documents.Text())
			if !yield(remark, err) || err != nil {
				return
			}
		}
		if err := documents.Err(); err != nil {
			yield(Remark{}, fmt.Errorf("reading the optimization record: %w", err))
		}
	}
}

func nextDocument(data []byte, atEOF bool) (advance int, document []byte, err error) {
	start := len(data) - len(bytes.TrimLeft(data, "\r\n"))
	if start < len(data) && !bytes.HasPrefix(data[start:], []byte("--- !")[:min(5, len(data)-start)]) {
		return 0, nil, fmt.Errorf("not a YAML remark: %.40q", data[start:])
	}
	if end := bytes.Index(data, []byte("\n...")); end > start {
		return end + len("\n..."), data[start:end], nil
	}
	if atEOF && start < len(data) {
		return 0, nil, io.ErrUnexpectedEOF
	}
	return start, nil, nil
}

func passOf(document []byte) string {
	_, rest, _ := bytes.Cut(document, []byte("\nPass:"))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	return string(bytes.Trim(line, " '\r"))
}

type decoder struct {
	dir   string
	files map[string]string // By their spelling in the record.
	err   error
}

func (d *decoder) remark(document string) (Remark, error) {
	tag, rest, _ := strings.Cut(document, "\n")
	r := Remark{Kind: Kind(strings.TrimSpace(strings.TrimPrefix(tag, "--- !")))}
	for rest != "" {
		var field string
		field, rest = nextField(rest)
		key, value, _ := strings.Cut(field, ":")
		value = strings.TrimSpace(value)
		switch key {
		case "Pass":
			r.Pass = d.scalar(value)
		case "Name":
			r.Name = d.scalar(value)
		case "Function":
			r.Function = d.scalar(value)
		case "Hotness":
			r.Hotness, _ = strconv.ParseInt(value, 10, 64)
		case "DebugLoc":
			r.Position = d.position(value)
		case "    DebugLoc":
			if len(r.Args) > 0 {
				r.Args[len(r.Args)-1].Position = d.position(value)
			}
		default:
			if name, ok := strings.CutPrefix(key, "  - "); ok {
				r.Args = append(r.Args, Arg{Key: name, Value: d.scalar(value)})
			}
		}
	}
	return r, d.err
}

// nextField cuts off a line together with the more deeply indented ones that continue it.
func nextField(text string) (field, rest string) {
	for end := 0; ; {
		next := strings.IndexByte(text[end:], '\n')
		if next < 0 {
			return text, ""
		}
		end += next + 1
		if !strings.HasPrefix(text[end:], "     ") {
			return text[:end-1], text[end:]
		}
	}
}

func (d *decoder) scalar(text string) string {
	switch {
	case len(text) < 2:
	case text[0] == '\'':
		return strings.ReplaceAll(text[1:len(text)-1], "''", "'")
	case text[0] == '"' || text[0] == '|':
		var value string
		if err := yaml.Unmarshal([]byte(strings.ToValidUTF8(text, "?")), &value); err != nil {
			d.err = fmt.Errorf("reading the optimization record: %w", err)
		}
		return value
	}
	return text
}

// position reads `{ File: a.c, Line: 1, Column: 2 }` from its end, since a path may hold anything.
func (d *decoder) position(text string) loop.Position {
	number := func(key string) int {
		at := strings.LastIndex(text, key)
		if at < 0 {
			return 0
		}
		n, _ := strconv.Atoi(strings.Trim(text[at+len(key):], " ,}\r\n"))
		text = text[:at]
		return n
	}
	column, line := number("Column:"), number("Line:")
	spelling := strings.Trim(strings.TrimPrefix(text, "{ File:"), " ,\r\n")
	file, known := d.files[spelling]
	if !known {
		if file = d.scalar(spelling); !filepath.IsAbs(file) {
			file = filepath.Join(d.dir, file)
		}
		file = strings.Clone(filepath.Clean(file))
		d.files[strings.Clone(spelling)] = file
	}
	return loop.Position{File: file, Line: line, Column: loop.ByteColumn(column)}
}
