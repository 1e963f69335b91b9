// Package asm reads the loops out of the commented assembly that clang prints,
// the kinds of instruction in them, and llvm-mca's estimates. Hexagon's packets have their own reader, which shares Place.
package asm

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"loopls/loop"
)

// A Function is the assembly of one function.
type Function struct {
	blocks  []*block
	parents map[string]string // Of each loop, by the labels of their headers. "" for an outermost one.
}

type block struct {
	Place
	label        string // Such as "BB0_3"; empty if nothing jumps to it.
	printed      string // The label as jumps spell it.
	instructions []instruction
}

type instruction struct {
	text, comment string
	source        loop.Position
}

var (
	functionStart = regexp.MustCompile(`(\S+) -- Begin function (.*)`)
	blockLabel    = regexp.MustCompile(`^([.$L]*(BB\d+_\d+)):$`)
	fileDirective = regexp.MustCompile(`^\.(?:cv_)?file\s+(\d+)\s+("(?:[^"\\]|\\.)*")(?:\s+("(?:[^"\\]|\\.)*"))?`)
)

type reader struct {
	functions map[string]*Function
	dir       string
	files     map[string]string

	function *Function // Nil between functions.
	marker   string    // What starts a comment on this target.
	source   loop.Position
}

// Read returns each function by its symbol. dir is where the compiler ran.
func Read(text, dir string) map[string]*Function {
	r := reader{functions: map[string]*Function{}, dir: dir, files: map[string]string{}}
	for line := range strings.Lines(text) {
		r.read(strings.TrimSpace(line))
	}
	return r.functions
}

func (r *reader) read(line string) {
	switch {
	case strings.HasPrefix(line, ".file"), strings.HasPrefix(line, ".cv_file"):
		r.readFile(line)
	case strings.Contains(line, " -- Begin function "):
		if m := functionStart.FindStringSubmatch(line); m != nil {
			r.function, r.marker, r.source = &Function{blocks: []*block{{}}, parents: map[string]string{}}, m[1], loop.Position{}
			r.functions[m[2]] = r.function
		}
	case strings.HasSuffix(line, " -- End function"):
		r.function = nil
	case r.function != nil:
		code, comment, _ := strings.Cut(line, r.marker)
		r.readStatement(strings.TrimSpace(code), strings.TrimSpace(comment))
	}
}

func (r *reader) readFile(line string) {
	m := fileDirective.FindStringSubmatch(line)
	if m == nil {
		return
	}
	if strings.HasPrefix(line, ".cv_file") {
		m = m[:3] // CodeView's second string is a checksum.
	}
	path := r.dir
	for _, quoted := range m[2:] {
		if part, err := strconv.Unquote(quoted); err == nil && filepath.IsAbs(part) {
			path = part
		} else if err == nil {
			path = filepath.Join(path, part)
		}
	}
	r.files[m[1]] = filepath.Clean(path)
}

func (r *reader) readStatement(code, comment string) {
	f := r.function
	if number, isStart := strings.CutPrefix(comment, "%bb."); isStart && code == "" {
		_, comment, _ = strings.Cut(number, r.marker)
		f.blocks, comment = append(f.blocks, &block{}), strings.TrimSpace(comment)
	} else if strings.HasSuffix(code, ":") {
		if m := blockLabel.FindStringSubmatch(code); m != nil {
			f.blocks = append(f.blocks, &block{printed: m[1], label: m[2]})
		}
		code = ""
	}
	b := f.blocks[len(f.blocks)-1]
	words := strings.Fields(code)
	if len(words) > 1 && words[0] == ".cv_loc" { // CodeView's form starts with the number of a function.
		words = append([]string{".loc"}, words[2:]...)
	}
	switch {
	case len(words) == 0:
		if len(b.instructions) == 0 && b.Read(b.label, comment) {
			f.parents[b.label] = b.Parent
		}
	case words[0] == ".loc" && len(words) >= 4:
		line, _ := strconv.Atoi(words[2])
		column, _ := strconv.Atoi(words[3])
		if r.source = (loop.Position{}); line > 0 {
			r.source = loop.Position{File: r.files[words[1]], Line: line, Column: loop.ByteColumn(column)}
		}
	case words[0][0] == '{', words[0][0] == '}': // They enclose a packet.
	case words[0][0] != '.':
		b.instructions = append(b.instructions, instruction{strings.Join(words, " "), comment, r.source})
	}
}
