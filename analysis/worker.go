package analysis

import (
	"context"
	"errors"
	"io"

	"loopls/loop"
	"loopls/toolchain"
)

// delegate has another process analyze the input. In this one, collecting the garbage would stall every request.
func (a *Analyzer) delegate(ctx context.Context, in Input) *Result {
	source := newSourceFiles(in).lazy(in.File)
	// The caller is about to need it, and a cancel need not wait for it. A panic there recurs in the caller.
	go func() { _ = together(ctx, step(func() { source() })) }()
	var answer portable
	data, err := toolchain.Delegate(ctx, a.worker, in)
	if err == nil {
		err = loop.ReadJSON(data, &answer)
	}
	if err != nil {
		return newRun(in).result(err)
	}
	return answer.result(in.Command.Root, source)
}

// Work does the task that an Analyzer sends to its Options.Worker.
func Work(ctx context.Context, task io.Reader, answer io.Writer) error {
	var in Input
	wanted, err := toolchain.ReadTask(ctx, task, &in)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil // It was cancelled on its way.
	} else if err != nil {
		return err
	}
	result := New(Options{}).compileHere(wanted, in)
	if wanted.Err() != nil {
		return context.Cause(ctx) // The result may lack parts. A signal is worth a line in the log, and a cancel is not.
	}
	return loop.WriteJSON(answer, result.portable())
}
