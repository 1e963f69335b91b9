package report

import (
	"regexp"
	"strings"
)

// A Document is a list of headed lists, which reads well as Markdown and as plain text.
type Document []Section

// A Section is one paragraph and the items under it. Only Title is emphasized.
type Section struct {
	Title string
	Text  string
	Items []string
}

// Markdown renders the document. Text from the user's code cannot become markup.
func (d Document) Markdown() string {
	return d.render(func(title string) string { return "**" + Markdown(title) + "**" }, Markdown, "- ")
}

// Text renders the document for a terminal.
func (d Document) Text() string { return d.render(Printable, Printable, "  - ") }

func (d Document) render(title, text func(string) string, bullet string) string {
	var out strings.Builder
	for i, s := range d {
		out.WriteString(when(i > 0, "\n"))
		out.WriteString(join(" ", when(s.Title != "", title(s.Title)), text(s.Text)) + "\n")
		for _, item := range s.Items {
			out.WriteString(bullet + text(item) + "\n")
		}
	}
	return out.String()
}

// An underscore inside a word is no markup, and Neovim would show a backslash before it.
var markup = regexp.MustCompile(`[[:alnum:]](?:_[[:alnum:]]+)+|[\\*_\[\]<>&~|$]`)

func escape(match string) string { return when(len(match) == 1, `\`) + match }

// Markdown renders one line whose source text stands in backticks.
func Markdown(line string) string {
	var out strings.Builder
	parts := strings.Split(Printable(line), "`")
	for i, part := range parts {
		if i%2 == 1 && i < len(parts)-1 {
			out.WriteString(when(part != "", "`"+part+"`"))
			continue
		}
		out.WriteString(markup.ReplaceAllStringFunc(strings.ReplaceAll(part, "://", ":\u200b//"), escape))
	}
	return out.String()
}
