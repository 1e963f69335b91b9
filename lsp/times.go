package lsp

import (
	"bytes"
	"slices"

	"loopls/loop"
)

// watchTimes gives a document that was just opened its times, now and after each later run.
func (s *server) watchTimes(d *document) {
	if d.timesPath = s.Times.Path(d.path); d.timesPath != "" {
		s.watchInputs()
		d.times = s.Times.Load(d.path)
	}
}

// reloadTimes takes up the times that a run has stored in any of the changed paths, and returns the other paths.
func (s *server) reloadTimes(changed []string) (others []string) {
	others = slices.Clone(changed)
	for _, d := range s.documents {
		if slices.Contains(changed, d.timesPath) {
			d.times = s.Times.Load(d.path)
			s.resultsChanged(d)
			others = slices.DeleteFunc(others, func(path string) bool { return path == d.timesPath })
		}
	}
	return others
}

// timeIn returns the time that was measured of the result's loop, or nil if its function has been edited since.
func (v placedResult) timeIn(d *document) *loop.Time {
	time, measured := d.times[v.timeKey]
	if !measured {
		return nil
	}
	start, stays := v.moves.Follow(v.function.Start)
	analyzed := v.snapshot.text.Bytes()[v.function.Start:v.function.End]
	if !stays || !bytes.HasPrefix(d.text.Bytes()[start:], analyzed) {
		return nil
	}
	return &time
}

// timed returns the result's loop with its time.
func (v placedResult) timed() loop.Loop {
	l := v.loop
	l.Time = v.time
	return l
}
