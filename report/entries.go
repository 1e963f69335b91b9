package report

import (
	"slices"

	"loopls/internal/lists"
	"loopls/loop"
)

// addUnoptimizedEntries finds an entry of the database that has lost its -O flag. Beside one of the same file that still
// optimizes, it has no unit. It shows as one optimized entry less and one unoptimized entry more, while an entry
// that is only added or only removed shows as one of those.
func (c *Comparison) addUnoptimizedEntries(index unitIndex, units []loop.Unit) {
	type column struct{ file, preset, family string }
	columnOf := func(u *loop.Unit) column { return column{u.File, u.Preset, Family(*u)} }
	var suspects []*loop.Unit
	for i := range units {
		if units[i].UnoptimizedEntries > 0 && len(units[i].Errors) == 0 {
			suspects = append(suspects, &units[i])
		}
	}
	for _, builds := range lists.GroupBy(suspects, columnOf) {
		first := builds[0]
		olds := lists.Filter(index.byFile[first.File], func(old *loop.Unit) bool { return columnOf(old) == columnOf(first) })
		if len(olds) == 0 || first.UnoptimizedEntries <= olds[0].UnoptimizedEntries || entries(builds...) >= entries(olds...) {
			continue
		}
		for _, old := range olds {
			i := slices.IndexFunc(builds, func(u *loop.Unit) bool { return index.earlier[u] == old })
			if (i < 0 || entries(builds[i]) < entries(old)) && !old.HasNote(loop.UnoptimizedBuild) {
				c.addUnoptimized(old, first)
				index.used[old] = true
			}
		}
	}
}

func entries(units ...*loop.Unit) (n int) {
	for _, u := range units {
		n += max(u.Entries, 1)
	}
	return n
}

// addUnoptimized counts each loop of an old build as lost. Another build of the file says where the loops are now.
func (c *Comparison) addUnoptimized(old, other *loop.Unit) {
	loops := slices.Clone(old.Loops)
	for now, was := range Match(old.Loops, other.Loops) {
		if was >= 0 {
			loops[was] = other.Loops[now]
		}
	}
	unit := *other
	unit.Build, unit.CPU, unit.Flags = old.Build, old.CPU, old.Flags
	for i, was := range loopsOf(old) {
		if was.IsCompiled() {
			lost := loop.Difference{Aspect: loop.AspectUnoptimized, Direction: loop.Lost}
			change := c.change(lost, was, loop.InUnit{Loop: loops[i], Unit: &unit})
			change.Message = "no longer optimized: one of the file's entries in the database has `-O0`, or no `-O` flag"
			change.After = "not optimized"
			c.Changes = append(c.Changes, change)
		}
	}
}
