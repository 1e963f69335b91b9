package main

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A function is the code between a symbol and the end of its definition.
type function struct {
	name   string
	steps  []step
	labels map[string]int      // The step that each label stands before.
	tables map[string][]string // The labels in each jump table.
	taken  []string            // The labels whose address the program takes.
}

// A step is one instruction or, on Hexagon, one packet.
type step struct {
	instructions []string
	frames       []position // Where it is written, then the calls that it was inlined through. Nil if unknown.
	endsLoops    string     // The digits after ":endloop".
}

func (s step) text() string { return strings.Join(s.instructions, "; ") }

// code returns the instructions alone, so that compiles with and without -g can be compared.
func (f *function) code() string {
	var text strings.Builder
	for _, s := range f.steps {
		text.WriteString(s.text() + s.endsLoops + "\n")
	}
	return temporaryLabel.ReplaceAllString(text.String(), "")
}

var (
	temporaryLabel = regexp.MustCompile(`\.Ltmp\d+`) // Debug information shifts their numbers.
	functionType   = regexp.MustCompile(`^\.type\s+"?([^",]+)"?,\s*[@%]function`)
	localLabel     = regexp.MustCompile(`\.L(?:BB\d+_|tmp)\d+`)
	tableLabel     = regexp.MustCompile(`\.LJTI\d+_\d+`)
	writtenPlace   = regexp.MustCompile(`^(.*?):(\d+)(?::(\d+))?$`)
)

// A listingReader reads what `clang -S` prints, line by line.
type listingReader struct {
	functions []*function
	current   *function // It stays set after its code ends, since its jump tables follow.
	inCode    bool
	inPacket  bool
	frames    []position
	table     string
}

func readListing(text string, m machine) []*function {
	var r listingReader
	for line := range strings.Lines(text) {
		code, comment, _ := strings.Cut(line, m.comment)
		r.read(strings.Join(strings.Fields(code), " "), strings.TrimSpace(comment))
	}
	return r.functions
}

func (r *listingReader) read(code, comment string) {
	label, isLabel := strings.CutSuffix(code, ":")
	switch f, declared := r.current, functionType.FindStringSubmatch(code); {
	case declared != nil:
		r.current = &function{name: declared[1], labels: map[string]int{}, tables: map[string][]string{}}
		r.functions, r.inCode, r.frames, r.table = append(r.functions, r.current), true, nil, ""
	case f == nil || code == "":
	case isLabel:
		r.readLabel(label, comment)
	case r.table != "":
		f.tables[r.table] = append(f.tables[r.table], localLabel.FindAllString(code, 1)...)
	case !r.inCode:
	case strings.HasPrefix(code, ".loc "):
		r.frames = readFrames(comment)
	case code[0] == '.':
	case code == "{":
		f.steps, r.inPacket = append(f.steps, step{frames: r.frames}), true
	case code[0] == '}':
		_, f.steps[len(f.steps)-1].endsLoops, _ = strings.Cut(code, ":endloop")
		r.inPacket = false
	case r.inPacket:
		packet := &f.steps[len(f.steps)-1]
		packet.instructions = append(packet.instructions, code)
	default:
		f.steps = append(f.steps, step{instructions: []string{code}, frames: r.frames})
	}
}

func (r *listingReader) readLabel(label, comment string) {
	r.table = tableLabel.FindString(label)
	switch f := r.current; {
	case strings.HasPrefix(label, ".Lfunc_end"):
		r.inCode = false
	case r.inCode:
		f.labels[label] = len(f.steps)
		if strings.Contains(comment, "address taken") {
			f.taken = append(f.taken, label)
		}
	}
}

// readFrames reads the comment of a .loc directive: `a.c:1:43 @[ a.c:3:47 @[ a.c:9:3 ] ]`.
func readFrames(comment string) (frames []position) {
	for place := range strings.SplitSeq(strings.TrimRight(comment, " ]"), " @[ ") {
		parts := writtenPlace.FindStringSubmatch(place)
		if parts == nil {
			return nil
		}
		line, _ := strconv.Atoi(parts[2])
		column, _ := strconv.Atoi(parts[3]) // A column of 0 is left out.
		frames = append(frames, position{filepath.Clean(parts[1]), line, column})
	}
	if slices.ContainsFunc(frames, func(p position) bool { return p.Line == 0 || p.Column == 0 }) {
		return nil // Code that was merged from several places.
	}
	return frames
}
