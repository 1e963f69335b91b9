package test

import (
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

var readers = []string{"ir", "frontend", "names", "remarks", "loopmeta", "fate", "hints", "tripcount", "vector", "polly", "profile", "hexagon", "asm"}

// mayImport lists, for each top folder, the others that it may import besides loop.
// Data moves down the flow of docs/architecture.md and never back up.
var mayImport = map[string][]string{
	"loop": {}, "ir": {}, "toolchain": {}, "frontend": {}, "remarks": {}, "cache": {}, "docs": {},
	"codegen":   {"toolchain", "frontend", "ir"},
	"names":     {"ir", "frontend"},
	"loopmeta":  {"ir"},
	"profile":   {"ir"},
	"asm":       {"ir"},
	"fate":      {"ir", "loopmeta", "remarks"},
	"hints":     {"ir", "frontend", "loopmeta", "remarks"},
	"tripcount": {"ir", "names"},
	"vector":    {"ir", "names"},
	"hexagon":   {"ir", "names", "asm"},
	"polly":     {"ir", "names", "loopmeta", "remarks"},
	"report":    {"docs", "frontend"},
	"records":   {"frontend", "remarks", "report"},
	"analysis":  slices.Concat(readers, []string{"toolchain", "codegen", "cache", "report"}),
	"advice":    slices.Concat(readers, []string{"toolchain", "codegen", "analysis", "report"}),
	"lsp":       {"analysis", "advice", "report", "frontend", "toolchain", "docs"},
}

// onlyIn names the one folder that may import a library.
var onlyIn = map[string]string{"go.lsp.dev/": "lsp", "os/exec": "toolchain", "github.com/tree-sitter/": "frontend"}

// outside are the folders that are no part of the flow.
var outside = []string{"bench", "test", "internal"}

func TestImportRules(t *testing.T) {
	top := func(path string) string { return strings.Split(path, "/")[1] }
	for line := range strings.Lines(testkit.Output(t, "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "loopls/...")) {
		paths := strings.Fields(line)
		from := top(paths[0])
		allowed, ruled := mayImport[from]
		if slices.Contains(outside, from) || paths[0] == "loopls/lsp/lsptest" {
			continue
		}
		if !ruled && from != "cmd" {
			t.Errorf("%s has no row in the import rules", from)
		}
		for _, path := range paths[1:] {
			for library, owner := range onlyIn {
				if strings.HasPrefix(path, library) && from != owner {
					t.Errorf("%s imports %s, which only %s may", paths[0], path, owner)
				}
			}
			if ruled && strings.HasPrefix(path, "loopls/") && !slices.Contains(slices.Concat(allowed, []string{"loop", from}), top(path)) {
				t.Errorf("%s may not import %s", paths[0], path)
			}
			if slices.Contains(readers, from) && path == "os" {
				t.Errorf("%s imports os, but a reader is a pure function of its text", paths[0])
			}
		}
	}
}
