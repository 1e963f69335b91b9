// Package flags reads a compiler's flags. A checkout is not trusted, and a flag can load a
// plugin or write a file, so no word is passed on as it was written: [Parse] rebuilds the
// arguments from an allow-list of names with checked values, and says what it left out.
// [Args.Summary] then says what they mean, so that no other package has to scan them.
// The package starts no process.
package flags

import (
	"iter"
	"slices"
	"strings"
)

// A Class says what a flag is about.
type Class int

// The classes of flags.
const (
	Code         Class = iota // The language's dialect, or how code is generated.
	Triple                    // --target.
	Machine                   // The CPU and its features.
	Platform                  // Where the target's own headers are.
	Preprocessor              // Macros and the project's include folders.
	Input                     // A file that the compiler reads, such as a profile.
	Level                     // -O.
	Language                  // -x.
	LTO                       // Link-time optimization.
	Hidden                    // Changes no code, and is not shown.
	Substitute                // A folder or macro that loopls adds for want of the target's C library. It is not shown.

	// Args holds neither of these.
	inert   // Changes no code, and is left out without a word.
	refused // Not on the allow-list.
)

// A Flag is one option with its value.
type Flag struct {
	Class Class
	Name  string // As the compiler is given it, up to the value: "-I", "-march=", "-mllvm".
	Value string
	Via   string // "-Xclang" or "-Xpreprocessor" for a flag that goes past the driver, else "".
}

func (f Flag) isForcedInclude() bool { return f.Name == "-include" || f.Name == "-imacros" }

// Bare returns the flag's words as the stage that reads it gets them.
func (f Flag) Bare() []string {
	if f.isForcedInclude() || f.Name == "-mllvm" || frontEndPairs[f.Name] != nil {
		return []string{f.Name, f.Value}
	}
	return []string{f.Name + f.Value}
}

// clangWords returns the flag as clang is given it.
func (f Flag) clangWords() (words []string) {
	if f.isForcedInclude() { // The driver would swap the header for a precompiled one, perhaps GCC's.
		f.Via = toFrontEnd
	}
	if f.Via == "" {
		return f.Bare()
	}
	for _, word := range f.Bare() {
		words = append(words, f.Via, word)
	}
	return words
}

// Written returns the flag's words as a person writes them.
func (f Flag) Written() []string {
	if f.Class == Preprocessor || f.Via == "" {
		return f.Bare()
	}
	return f.clangWords()
}

func (f Flag) String() string { return strings.Join(f.Written(), " ") }

// Args are flags that have passed the allow-list, or that loopls chose itself. They hold no
// source file, action or output. Methods return a new Args, and never change their receiver.
type Args struct {
	dialect Dialect
	flags   []Flag
}

// List returns the arguments for the compiler. They set the language, so put `-x ir` before an input that is IR.
func (a Args) List() []string {
	if a.dialect.Family == GCC {
		var words []string
		for _, f := range a.flags {
			words = append(words, f.gccWords()...)
		}
		return slices.Clip(words)
	}
	// Crash reproducers are files that nobody would remove.
	words := []string{"-fno-crash-diagnostics", "-Qunused-arguments", "-Wno-unknown-warning-option"}
	for _, f := range a.flags {
		words = append(words, f.clangWords()...)
	}
	return slices.Clip(words)
}

// All yields the flags in order.
func (a Args) All() iter.Seq[Flag] { return slices.Values(a.flags) }

// With adds flags at the end. They are not checked, so a checkout's words must go through [Parse].
func (a Args) With(flags ...Flag) Args { return Args{a.dialect, slices.Concat(a.flags, flags)} }

// After adds flags at the start, unchecked as well.
func (a Args) After(flags ...Flag) Args { return Args{a.dialect, slices.Concat(flags, a.flags)} }

// Map replaces each flag.
func (a Args) Map(change func(Flag) Flag) Args {
	changed := make([]Flag, len(a.flags))
	for i, f := range a.flags {
		changed[i] = change(f)
	}
	return Args{a.dialect, changed}
}

// Dialect says whose flags these are.
func (a Args) Dialect() Dialect { return a.dialect }

// Then returns a followed by more.
func (a Args) Then(more Args) Args { return a.With(more.flags...) }

// Except leaves out the unwanted flags.
func (a Args) Except(unwanted func(Flag) bool) Args {
	return Args{a.dialect, slices.DeleteFunc(slices.Clone(a.flags), unwanted)}
}

// Without leaves out the flags of some classes.
func (a Args) Without(classes ...Class) Args {
	return a.Except(func(f Flag) bool { return slices.Contains(classes, f.Class) })
}

// Last returns the flag of a class that takes effect, or the zero Flag.
func (a Args) Last(c Class) Flag { return a.last(func(f Flag) bool { return f.Class == c }) }

// LastOf returns the last flag with one of the names, or the zero Flag.
func (a Args) LastOf(names ...string) Flag {
	return a.last(func(f Flag) bool { return slices.Contains(names, f.Name) })
}

func (a Args) last(wanted func(Flag) bool) Flag {
	for _, f := range slices.Backward(a.flags) {
		if wanted(f) {
			return f
		}
	}
	return Flag{}
}

// Has reports whether a flag has one of the names.
func (a Args) Has(names ...string) bool { return a.LastOf(names...) != Flag{} }

// Values returns the values of the flags with these names, in order.
func (a Args) Values(names ...string) (values []string) {
	for _, f := range a.flags {
		if slices.Contains(names, f.Name) {
			values = append(values, f.Value)
		}
	}
	return values
}

// Triple returns the triple that the arguments ask for, or "".
func (a Args) Triple() string { return a.Last(Triple).Value }
