// Package html writes a report as one page that needs no server and no network.
package html

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"regexp"

	"loopls/report"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
	//go:embed *.js
	modules embed.FS
)

// moduleOrder puts each module after those that it imports.
var moduleOrder = []string{"dom.js", "report.js", "overview.js", "changes.js", "table.js", "highlight.js", "source.js", "page.js"}

var importLine = regexp.MustCompile(`(?m)^import [^;]*;\n`)

// script joins the modules into one, since the page may load nothing.
func script() (string, error) {
	var all []byte
	for _, name := range moduleOrder {
		text, err := modules.ReadFile(name)
		if err != nil {
			return "", err
		}
		all = append(all, importLine.ReplaceAll(text, nil)...)
	}
	return string(all), nil
}

// Write writes the page, with the sources of its loops inside it.
func Write(w io.Writer, v *report.View) error {
	t, err := template.New("page").Parse(layout)
	if err != nil {
		return err
	}
	code, err := script()
	if err != nil {
		return err
	}
	digest := sha256.Sum256([]byte(code))
	return t.Execute(w, map[string]any{
		"Data": newPage(v), "ScriptHash": base64.StdEncoding.EncodeToString(digest[:]),
		"Style": template.CSS(style), "Script": template.JS(code),
	})
}
