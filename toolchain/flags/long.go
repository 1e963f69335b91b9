package flags

import "strings"

// longOptions are the long spellings that both drivers know. A value may follow those that end in "=".
var longOptions = map[string]string{
	"--optimize": "-O", "--optimize=": "-O", "--debug": "-g", "--ansi": "-ansi",
	"--no-standard-includes": "-nostdinc", "--signed-char": "-fsigned-char", "--unsigned-char": "-funsigned-char",
}

// gccLongPrefixes follow option_map in GCC's opts-common.cc, by which `--machine-avx2` is `-mavx2` and `--fast-math` is `-ffast-math`.
var gccLongPrefixes = [][2]string{{"--machine-", "-m"}, {"--machine=", "-m"}, {"--warn-", "-W"}, {"--", "-f"}}

// shortSpelling returns the usual spelling of a long option, and any other word as it is.
func (d Dialect) shortSpelling(word, dir string) string {
	if !strings.HasPrefix(word, "--") {
		return word
	}
	if short, ok := longOptions[word]; ok {
		return short
	}
	if name, value, ok := strings.Cut(word, "="); ok && longOptions[name+"="] != "" {
		return longOptions[name+"="] + value
	}
	if d.Family != GCC || d.readWord(word, dir).Class != refused {
		return word
	}
	for _, prefixes := range gccLongPrefixes {
		if rest, ok := strings.CutPrefix(word, prefixes[0]); ok && d.readWord(prefixes[1]+rest, dir).Class != refused {
			return prefixes[1] + rest
		}
	}
	return word
}
