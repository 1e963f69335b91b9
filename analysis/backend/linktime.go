package backend

import (
	"slices"

	"loopls/frontend"
	"loopls/loop"
)

// deferToLinker marks the refusals that link-time optimization may overturn: those for a call of a function
// that the project declares, and that another file defines. read are the files of the compile.
func (job Job) deferToLinker(loops []loop.Loop, read []string) {
	if !job.Command.LinkTime {
		return
	}
	declared := map[string]bool{}
	for _, l := range loops {
		for _, c := range l.Copies {
			for _, result := range c.Results {
				r := result.Reason
				if r == nil || r.Obstacle.Kind != loop.Undefined || len(r.Subjects) == 0 {
					continue
				}
				name := ShortName(r.Subjects[0].String())
				if _, known := declared[name]; !known {
					declared[name] = job.declares(name, read)
				}
				r.AtLinkTime = declared[name]
			}
		}
	}
}

// declares tells the project's functions from those of the system's libraries, which the linker does not inline.
// Outside the bodies of functions, a name is mentioned only to declare it.
func (job Job) declares(function string, read []string) bool {
	return slices.ContainsFunc(read, func(path string) bool {
		if !job.Reports(path) {
			return false
		}
		file, start := job.Sources.File(path), 0
		mentions := func(end int) bool {
			return start < end && slices.Contains(file.Tokens(frontend.Span{Start: start, End: end}), function)
		}
		for _, f := range file.Functions {
			if mentions(f.Body.Start) {
				return true
			}
			start = max(start, f.Body.End)
		}
		return mentions(len(file.Text))
	})
}
