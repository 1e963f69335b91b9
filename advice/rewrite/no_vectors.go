package rewrite

import (
	"loopls/advice/edit"
	"loopls/loop"
)

// noVectors keeps a loop scalar, where clang's own choice of vectors is slower.
//
//	for (i = 0; i < n; i++)   →   #pragma clang loop vectorize(disable) interleave(disable)
//	  sum += (long long)a[i];     for (i = 0; i < n; i++) ...
type noVectors struct{}

func (noVectors) applies(s *Site, p Problem) bool {
	return p.Goal == RealVectors && s.Loop.Warns(loop.Slower)
}

func (noVectors) apply(s *Site, _ Problem) []edit.Plan {
	return just(s.RemoveOptions(forces).With(edit.AddOption("vectorize", "disable"), edit.AddOption("interleave", "disable"))...)
}
