// Package marks lists the names that clang and LLVM's passes leave on blocks,
// values, functions and loop metadata. They are no interface of LLVM's, but
// with -fno-discard-value-names they are the only record of which pass made
// what. No other package spells them, so a release that renames one is a change
// to this package alone.
package marks

import (
	"slices"
	"strings"
)

// A Prefix is the name that a block or a value was made with. Later passes only append to it.
type Prefix string

// Starts reports whether a name descends from p, as "vector.body27.us" does from "vector.body".
func (p Prefix) Starts(name string) bool { return strings.HasPrefix(name, string(p)) }

// Is reports whether a name is p itself, apart from the number that makes it unique.
func (p Prefix) Is(name string) bool { return withoutNumber(name) == string(p) }

// Prefixes are names that mean the same to their reader.
type Prefixes []Prefix

// Starts reports whether a name descends from one of them.
func (list Prefixes) Starts(name string) bool {
	return slices.ContainsFunc(list, func(p Prefix) bool { return p.Starts(name) })
}

// Is reports whether a name is one of them, apart from its number.
func (list Prefixes) Is(name string) bool { return slices.Contains(list, Prefix(withoutNumber(name))) }

// A Suffix is what a pass appends, after a dot, to the names of the code that it clones.
type Suffix string

// On reports whether s was appended to a name, whatever came after it: "epil" is on "for.body.epil12.us".
func (s Suffix) On(name string) bool {
	_, found := s.Before(name)
	return found
}

// Before returns the name that s was last appended to.
func (s Suffix) Before(name string) (original string, found bool) {
	for end := len(name); ; {
		dot := strings.LastIndex(name[:end], "."+string(s))
		if dot < 0 {
			return "", false
		}
		if number, _, _ := strings.Cut(name[dot+1+len(s):], "."); withoutNumber(number) == "" {
			return name[:dot], true
		}
		end = dot
	}
}

// Ends reports whether s is the last thing that was appended to a name.
func (s Suffix) Ends(name string) bool { return strings.HasSuffix(name, "."+string(s)) }

// Unnamed reports whether a block has only a number.
func Unnamed(name string) bool { return withoutNumber(name) == "" }

func withoutNumber(name string) string { return strings.TrimRight(name, "0123456789") }
