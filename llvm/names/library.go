package names

import (
	"path/filepath"
	"regexp"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A library's variables and private members mean nothing to its user, so they have no spelling.
// What is left of `v._M_impl._M_start` is its owner, `v`.

// HideLibraries says which files are a library's. It must be called before any question.
func (n *Names) HideLibraries(isLibrary func(path string) bool) { n.isLibrary = isLibrary }

// IsLibrary reports whether a file is one whose names are hidden.
func (n *Names) IsLibrary(path string) bool {
	if n.isLibrary == nil || path == "" {
		return false
	}
	hidden, known := n.libraries[path]
	if !known {
		hidden = n.isLibrary(path)
		n.libraries[path] = hidden
	}
	return hidden
}

var reserved = regexp.MustCompile(`\b_[A-Z_]`)

// Reserved reports whether a name, or a part of a qualified one, is kept for the compiler and its library.
func Reserved(name string) bool { return reserved.MatchString(name) }

// isInternal reports a member of a library's class that its users do not write.
func (n *Names) isInternal(record sourceType, member ir.Node) bool {
	flags := member.Field("flags")
	private := strings.Contains(flags, "Private") || strings.Contains(flags, "Protected") ||
		record.tag == "class_type" && !strings.Contains(flags, "Public")
	if name := member.Field("name"); name == "" || !private && !Reserved(name) {
		return false
	}
	file := member.Ref("file")
	path := file.Field("filename")
	if !filepath.IsAbs(path) {
		path = filepath.Join(file.Field("directory"), path)
	}
	return n.IsLibrary(filepath.Clean(path))
}

// Owner returns the object of a library's class from whose insides a load reads: `r.name` for that string's data pointer.
func (n *Names) Owner(load *ir.Instruction) loop.Expr {
	return n.part(n.place(load.Block.Function, addressOf(load), 0), load.Type()).owner
}
