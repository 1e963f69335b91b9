package rewrite

import (
	"bytes"

	"loopls/advice/edit"
	"loopls/loop"
)

// noNaNs cures a minimum or maximum that stays a comparison. For those, clang takes its permission from the flags alone.
//
//	cc -O2   →   cc -O2 -fno-honor-nans -fno-signed-zeros
type noNaNs struct{}

func (noNaNs) applies(_ *Site, p Problem) bool { return p.has(loop.FloatExtremum) }

func (noNaNs) apply(s *Site, _ Problem) []edit.Plan {
	// The flags reach the whole file, so a test for NaN anywhere in it counts, under any prefix or suffix.
	if s.code.floats.testsNaN || bytes.Contains(s.File.Text, []byte("isnan")) {
		return nil
	}
	return just(edit.AddFlags("no code in the file may rely on NaNs or on the sign of a zero", "-fno-honor-nans", "-fno-signed-zeros"))
}
