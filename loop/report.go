// Package loop is the vocabulary that every other package shares: plain data
// that says what the compiler did to each loop. Its JSON form is the report.
package loop

import "slices"

// Schema is the version of the JSON report that this build writes.
const Schema = 1

// A Report is everything that one run found.
type Report struct {
	Schema int        `json:"schema"`
	Units  List[Unit] `json:"units"`
	Writer string     `json:"loopls,omitempty"` // The version of loopls that made all units.
}

// A Unit is one file compiled for one target. Analysis returns it with
// absolute paths; Relative makes the form that is printed and stored.
type Unit struct {
	File     string       `json:"file"`
	Compiler string       `json:"compiler"`
	Target   string       `json:"target"`
	CPU      string       `json:"cpu"`
	Preset   string       `json:"preset,omitempty"` // The target's name as the user asked for it.
	Build    string       `json:"build,omitempty"`  // What tells it from the file's other builds, as "-mavx2".
	Flags    List[string] `json:"flags"`
	Notes    List[Note]   `json:"notes"`
	Errors   List[Error]  `json:"errors"`
	Loops    List[Loop]   `json:"loops"` // In source order.
	Unplaced []Unplaced   `json:"unplaced,omitempty"`
	// Entries is how many of the file's entries in the database compile like this one, and UnoptimizedEntries
	// how many are left out for their -O0. Both are 0 for a file with one entry.
	Entries            int  `json:"entries,omitempty"`
	UnoptimizedEntries int  `json:"unoptimizedEntries,omitempty"`
	Run                *Run `json:"run,omitempty"` // Set where a run was sampled.
	// Sources are the files of its loops. Only a stored report has them.
	Sources []Source `json:"sources,omitempty"`

	Root string `json:"-"` // The project's root, absolute.
	// Writer is the version of loopls that made the unit, where that is known. A report names it once for all units.
	Writer string `json:"-"`
}

// A Source tells whether a file is still what a report was written for.
type Source struct {
	File   string `json:"file"`
	Digest string `json:"digest"` // Of its code, without comments and blanks.
}

// HasNote reports whether the unit has a note with this code.
func (u Unit) HasNote(code NoteCode) bool {
	return slices.ContainsFunc(u.Notes, func(n Note) bool { return n.Code == code })
}

// A Note says how the analysis differs from the user's real build.
type Note struct {
	Code    NoteCode `json:"code"`
	Message string   `json:"message"`
}

// A NoteCode names a kind of Note.
type NoteCode string

// The notes on a unit.
const (
	NoCompileCommand  NoteCode = "no-compile-command"
	UnoptimizedBuild  NoteCode = "unoptimized-build"
	LTOPreview        NoteCode = "lto-preview"
	OtherCompiler     NoteCode = "other-compiler"
	FlagsDropped      NoteCode = "flags-dropped"
	SubstituteHeaders NoteCode = "substitute-headers"
	UntestedCompiler  NoteCode = "untested-compiler"
	ProfileMismatch   NoteCode = "profile-mismatch"
	Includers         NoteCode = "includers"
	RecordsOnly       NoteCode = "records-only"
	StaleRecord       NoteCode = "stale-record"
	SourceMissing     NoteCode = "source-missing"
)

// An Error is why a unit could not be analyzed. Line is 0 when it has no place.
type Error struct {
	Position
	Message string `json:"message"`
}

// Unplaced is a verdict of the compiler that fits no loop, shown at its function.
type Unplaced struct {
	Position
	Function string `json:"function"`
	Message  string `json:"message"`
}
