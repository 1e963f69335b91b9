package main

import (
	"os"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// barWidth leaves room for the count in a narrow terminal.
const barWidth = 40

// A progress is a bar on standard error, if that is a terminal and there are several steps.
type progress struct {
	display *mpb.Progress
	bar     *mpb.Bar
}

func newProgress(steps int) progress {
	if steps < 2 || !term.IsTerminal(int(os.Stderr.Fd())) {
		return progress{}
	}
	display := mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(barWidth))
	return progress{display, display.AddBar(int64(steps), mpb.BarRemoveOnComplete(), mpb.AppendDecorators(decor.CountersNoUnit("%d of %d")))}
}

func (p progress) step() {
	if p.bar != nil {
		p.bar.Increment()
	}
}

// end takes the bar off the screen.
func (p progress) end() {
	if p.bar != nil {
		p.bar.Abort(true)
		p.display.Wait()
	}
}
