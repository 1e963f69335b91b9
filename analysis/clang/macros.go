package clang

import (
	"context"
	"maps"
	"slices"

	"loopls/analysis/backend"
	"loopls/codegen"
	"loopls/frontend"
	"loopls/frontend/expand"
	"loopls/loop"
	"loopls/loopmeta"
)

// expandedFiles are the files, by path, in which macros that make several loops are written out.
type expandedFiles map[string]expand.Text

// macroUses are some uses of macros, by path, in order.
type macroUses map[string][]frontend.Span

// with adds the uses that gave several of the loops one position.
func (known macroUses) with(job backend.Job, loops *loopmeta.Sources) (all macroUses, grown bool) {
	all = maps.Clone(known)
	for _, s := range loops.All {
		// A precompiled preamble holds the headers as they are on disk.
		editable := s.Start.File == job.File || job.Preamble == "" && job.Purpose != backend.Preview && job.Reports(s.Start.File)
		alone := s.Written == 1 && len(loops.StartingAt(s.Start)) == 1
		if !editable || alone || s.Kind == loopmeta.Generated {
			continue
		}
		file, inFile := job.Sources.File(s.Start.File), all[s.Start.File]
		use := file.MacroUseAt(file.Offset(s.Start))
		i, _ := slices.BinarySearchFunc(inFile, use.Start, func(other frontend.Span, start int) int { return other.End - 1 - start })
		overlaps := i < len(inFile) && inFile[i].Start < use.End
		if written := file.LoopAround(use.Start); use.End > use.Start && !overlaps && (written == nil || !written.Header.Contains(use.Start)) {
			all[s.Start.File], grown = slices.Insert(slices.Clip(inFile), i, use), true
		}
	}
	return all, grown
}

// without leaves out the uses that start at some positions.
func (known macroUses) without(job backend.Job, starts map[loop.Position]bool) macroUses {
	rest := macroUses{}
	for path, spans := range known {
		file := job.Sources.File(path)
		rest[path] = slices.DeleteFunc(slices.Clone(spans), func(use frontend.Span) bool { return starts[file.Position(use.Start)] })
	}
	return rest
}

// writeOut returns the job with the uses expanded in its text. It returns no files if none could be.
func (known macroUses) writeOut(ctx context.Context, job backend.Job) (backend.Job, expandedFiles) {
	numbered, marked, count := map[string][]expand.Use{}, map[string][]byte{}, 0
	scanned := map[string]*frontend.File{}
	for path, spans := range known {
		if len(spans) == 0 {
			continue
		}
		scanned[path] = job.Sources.Scan(path)
		for _, span := range spans {
			numbered[path] = append(numbered[path], expand.Use{Span: span, ID: count})
			count++
		}
		marked[path] = expand.Mark(scanned[path], numbered[path])
	}
	if count == 0 {
		return job, nil
	}
	preprocessed, err := codegen.Preprocess(ctx, compileInput(withText(job, marked)))
	expansions := expand.Read(preprocessed)
	if err != nil || len(expansions) == 0 {
		return job, nil // Compiling the text as it is reports the error, if it is the user's.
	}
	files, texts := expandedFiles{}, map[string][]byte{}
	for path, uses := range numbered {
		files[path] = expand.Write(scanned[path], uses, expansions)
		texts[path] = files[path].Bytes
	}
	return withText(job, texts), files
}

// withText returns the job with other text for some files.
func withText(job backend.Job, texts map[string][]byte) backend.Job {
	buffers := job.Buffers()
	maps.Copy(buffers, texts)
	job.Text, job.Overlay = buffers[job.File], buffers
	job.Sources = backend.NewSources(job.Input)
	return job
}

// original returns a position as it is in the user's text.
func (files expandedFiles) original(p loop.Position) loop.Position {
	p, _ = files[p.File].Original(p)
	return p
}

// inOriginal returns a value of package loop with all its positions in the user's text.
func inOriginal[T any](files expandedFiles, value T) T {
	if len(files) == 0 {
		return value
	}
	return loop.MapPositions(value, files.original)
}

// holds reports whether a position lies in the expansion of a macro.
func (files expandedFiles) holds(p loop.Position) bool {
	_, expanded := files[p.File].Original(p)
	return expanded
}
