package asm

import (
	"regexp"
	"slices"
	"strings"

	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
)

// A Loop is the machine code of one loop, with that of its inner loops.
type Loop struct {
	Lines           []loop.Line // With labels.
	Instructions    []string
	Own             []loop.Line // The instructions that are in no inner loop.
	Spills, Reloads int
	Blocks          int

	Nested      bool // It holds another loop.
	StartsFirst bool // Its header stands before all its other blocks.
	Calls       bool
	Branches    bool // Not every instruction runs in each pass.
}

var callInstruction = regexp.MustCompile(`^(call[lq]?|bl|blr|blx|jal|jalr) `)

// around lists the headers of the loops that hold a block, innermost first.
func (f *Function) around(b *block) []string {
	var headers []string
	for header := b.Header; header != "" && len(headers) <= len(f.parents); header = f.parents[header] {
		headers = append(headers, header)
	}
	return headers
}

// match returns the header of the machine loop that holds most of an IR loop's
// blocks and least of any other's. The backend merges, splits and renames some.
func (f *Function) match(l *ir.Loop) string {
	scores, own, best := map[string]int{}, map[string]bool{}, ""
	for _, b := range f.blocks {
		if origin := l.Function().Block(b.Name); origin != nil && b.Name != "" {
			for _, header := range f.around(b) {
				if own[header] = own[header] || origin.Loop == l; l.Contains(origin) {
					scores[header] += 2
				} else {
					scores[header]--
				}
			}
		}
	}
	for _, b := range f.blocks {
		// A loop around it that kept none of its own names must not take its place.
		if header := b.label; own[header] && scores[header] > 0 && (best == "" || scores[header] > scores[best] ||
			scores[header] == scores[best] && f.parents[header] == best) {
			best = header
		}
	}
	return best
}

// Find returns the machine loop that an IR loop became. ok is false if the backend left none.
func (f *Function) Find(l *ir.Loop) (found Loop, ok bool) {
	header := f.match(l)
	if header == "" {
		return found, false
	}
	found, blocks := f.loopAt(header)
	// A chain of blocks with exits between them still runs whole in each pass but the last.
	found.Branches = len(blocks) > 1 && forks(l)
	return found, true
}

func (f *Function) loopAt(header string) (found Loop, blocks []*block) {
	for _, b := range f.blocks {
		if depth := slices.Index(f.around(b), header); depth >= 0 {
			found.add(b, depth == 0)
			found.Nested = found.Nested || depth > 0
			blocks = append(blocks, b)
		}
	}
	found.Blocks, found.StartsFirst = len(blocks), len(blocks) > 0 && blocks[0].label == header
	return found, blocks
}

// ByOrigin returns every machine loop, under the loop of the function's IR that it came from. The backend
// may have made several of one. Those that it made from nothing, as for an atomic operation, are under nil.
func (f *Function) ByOrigin(code *ir.Function) map[*ir.Loop][]Loop {
	loops := map[*ir.Loop][]Loop{}
	for _, header := range f.blocks {
		if header.label == "" || header.Header != header.label {
			continue
		}
		found, blocks := f.loopAt(header.label)
		origin := Origin(code, lists.Map(blocks, func(b *block) string { return b.Name }))
		// Merging equal tails can bring a block from outside into a loop, so the header has the last word.
		if b := code.Block(header.Name); b != nil && b.Loop != nil && b.Loop.Header == b {
			origin = b.Loop
		}
		loops[origin] = append(loops[origin], found)
	}
	return loops
}

// Origin returns the innermost loop that holds all the named blocks, or nil. Names that f does not have are left aside.
func Origin(f *ir.Function, blockNames []string) *ir.Loop {
	var blocks []*ir.Block
	for _, name := range blockNames {
		if b := f.Block(name); b != nil && name != "" {
			blocks = append(blocks, b)
		}
	}
	if len(blocks) == 0 {
		return nil
	}
	origin := blocks[0].Loop
	for origin != nil && !lists.All(blocks, origin.Contains) {
		origin = origin.Parent
	}
	return origin
}

func forks(l *ir.Loop) bool {
	for _, b := range l.Blocks {
		if !b.Dominates(l.Latches[0]) {
			return true
		}
	}
	return false
}

func (l *Loop) add(b *block, isOwn bool) {
	if b.label != "" {
		l.Lines = append(l.Lines, loop.Line{Text: b.printed + ":"})
	}
	for _, in := range b.instructions {
		text := "  " + in.text
		for kind, count := range map[string]*int{"Spill": &l.Spills, "Reload": &l.Reloads} {
			if strings.HasSuffix(in.comment, " "+kind) {
				*count++
				text += "  // " + strings.ToLower(kind)
			}
		}
		l.Lines = append(l.Lines, loop.Line{Text: text, Source: in.source})
		l.Instructions = append(l.Instructions, in.text)
		if isOwn {
			l.Own = append(l.Own, loop.Line{Text: in.text, Source: in.source})
		}
		l.Calls = l.Calls || callInstruction.MatchString(in.text)
	}
}
