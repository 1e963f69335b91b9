package backend

import (
	"slices"

	"loopls/loop"
	"loopls/report"
)

// Finish returns compiled loops as a report lists them: in source order, the
// file's own first, each with its summary and its fingerprint. read are the files of the compile.
func (job Job) Finish(compiled []loop.Loop, read []string) []loop.Loop {
	job.deferToLinker(compiled, read)
	var own, others []loop.Loop
	for _, l := range compiled {
		if job.Command.StandsIn {
			l.AnsweredBy = string(job.Command.Compiler.Family)
		}
		l.PreviewAt = job.Command.PreviewAt
		l.Summary = report.Summary(l)
		switch {
		case l.File == job.File:
			own = append(own, l)
		case job.Command.File == job.File: // A header's includer was not asked for.
			others = append(others, l)
		}
	}
	inOrder := func(a, b loop.Loop) int { return a.Compare(b.Position) }
	slices.SortStableFunc(own, inOrder)
	slices.SortStableFunc(others, inOrder)
	loops := slices.Concat(own, others)
	for i, l := range loops {
		if i == 0 || l.File != loops[i-1].File {
			job.Sources.File(l.File).Identify(loops)
		}
	}
	return loops
}
