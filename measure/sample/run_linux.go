package sample

import (
	"context"
	"sync"

	"loopls/measure/program"
	"loopls/toolchain/process"
)

// backlog is how many fetches may wait while a large library's tables are read. They take 2 MB each at most.
const backlog = 64

// Run runs a command, and samples the user code of its threads and children. A command that fails is no error.
func Run(ctx context.Context, command process.Command) (*Recording, error) {
	c := newCollector(func(b *Binary) *program.File {
		file, _ := program.Open(b.Path) // Its time then counts as that of an unknown binary.
		return file
	})
	var workers sync.WaitGroup
	ended, fetched := make(chan struct{}), make(chan []byte, backlog)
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
			for data := range fetched {
				c.takeAll(data, s.layout)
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

func (c *collector) takeAll(data []byte, l layout) {
	for r, rest, ok := nextRecord(data); ok; r, rest, ok = nextRecord(rest) {
		if r.kind == recordSample {
			c.count(r, l)
		} else {
			c.note(r, l)
		}
	}
}
