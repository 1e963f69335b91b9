package toolchain

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"loopls/loop"
	"loopls/toolchain/compdb"
	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
)

// Input returns the word that names File to the compiler.
func (c Command) Input() string {
	if c.leadsTo(c.Spelling, c.File) {
		return c.Spelling
	}
	return c.File
}

// leadsTo reports whether the compiler would take word for the file, and call it by the same path.
func (c Command) leadsTo(word, file string) bool {
	isOption := strings.HasPrefix(word, "-") || strings.HasPrefix(word, "@")
	lexical := word
	if !filepath.IsAbs(word) {
		lexical = filepath.Join(c.Dir, word)
	}
	return word != "" && !isOption && filepath.Clean(lexical) == file && paths.Absolute(c.Dir, word) == file
}

// spellForProfile names the source as the profiled build did, since a static function's name depends on that.
// An IR profile calls it "../src/fir.c;step", and -funique-internal-linkage-names appends a hash of the spelling.
func (c *Command) spellForProfile(build compdb.Command) {
	if c.Summary.Profile == flags.NoProfile {
		return
	}
	source := cmp.Or(c.Includer, c.File)
	var profiled []string
	for _, path := range c.Summary.InputFiles {
		profiled = append(profiled, spellingsIn(path, filepath.Base(source))...)
	}
	// The build's own command comes first. Bare flags do not say how the file was spelled, but the profile may.
	candidates := slices.Concat(build.Words, profiled, []string{paths.Rebase(source, c.Dir, ".")})
	if i := slices.IndexFunc(candidates, func(word string) bool { return c.leadsTo(word, source) }); i >= 0 {
		c.Spelling = candidates[i]
	}
	if used := cmp.Or(c.Spelling, source); len(profiled) > 0 && !slices.Contains(profiled, used) {
		c.note(loop.ProfileMismatch, "the profile has static functions of `%s`, but none of `%s`; if that is the same file, "+
			"they go unmatched until it is compiled from the folder and under the name that the profiled build used", profiled[0], used)
	}
}

// profileLimit is above the size of a web browser's profile.
const profileLimit = 1 << 30

// spellingsIn lists the paths with this last element that name static functions in an indexed IR profile.
// Any other file has none: a front-end profile uses the last element alone.
func spellingsIn(profile, base string) (spellings []string) {
	// The header is a magic number and a version of 8 bytes each. Bit 56 of the version marks an IR profile.
	const magic, variantByte = "\xfflprofi\x81", 15
	data, err := paths.ReadText(profile, profileLimit)
	if err != nil || len(data) <= variantByte || !bytes.HasPrefix(data, []byte(magic)) || data[variantByte]&1 == 0 {
		return nil
	}
	for {
		before, after, found := bytes.Cut(data, []byte(base))
		if !found {
			return spellings
		}
		data = after
		// A name follows a length, whose high bytes are zero. Before LLVM 18, a colon ends the path.
		spelling := string(before[bytes.LastIndexByte(before, 0)+1:]) + base
		endsPath := bytes.HasPrefix(after, []byte(";")) || bytes.HasPrefix(after, []byte(":"))
		if endsPath && filepath.Base(spelling) == base && !slices.Contains(spellings, spelling) {
			spellings = append(spellings, spelling)
		}
	}
}

// ProfileNotes says so if the flags name a profile that has figures for none of the compiled loops.
func (c Command) ProfileNotes(loops []loop.Loop) []loop.Note {
	if c.Compiler.Family == flags.GCC && c.Args.Has("-fprofile-use", "-fprofile-use=") {
		// GCC looks for the counts under the name of the object file, and loopls writes none.
		return []loop.Note{{Code: loop.ProfileMismatch, Message: "GCC compiled this without the build's profile, so it may decide otherwise on hot and cold loops"}}
	}
	measured := slices.ContainsFunc(loops, func(l loop.Loop) bool { return l.Profile != nil })
	if c.Summary.Profile == flags.NoProfile || measured || !slices.ContainsFunc(loops, loop.Loop.IsCompiled) {
		return nil
	}
	return []loop.Note{{Code: loop.ProfileMismatch, Message: "the profile matches no function of this file that has a loop: " +
		"they have changed since, or the profiled run did not include them"}}
}
