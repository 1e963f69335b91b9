package analysis

import (
	"cmp"
	"context"
	"os"
	"slices"

	"loopls/analysis/backend"
	"loopls/internal/lists"
)

const (
	// From this many files in one process on, its start is a small part of each file's time.
	mostInBatch = 12
	// A batch's outputs wait in memory. Beside a compile of this much text, a start does not matter.
	mostBytesInBatch = 96 << 10
)

// Batches groups a scan's requests, which are in the order of their paths, for that many jobs. It returns their indexes.
// The largest batch comes first, so that no long compile is left to run alone at the end.
func Batches(requests []Request, jobs int) [][]int {
	type batch struct {
		members []int
		bytes   int64
	}
	// Two batches for each job let all end at about the same time.
	most := min(mostInBatch, len(requests)/(2*jobs))
	var batches []*batch
	open := map[string]*batch{} // By target.
	for i, r := range requests {
		var size int64
		if info, err := os.Stat(r.File); err == nil {
			size = info.Size()
		}
		b := open[r.Target]
		if b == nil || len(b.members) >= most || b.bytes+size > mostBytesInBatch {
			b = &batch{}
			batches, open[r.Target] = append(batches, b), b
		}
		b.members, b.bytes = append(b.members, i), b.bytes+size
	}
	slices.SortStableFunc(batches, func(a, b *batch) int { return cmp.Compare(b.bytes, a.bytes) })
	return lists.Map(batches, func(b *batch) []int { return b.members })
}

// Together returns the requests, made to share their compiler's runs. Their results stay the same.
func (a *Analyzer) Together(ctx context.Context, requests []Request) []Request {
	batch := &backend.Batch{Inputs: func() (members []Input) {
		for _, r := range requests {
			if in, err := a.Freeze(ctx, r); err == nil && !a.isCached(in) {
				members = append(members, in)
			}
		}
		return members
	}}
	return lists.Map(requests, func(r Request) Request {
		r.batch = batch
		return r
	})
}

func (a *Analyzer) isCached(in Input) bool {
	_, _, cached := a.results.Recall(in)
	return cached
}
