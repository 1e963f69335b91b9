package tune

import (
	"fmt"
	"maps"
	"slices"

	"loopls/measure/sample"
)

// findBinaries finds the sampled binaries that the build made in the copy.
func (t *tuner) findBinaries(recording *sample.Recording) error {
	weights := map[string]float64{}
	for _, stack := range recording.Stacks {
		for i, frame := range stack.Frames {
			switch {
			case frame.Binary == nil:
			case i == 0:
				weights[frame.Binary.Path] += stack.Weight
			default:
				weights[frame.Binary.Path] += 0 // A caller may change too.
			}
		}
	}
	var busiest string
	for _, path := range slices.Sorted(maps.Keys(weights)) {
		switch name, inside := t.copy.Name(path); {
		case inside && t.original.files[name] != t.pristine[name]:
			t.binaries = append(t.binaries, name)
		case !inside && modified(path).After(t.started): // The build installs it.
			return t.builtOutside(path)
		}
		if weights[path] > weights[busiest] {
			busiest = path
		}
	}
	if len(t.binaries) > 0 {
		return nil
	}
	if name, inside := t.copy.Name(busiest); inside {
		return fmt.Errorf("the run spends its time in %s, which the build command did not make, so no edit would reach it", name)
	}
	return fmt.Errorf("the run spends its time in %s, outside the copy of %s, so no edit would reach it; "+
		"build the program under that folder, and run it by a relative path", busiest, t.checkout)
}

// builtOutside refuses a build of which no snapshot holds all: candidates would mix, and the user would be left with the last.
func (t *tuner) builtOutside(path string) error {
	return fmt.Errorf("the build writes %s, outside the copy of %s, so candidates would overwrite each other there, and your own build; "+
		"keep all that it makes under that folder, or run loopls from one that holds both", path, t.checkout)
}
