// Package docs carries the manual inside the program, so that a diagnostic can show its explanation offline.
package docs

import (
	"embed"
	"strings"
)

// Pages holds the manual's Markdown files.
//
//go:embed *.md
var Pages embed.FS

// Section returns the part of a page under the heading that names code, with the heading, or "".
func Section(page, code string) string {
	text, err := Pages.ReadFile(page)
	if err != nil {
		return ""
	}
	var section strings.Builder
	level, fenced := 0, false
	for line := range strings.Lines(string(text)) {
		fenced = fenced != strings.HasPrefix(line, "```")
		marks, title, _ := strings.Cut(line, " ")
		if !fenced && marks != "" && strings.Trim(marks, "#") == "" {
			if len(marks) <= level {
				break
			}
			if level == 0 && strings.Trim(title, "`\r\n ") == code {
				level = len(marks)
			}
		}
		if level > 0 {
			section.WriteString(line)
		}
	}
	return strings.TrimSpace(section.String())
}
