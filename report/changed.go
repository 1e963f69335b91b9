package report

import (
	"slices"

	"loopls/frontend"
	"loopls/internal/lists"
	"loopls/loop"
)

// digests remembers that of each file, by its absolute path. It is "" for one that cannot be read.
type digests map[string]string

func (d digests) of(u *loop.Unit, file string) string {
	path := Path(u, file)
	digest, known := d[path]
	if !known {
		if text := ReadSource(path); text != nil {
			digest = frontend.CodeDigest(text)
		}
		d[path] = digest
	}
	return digest
}

// Seal records in each unit what the files of its loops hold, for NoteChanged.
func Seal(units []loop.Unit) {
	known := digests{}
	for i := range units {
		u := &units[i]
		for _, file := range lists.Distinct(lists.Map(u.Loops, func(l loop.Loop) string { return l.File })) {
			if digest := known.of(u, file); digest != "" {
				u.Sources = append(u.Sources, loop.Source{File: file, Digest: digest})
			}
		}
	}
}

// NoteChanged gives a note to each stored unit whose sources have changed since. Those are then not quoted.
func NoteChanged(units []loop.Unit) {
	known := digests{}
	for i := range units {
		u := &units[i]
		for _, source := range u.Sources {
			message := source.File + " has changed since the report was written, so its lines and verdicts may be out of date"
			note := loop.Note{Code: loop.StaleRecord, Message: message}
			if now := known.of(u, source.File); now != "" && now != source.Digest && !slices.Contains(u.Notes, note) {
				u.Notes = append(u.Notes, note)
			}
		}
	}
}
