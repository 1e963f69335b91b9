package test

import (
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

// layers is the exact form of the table in docs/architecture.md. A folder may import its own subfolders, and those of earlier rows.
var layers = [][]string{
	{"docs", "internal/lists", "llvm/marks", "machine/target"},
	{"loop"},
	{"llvm/ir", "frontend", "remarks", "toolchain", "internal"},
	{"llvm/names", "codegen", "machine", "measure"},
	{"llvm/facts", "loopmeta", "report", "gcc"},
	{"machine/hwloop"},
	{"explain", "hexagon", "machine/cortexm"},
	{"analysis/backend"},
	{"analysis"},
	{"advice"},
	{"lsp", "tune"},
	{"cmd"},
}

// readers turn text into values. They neither read files nor start a process.
var readers = []string{"llvm", "frontend", "remarks", "loopmeta", "explain", "hexagon", "machine", "gcc/dump", "gcc/assembly", "gcc/trace"}

// onlyIn names the folders that may import a package, or the packages below it.
var onlyIn = map[string][]string{
	"go.lsp.dev":             {"lsp"},
	"os/exec":                {"toolchain"},
	"github.com/tree-sitter": {"frontend"},

	// What is particular to a compiler stays behind the back end's interface.
	"loopls/analysis/clang":  {"analysis"},
	"loopls/analysis/gcc":    {"analysis"},
	"loopls/gcc":             {"analysis/gcc", "analysis/records", "explain/gccvector", "machine/cortexm"},
	"loopls/codegen":         {"analysis/clang", "analysis/gcc", "gcc"},
	"loopls/explain":         {"analysis/clang", "analysis/gcc"},
	"loopls/hexagon":         {"analysis/clang"},
	"loopls/machine/cortexm": {"analysis/clang", "analysis/gcc"},
	"loopls/loopmeta":        {"analysis/clang", "explain", "loopmeta"},
	"loopls/report":          {"analysis", "advice", "tune", "lsp", "cmd", "report"},
}

// forDevelopers are no part of the program.
var forDevelopers = []string{"tools", "test", "internal/testkit", "internal/recorded", "lsp/lsptest"}

func under(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func underAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return under(path, folder) })
}

// layerOf returns the row and the name of the deepest listed folder that holds a package.
func layerOf(path string) (row int, folder string) {
	for i, folders := range layers {
		for _, candidate := range folders {
			if under(path, candidate) && len(candidate) > len(folder) {
				row, folder = i, candidate
			}
		}
	}
	return row, folder
}

func TestImportRules(t *testing.T) {
	for line := range strings.Lines(testkit.Output(t, "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "loopls/...")) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], "loopls/")
		if underAny(from, forDevelopers) {
			continue
		}
		if _, folder := layerOf(from); folder == "" {
			t.Errorf("%s is in no layer", from)
		}
		for _, imported := range paths[1:] {
			if why := forbidden(from, imported); why != "" {
				t.Errorf("%s may not import %s: %s", from, imported, why)
			}
		}
	}
}

func forbidden(from, imported string) string {
	for restricted, users := range onlyIn {
		if under(imported, restricted) && !underAny(from, users) && !under("loopls/"+from, restricted) {
			return "that is only for " + strings.Join(users, ", ")
		}
	}
	if underAny(from, readers) && slices.Contains([]string{"os", "loopls/toolchain", "loopls/toolchain/process"}, imported) {
		return "a reader is a function of the text that it is given"
	}
	to, own := strings.CutPrefix(imported, "loopls/")
	fromRow, fromFolder := layerOf(from)
	if toRow, toFolder := layerOf(to); own && toFolder != fromFolder && toRow >= fromRow {
		return "it is not in an earlier layer"
	}
	return ""
}
