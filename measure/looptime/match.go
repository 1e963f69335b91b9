package looptime

import (
	"bytes"
	"crypto/md5"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/internal/lists"
	"loopls/measure/program"
	"loopls/measure/sample"
)

// A builtSource is a source as a sampled binary knows it.
type builtSource struct {
	*program.Source
	binary *sample.Binary
}

// match finds which of the files the sampled code was built from, and whether they have changed since.
func (s *sources) match(recording *sample.Recording) {
	var built []builtSource
	seen := map[*program.Source]bool{}
	for _, stack := range recording.Stacks {
		for _, frame := range stack.Frames {
			for _, place := range frame.Places() {
				if !seen[place.Source] {
					seen[place.Source], built = true, append(built, builtSource{place.Source, frame.Binary})
				}
			}
		}
	}
	for _, b := range built {
		if file, unchanged := s.find(b); file != nil {
			s.take(b, file, unchanged)
		}
		if seen[b.Main] {
			continue
		}
		seen[b.Main] = true
		// With #line, all of a file's samples may bear other names.
		main := builtSource{b.Main, b.binary}
		if file, unchanged := s.find(main); file != nil && file.stretches() != nil {
			s.take(main, file, unchanged)
		}
	}
}

func (s *sources) take(b builtSource, file *sourceFile, unchanged bool) {
	s.built[b.Path], file.sampled, file.builtBy = file, true, b.Compiler
	if !unchanged {
		file.stale, file.binary = true, b.binary.Path
	}
}

// find returns the file that a source is, or nil.
func (s *sources) find(b builtSource) (file *sourceFile, unchanged bool) {
	there, err := os.Stat(b.Path)
	isHere := err == nil && filepath.IsAbs(b.Path) && there.Mode().IsRegular()
	if isHere {
		for _, file := range s.files {
			if os.SameFile(file.info, there) {
				return file, b.fitsOriginal(file)
			}
		}
	}
	// It was built in another folder, or on another machine.
	file = s.likeliest(b.Path)
	if file == nil || file.info == nil {
		return nil, false
	}
	fits, related := b.fitsCopy(file.parse())
	if isHere && b.MD5 == nil {
		text, _ := os.ReadFile(b.Path) // If it cannot be read, it differs.
		fits = bytes.Equal(text, file.parse().Text) && !there.ModTime().After(b.binary.File.Modified)
	}
	if builtHere := !filepath.IsAbs(b.Path) && b.binary.File.Path == b.binary.Path; builtHere { // With -ffile-prefix-map.
		fits = fits && b.fitsOriginal(file)
	}
	// A library may have a util.c of its own.
	if !fits && (!related || !endsWith(b.Path, file.name) && !endsWith(file.path, b.Path)) {
		return nil, false
	}
	return file, fits
}

// likeliest returns the one file whose path has the longest ending in common with a path, or nil.
func (s *sources) likeliest(path string) (best *sourceFile) {
	longest := 0
	for _, file := range s.files {
		if n := commonEnding(path, file.path); n > longest {
			best, longest = file, n
		} else if n == longest {
			best = nil
		}
	}
	return best
}

func steps(path string) []string {
	return slices.DeleteFunc(strings.Split(filepath.ToSlash(path), "/"), func(step string) bool { return step == "" || step == "." || step == ".." })
}

// commonEnding counts the names that two paths end with alike.
func commonEnding(a, b string) (n int) {
	for x, y := steps(a), steps(b); n < min(len(x), len(y)) && x[len(x)-1-n] == y[len(y)-1-n]; {
		n++
	}
	return n
}

func endsWith(path, ending string) bool { return commonEnding(path, ending) == len(steps(ending)) }

// fitsOriginal reports whether the very file that was compiled is as it was then.
func (b builtSource) fitsOriginal(file *sourceFile) bool {
	if b.MD5 != nil {
		return b.hasChecksumOf(file.parse().Text)
	}
	return !file.info.ModTime().After(b.binary.File.Modified)
}

func (b builtSource) hasChecksumOf(text []byte) bool {
	sum := md5.Sum(text)
	return bytes.Equal(sum[:], b.MD5)
}

// fitsCopy compares a source with a file from another place, whose date says nothing. Without a checksum,
// its functions must be on the lines where they were. Related says that it has some of them at all.
func (b builtSource) fitsCopy(source *frontend.File) (fits, related bool) {
	moved := false
	for _, declared := range b.Functions {
		name, _, _ := strings.Cut(declared.Name, "<")
		namesakes := lists.Filter(source.Functions, func(f frontend.Function) bool { return f.Name == name })
		inPlace := slices.ContainsFunc(namesakes, func(f frontend.Function) bool {
			return source.Position(f.NameSpan.Start).Line == declared.Line
		})
		related, moved = related || len(namesakes) > 0, moved || len(namesakes) > 0 && !inPlace
	}
	// A macro may have made the names, and line tables alone have none.
	related = related || endsWithFolder(b.Path, source.Path) || len(b.Functions) == 0
	if b.MD5 != nil {
		return b.hasChecksumOf(source.Text) || b.hasChecksumOf(withOtherLineEnds(source.Text)), related
	}
	return related && !moved, related
}

func endsWithFolder(a, b string) bool { return commonEnding(a, b) > 1 }

// withOtherLineEnds returns a text as Git may have checked it out on another system.
func withOtherLineEnds(text []byte) []byte {
	if bytes.Contains(text, []byte("\r\n")) {
		return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}
	return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
}
