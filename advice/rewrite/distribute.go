package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/internal/lists"
	"loopls/loop"
)

// distribute asks the compiler to split the loop, so that the statements without the dependence are vectorized.
//
//	for (i = 0; i < n; i++) {   →   #pragma clang loop distribute(enable)
//	  a[i + 1] = a[i] + b[i];       for (i = 0; i < n; i++) { ...
//	  c[i] = d[i] * d[i];
//	}
type distribute struct{}

func (distribute) applies(_ *Site, p Problem) bool {
	return p.is(VectorCode, loop.Dependence, loop.Recurrence)
}

// apply asks for two arrays that are written, and that a run-time check could find to be apart.
func (distribute) apply(s *Site, _ Problem) []edit.Plan {
	var written exprSet
	for _, store := range lists.Filter(s.code.stores, access.indirect) {
		written = written.with(store.base)
	}
	meet := slices.ContainsFunc(s.code.conflicts(s.code.arrays()), func(p pair) bool { return s.code.pointers.related(p[0], p[1]) })
	if len(written) < 2 || meet {
		return nil
	}
	return just(s.Can.distribute)
}
