package flags

import (
	"cmp"
	"path/filepath"
)

// The languages, as -x names them.
const (
	C   = "c"
	CXX = "c++"
)

// languages gives the language for each value of -x.
var languages = map[string]string{"c": C, "c-header": C, "c++": CXX, "c++-header": CXX}

// Language returns the language that the arguments set, or "".
func (a Args) Language() string { return languages[a.Last(Language).Value] }

var (
	sourceExtensions = merge(each(C, `.c .i`), each(CXX, `.cc .cpp .cxx .c++ .cp .C .CPP .ii`))
	// A plain .h may be either language.
	headerExtensions = each(CXX, `.hh .hpp .hxx .h++ .H .ipp .tcc .tpp`)
)

// LanguageOf returns the language that a file's name implies, or "".
func LanguageOf(path string) string {
	return cmp.Or(sourceExtensions[filepath.Ext(path)], headerExtensions[filepath.Ext(path)])
}

// IsSource reports whether a file's name is that of a C or C++ source, and not of a header.
func IsSource(path string) bool { return sourceExtensions[filepath.Ext(path)] != "" }
