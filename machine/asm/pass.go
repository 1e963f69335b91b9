package asm

import (
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
)

// A Pass is one way round a loop, on average. It leaves out the loops inside.
type Pass []Executed

// An Executed is one instruction of a pass.
type Executed struct {
	Text   string
	Chance float64 // That a pass runs it.
}

// A Block is one block of a loop, for [PassThrough].
type Block struct {
	Instructions []string // None if it belongs to an inner loop.
	Next         []int    // The blocks of the loop that may follow it.
}

// Callee returns the function that an instruction calls, which is "" for a call through a register.
func Callee(instruction string) (name string, isCall bool) {
	if m := directCall.FindStringSubmatch(instruction); m != nil && !x86Register.MatchString(m[1]) {
		return m[1], true
	}
	return "", callInstruction.MatchString(instruction)
}

// fallback matches the routines that compilers call only where their inline code met a negative number or a NaN.
var fallback = regexp.MustCompile(`^_?(sqrt[fl]?|__mul[sdx]c3)$`)

func (b Block) isFallback() bool {
	return slices.ContainsFunc(b.Instructions, func(text string) bool {
		name, _ := Callee(text)
		return fallback.MatchString(name)
	})
}

// PassThrough follows a loop's blocks from its header. Each way out of a branch is as likely as the other.
func PassThrough(blocks []Block, header int) Pass {
	var postorder []int
	seen := map[int]bool{}
	var visit func(int)
	visit = func(b int) {
		if !seen[b] {
			seen[b] = true
			for _, next := range blocks[b].Next {
				visit(next)
			}
			postorder = append(postorder, b)
		}
	}
	visit(header)

	chances, done := map[int]float64{header: 1}, map[int]bool{}
	var pass Pass
	for _, b := range slices.Backward(postorder) {
		done[b] = true
		// The way back to an inner loop's start ends in one of its exits, so it takes no share.
		ways := slices.DeleteFunc(slices.Clone(blocks[b].Next), func(next int) bool { return done[next] && next != header })
		if usual := slices.DeleteFunc(slices.Clone(ways), func(next int) bool { return blocks[next].isFallback() }); len(usual) > 0 {
			ways = usual
		}
		for _, text := range blocks[b].Instructions {
			if chances[b] > 0 {
				pass = append(pass, Executed{text, chances[b]})
			}
		}
		for _, next := range ways {
			chances[next] += chances[b] / float64(len(ways))
		}
	}
	return pass
}

// unconditional matches the instructions after which the next block does not run.
var unconditional = regexp.MustCompile(`^(jmp[lq]?|b|b\.[nw]|br|j|jr|ret[lq]?)( |$)`)

// Pass returns a pass through the machine loop that an IR loop became, which is empty if the backend left none.
func (f *Function) Pass(l *ir.Loop) Pass {
	header := f.match(l)
	if header == "" {
		return nil
	}
	inLoop := func(i int) bool { return i < len(f.blocks) && slices.Contains(f.around(f.blocks[i]), header) }
	byLabel := map[string]int{}
	for i, b := range f.blocks {
		if b.printed != "" && inLoop(i) {
			byLabel[b.printed] = i
		}
	}
	blocks := make([]Block, len(f.blocks))
	for i, b := range f.blocks {
		if !inLoop(i) {
			continue
		}
		fallsThrough := true
		for _, in := range b.instructions {
			if b.Header == header {
				blocks[i].Instructions = append(blocks[i].Instructions, in.text)
			}
			if next, jumps := byLabel[in.text[strings.LastIndexAny(in.text, " ,")+1:]]; jumps {
				blocks[i].Next = append(blocks[i].Next, next)
			}
			fallsThrough = !unconditional.MatchString(in.text)
		}
		if fallsThrough && inLoop(i+1) {
			blocks[i].Next = append(blocks[i].Next, i+1)
		}
	}
	return PassThrough(blocks, slices.IndexFunc(f.blocks, func(b *block) bool { return b.label == header }))
}

// Straight returns the pass that runs each instruction once.
func Straight(instructions []string) Pass {
	return PassThrough([]Block{{Instructions: instructions}}, 0)
}

// WithoutCalls returns the instructions that llvm-mca can time.
func (p Pass) WithoutCalls() (instructions []string) {
	for _, in := range p {
		if _, isCall := Callee(in.Text); !isCall {
			instructions = append(instructions, in.Text)
		}
	}
	return instructions
}
