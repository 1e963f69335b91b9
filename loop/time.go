package loop

import "cmp"

// Time is what sampling a run measured of a loop, over all its copies. Each fraction is of all samples of the run.
type Time struct {
	Share float64 `json:"share"` // With its inner loops, and all that it calls.
	Self  float64 `json:"self"`  // Without the loops inside it, and those of the functions that it calls.

	// These are parts of Self.
	Vector    float64 `json:"vector"`              // In vector code.
	Remainder float64 `json:"remainder,omitempty"` // In scalar code, beside which its function has vector code for the loop.
	Called    float64 `json:"called,omitempty"`    // In functions that it calls, and that were not inlined.

	Samples int `json:"samples"` // How many lie behind Self.
	// Together is how many loops have these figures between them, if several have one TimedAt.
	Together int `json:"together,omitempty"`
}

// A Run sums up the samples from which loops got their times. Each fraction is of all of them.
type Run struct {
	Samples int     `json:"samples"`
	Outside float64 `json:"outside"` // In no loop of the files that were checked, nor in anything that such a loop calls.
	Called  float64 `json:"called"`  // The sum of the loops' Called.
}

// TimedAt is the place that a line table gives the loop's code. A macro's loops have one, and so have twins.
func (l Loop) TimedAt() Position { return cmp.Or(l.Twin, l.Position) }

// OwnTime is the fraction by which loops are ranked: a loop that only repeats others has a great share, and nothing to mend.
func (l Loop) OwnTime() float64 {
	if l.Time == nil {
		return 0
	}
	return l.Time.Self
}

// The notes on the times of a unit's loops.
const (
	NoLineTables  NoteCode = "no-line-tables"
	StaleBinary   NoteCode = "stale-binary"
	MissingBinary NoteCode = "missing-binary"
	FewSamples    NoteCode = "few-samples"
	KernelTime    NoteCode = "kernel-time"
	NoCallStacks  NoteCode = "no-call-stacks"
	OtherBuild    NoteCode = "other-build"
	RunFailed     NoteCode = "run-failed"
)
