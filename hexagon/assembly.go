package hexagon

import (
	"regexp"
	"strings"

	"loopls/machine/asm"
)

// A listing is the assembly of one function. Its loops are those that the printer's comments name.
type listing struct {
	blocks []*listedBlock
	labels map[string]*listedBlock // By "BB0_3".
	loops  []*listedLoop
	setups []*setup
	tables map[string][]string // The labels in each jump table.
}

type listedBlock struct {
	index   int
	label   string
	name    string      // Of its IR block.
	loop    *listedLoop // The innermost one.
	packets []packet
}

type listedLoop struct {
	header *listedBlock
	parent *listedLoop
	body   []*listedBlock // In order, with those of inner loops.
	setup  *setup         // Nil unless it is a hardware loop.
}

type packet struct {
	instructions []string
	end          string // What follows the brace, as ":endloop0".
	comment      string
	location     string
	restarts     []string // The starts of the hardware loops that end here.
}

// A setup is a loop0 or loop1 instruction.
type setup struct {
	block     *listedBlock
	register  string
	target    string // A label.
	immediate bool
	extended  bool
}

var (
	listedBlockStart = regexp.MustCompile(`^(?:\.L(BB\d+_\d+):|// %bb\.\d+:)`)
	setupInstruction = regexp.MustCompile(`^(loop[01])\((##)?\.L(BB\d+_\d+)[^,]*,(#)?`)
	blockReference   = regexp.MustCompile(`\.L(BB\d+_\d+)`)
)

// readAssembly returns the listing of each function, by symbol.
func readAssembly(text string) map[string]*listing {
	listings := map[string]*listing{}
	var reader *listingReader
	for line := range strings.Lines(text) {
		code, comment, _ := strings.Cut(line, "//")
		code, comment = strings.TrimSpace(code), strings.TrimSpace(comment)
		if symbol, ok := strings.CutPrefix(comment, "-- Begin function "); ok {
			reader = &listingReader{headers: map[string]*listedLoop{}}
			reader.listing = &listing{labels: map[string]*listedBlock{}, tables: map[string][]string{}}
			listings[symbol] = reader.listing
		} else if reader != nil && comment == "-- End function" {
			reader.finish()
			reader = nil
		} else if reader != nil {
			reader.read(line, code, comment)
		}
	}
	return listings
}

type listingReader struct {
	*listing
	headers   map[string]*listedLoop
	place     asm.Place // Of the current block.
	open      *packet   // Between braces.
	location  string
	table     string
	inlineAsm bool
}

func (r *listingReader) read(line, code, comment string) {
	if strings.HasPrefix(line, ".LBB") || strings.HasPrefix(line, "// %bb.") {
		if m := listedBlockStart.FindStringSubmatch(line); m != nil {
			r.startBlock(m[1])
			_, comment, _ = strings.Cut(line[len(m[0]):], "//")
			code, comment = "", strings.TrimSpace(comment)
		}
	}
	if len(r.blocks) == 0 {
		return
	}
	b := r.blocks[len(r.blocks)-1]
	switch {
	case code == "":
		r.readComment(b, comment)
	case code == "{":
		r.open = &packet{location: r.location}
	case r.open != nil && code[0] == '}':
		r.open.end, r.open.comment = strings.TrimSpace(code[1:]), comment
		b.packets = append(b.packets, *r.open)
		r.open = nil
	case r.open != nil:
		r.open.instructions = append(r.open.instructions, code)
		if strings.HasPrefix(code, "loop") && !r.inlineAsm {
			if m := setupInstruction.FindStringSubmatch(code); m != nil {
				r.setups = append(r.setups, &setup{block: b, register: m[1], extended: m[2] != "", target: m[3], immediate: m[4] != ""})
			}
		}
	case strings.HasPrefix(code, ".loc\t"):
		r.location = comment
	case strings.HasPrefix(code, ".LJTI"):
		r.table = strings.TrimSuffix(code, ":")
	case strings.HasPrefix(code, ".word"):
		if m := blockReference.FindStringSubmatch(code); m != nil {
			r.tables[r.table] = append(r.tables[r.table], m[1])
		}
	}
}

func (r *listingReader) startBlock(label string) {
	b := &listedBlock{index: len(r.blocks), label: label}
	r.blocks, r.place = append(r.blocks, b), asm.Place{}
	if label != "" {
		r.labels[label] = b
	}
}

func (r *listingReader) readComment(b *listedBlock, comment string) {
	if strings.HasPrefix(comment, "# InlineAsm") {
		r.inlineAsm = strings.HasSuffix(comment, "Start")
	}
	isHeader := r.place.Read(b.label, comment)
	if b.name = r.place.Name; r.place.Header != "" {
		b.loop = r.loopAt(r.place.Header)
	}
	if isHeader && b.loop.header == nil {
		b.loop.header, b.loop.parent = b, r.enclosing(b.loop)
		r.loops = append(r.loops, b.loop)
	}
}

// enclosing returns the parent that the comments gave a loop, unless that would make a cycle.
func (r *listingReader) enclosing(inner *listedLoop) *listedLoop {
	if r.place.Parent == "" || inner.encloses(r.loopAt(r.place.Parent)) {
		return nil
	}
	return r.loopAt(r.place.Parent)
}

// loopAt returns the loop with this header, which may come later in the text.
func (r *listingReader) loopAt(label string) *listedLoop {
	if r.headers[label] == nil {
		r.headers[label] = &listedLoop{}
	}
	return r.headers[label]
}

// finish ties each block and set-up to its loop. A loop that has got a second entry is named by no comment,
// and its set-up must not go to the loop around it.
func (r *listingReader) finish() {
	for _, b := range r.blocks {
		for l := b.loop; l != nil; l = l.parent {
			l.body = append(l.body, b)
		}
	}
	for _, s := range r.setups {
		r.markEnds(s)
		if target := r.labels[s.target]; target != nil && target.loop != nil && !target.loop.encloses(s.block.loop) {
			target.loop.setup = s
		}
	}
}

func (l *listedLoop) encloses(other *listedLoop) bool {
	for other != nil && other != l {
		other = other.parent
	}
	return other == l
}
