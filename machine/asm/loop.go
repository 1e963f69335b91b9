package asm

import (
	"regexp"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A Loop is the machine code of one loop, with that of its inner loops.
type Loop struct {
	Lines           []loop.Line // With labels.
	Instructions    []string
	Spills, Reloads int

	Nested   bool // It holds another loop.
	Calls    bool
	Branches bool // Not every instruction runs in each pass.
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
	blocks := 0
	for _, b := range f.blocks {
		for depth, around := range f.around(b) {
			if around == header {
				found.add(b)
				found.Nested = found.Nested || depth > 0
				blocks++
			}
		}
	}
	// A chain of blocks with exits between them still runs whole in each pass but the last.
	found.Branches = blocks > 1 && forks(l)
	return found, true
}

func forks(l *ir.Loop) bool {
	for _, b := range l.Blocks {
		if !b.Dominates(l.Latches[0]) {
			return true
		}
	}
	return false
}

func (l *Loop) add(b *block) {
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
		l.Calls = l.Calls || callInstruction.MatchString(in.text)
	}
}
