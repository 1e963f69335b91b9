package sarif

import (
	"strings"

	"loopls/report"
)

// braces are doubled in every message string, since a single one opens a placeholder (SARIF 2.1.0, §3.11.5).
var braces = strings.NewReplacer("{", "{{", "}", "}}")

var linkMarks = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)

// message keeps `table[i](x)` from being read as one of SARIF's embedded links.
func message(text string) object {
	plain := report.Printable(text)
	if strings.Contains(plain, "](") {
		plain = linkMarks.Replace(plain)
	}
	return object{"text": braces.Replace(plain), "markdown": braces.Replace(report.Markdown(text))}
}

// longestDescription is GitHub's limit, in characters.
const longestDescription = 1024

// description returns the first paragraph of prose in a section of the manual that GitHub takes whole, or else the title.
func description(title, help string) string {
	prose, _, _ := strings.Cut(help, "```")
	for paragraph := range strings.SplitSeq(prose, "\n\n") {
		text := braces.Replace(strings.Join(strings.Fields(paragraph), " "))
		isProse := text != "" && !strings.ContainsAny(text[:1], "#|-")
		if isProse && len(text) <= longestDescription {
			return text
		}
	}
	return braces.Replace(title)
}
