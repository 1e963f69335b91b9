package asm

import (
	"regexp"
	"slices"
	"strings"

	"loopls/loop"
	"loopls/machine/target"
)

// A Mix counts the kinds of instruction in some code.
type Mix struct {
	Known bool // The machine's syntax is known. Otherwise only Total and the calls are counted.

	Total  int
	Packed int // Arithmetic on several lanes at once. Loads, stores and shuffles are none.
	// Scalar is arithmetic on one value that is surely data. A plain integer sum may be an address, and is left out.
	Scalar    int
	Divisions int      // Divisions and square roots, of any width.
	Calls     []string // The symbol of each direct call.
	Indirect  int      // The calls through a register or a table.
	ZMM       bool     // It uses AVX-512's whole registers.
}

// A syntax sorts the instructions of one family of machines. The first pattern that matches wins.
type syntax struct{ scalar, moves, packed *regexp.Regexp }

func anyOf(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }

var syntaxes = map[string]syntax{
	"x86": {
		scalar: anyOf(
			`^v?(add|sub|mul|div|sqrt|min|max|round|rndscale|fn?m\w+|u?comi|cmp\w*)s[sdh] `,
			`^v?cvtt?(u?si2s|s[sdh]2)`,
			`^(i?mul|mulx|i?div|adc|sbb)[bwlq]? `,
			`^f(add|sub|mul|div|sqrt)`,
		),
		// xor is how a register is cleared.
		moves:  anyOf(`^v?(mov|p?xor|p?shuf|p?unpck|pack|perm|p?insr|insert|p?extr|p?broadcast|p?blend[^v]|p?align|ps[lr]ldq|pmov)`),
		packed: anyOf(`[xyz]mm\d`),
	},
	"aarch64": {
		scalar: anyOf(
			`^(f(add|sub|n?mul|div|sqrt|n?madd|n?msub|min\w*|max\w*|rint\w|cvt\w*|cmp)|[su]cvtf) [hsdwx]\d`,
			`^(mul|madd|msub|[su]mul[hl]|[su]div|adcs?|sbcs?) [wx]`,
		),
		moves:  anyOf(`^(ld|st|[fsu]?mov|dup|ins|zip|uzp|trn|ext|rev|tbl)`),
		packed: anyOf(`\b[vz]\d+\b`),
	},
	"arm": {
		scalar: anyOf(
			`^v(add|sub|n?mul|div|sqrt|n?ml[as]|fn?m[as]|abs|neg|cvt|rint|cmp|minnm|maxnm)(\S*\.f64|\S* s\d)`,
			`^(mul|ml[as]|[su]mull|[su]mlal|umaal|smmul|[su]div|adc|sbc)`,
		),
		moves:  anyOf(`^v(ld|st|mov|orr|ins|dup|push|pop|ext|zip|uzp|trn|rev|mrs|msr|ctp|pst|sel)`),
		packed: anyOf(`^v`),
	},
	"riscv": {
		scalar: anyOf(`^f(add|sub|mul|div|sqrt|n?madd|n?msub|min|max|cvt|lt|le|eq|abs|neg)\.`, `^(mul|div|rem)`),
		moves:  anyOf(`\(`, `^v(set|f?mv|f?slide|rgather|id\.|[sz]ext)`),
		packed: anyOf(`^v`),
	},
	"hexagon": {
		// An address fits one register, so a pair holds data.
		scalar: anyOf(`= ?[-+]?(mpy|[sd]f[a-z]+\(|convert_)`, `^r\d+:\d+ [-+]?= (add|sub|min|max|abs)`),
		moves:  anyOf(`\bv(mem|insert|extract|ror|l?align|splat|combine|shuff|deal|r?delta|pack|unpack|[sz]xt|trun)`),
		packed: anyOf(`= ?v[a-z]`),
	},
}

var (
	directCall = regexp.MustCompile(`^(?:call[lq]?|bl|jal) ([\w.$]+)(@(PLT|plt))?$`)
	// x86Register is what a call names in Intel's syntax, where no sign tells it from a symbol.
	x86Register = regexp.MustCompile(`^(r\d+|[re]([abcd]x|[sd]i|bp))$`)
	division    = regexp.MustCompile(`^\w*(div|sqrt|rem)|= sf(recipa|invsqrta)`)
)

// MixOf sorts instructions, as [Loop] and [Function.At] give them.
func MixOf(instructions []string, machine target.Target) Mix {
	s, known := syntaxes[machine.Family]
	mix := Mix{Known: known, Total: len(instructions)}
	for _, text := range instructions {
		if m := directCall.FindStringSubmatch(text); m != nil && !x86Register.MatchString(m[1]) {
			mix.Calls = append(mix.Calls, m[1])
			continue
		}
		switch {
		case callInstruction.MatchString(text):
			mix.Indirect++
			continue
		case !known:
			continue
		case s.scalar.MatchString(text):
			mix.Scalar++
		case !s.moves.MatchString(text) && s.packed.MatchString(text):
			mix.Packed++
		}
		if division.MatchString(text) {
			mix.Divisions++
		}
		mix.ZMM = mix.ZMM || strings.Contains(text, "zmm")
	}
	return mix
}

// At returns the instructions that come from some places of the source. That is how code which is no loop is found.
func (f *Function) At(places []loop.Position) []string {
	var found []string
	for _, b := range f.blocks {
		for _, in := range b.instructions {
			if slices.Contains(places, in.source) {
				found = append(found, in.text)
			}
		}
	}
	return found
}
