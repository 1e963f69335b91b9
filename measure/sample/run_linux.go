package sample

import (
	"bytes"
	"context"
	"sync"

	"loopls/measure/program"
	"loopls/toolchain/process"
)

// backlog is how many batches may wait while a large library's tables are read: about two seconds of one thread.
const backlog = 64

// Run runs a command, and samples the user code of its threads and children. A command that fails is no error.
func Run(ctx context.Context, command process.Command) (*Recording, error) {
	c := newCollector(func(b *Binary) *program.File {
		file, _ := program.Open(b.Path) // Its time then counts as that of an unknown binary.
		return file
	})
	var workers sync.WaitGroup
	ended, fetched := make(chan struct{}), make(chan *batch, backlog)
	command.Prepare = func(pid int) error {
		s, err := newSampler(pid)
		if err != nil {
			return err
		}
		workers.Go(func() {
			defer close(fetched)
			defer s.close()
			s.fetchUntil(ended, fetched)
		})
		workers.Go(func() {
			for b := range fetched {
				c.takeAll(&b.mappings, s.layout)
				c.takeAll(&b.samples, s.layout)
				batches.Put(b)
			}
		})
		return nil
	}
	state, err := command.Run(ctx)
	close(ended)
	workers.Wait()
	r := c.recording
	if err != nil {
		r.Close()
		return nil, err
	}
	r.UserTime, r.KernelTime = state.UserTime(), state.SystemTime()
	if !state.Success() {
		r.Failure = state.String()
	}
	return r, nil
}

// takeAll empties a buffer of records.
func (c *collector) takeAll(records *bytes.Buffer, l layout) {
	defer records.Reset()
	for r, rest, ok := nextRecord(records.Bytes()); ok; r, rest, ok = nextRecord(rest) {
		if r.kind == recordSample {
			c.count(r, l)
		} else {
			c.note(r, l)
		}
	}
}
