package main

import (
	"context"
	"errors"
	"os"
	"runtime/debug"

	"loopls/analysis/records"
	"loopls/loop"
)

// recordsGCPercent trades a little time for memory: nearly all of the heap is the report itself.
const recordsGCPercent = 25

func (o *checkOptions) readRecords(ctx context.Context, paths []string) ([]loop.Unit, error) {
	found, err := records.Find(paths)
	if err != nil {
		return nil, err
	}
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	debug.SetGCPercent(recordsGCPercent)
	reader := records.NewReader(root)
	progress := newProgress(len(found))
	defer progress.end()
	for _, path := range found {
		if reader.Add(ctx, path); ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		progress.step()
	}
	units := reader.Units(o.jobs)
	if len(units) == 0 {
		return nil, errors.New("the records speak of no loop: build with -O2 or higher, and under LTO add -fsave-optimization-record to the link too")
	}
	return units, nil
}
