package marks

import "regexp"

var contiguousSubscript = regexp.MustCompile(`^_ZNK?St(3__1|7__cxx11)?(6vectorI[^b]|12basic_stringI|4spanI|17basic_string_viewI).*ix`)

// IsContiguousSubscript reports the symbol of operator[] for a standard container whose elements lie
// side by side behind a data pointer. Those of vector<bool> do not.
func IsContiguousSubscript(symbol string) bool { return contiguousSubscript.MatchString(symbol) }
