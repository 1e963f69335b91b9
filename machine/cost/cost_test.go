package cost

import (
	"testing"

	"loopls/loop"
)

func TestCompareGivesTheDoubtToTheVectorLoop(t *testing.T) {
	scalar := loop.Machine{Packets: 8, Elements: 8}
	for name, c := range map[string]struct {
		vector  loop.Machine
		scalars []loop.Machine
		want    Outcome
	}{
		"slower":                {loop.Machine{Packets: 60, Elements: 16}, []loop.Machine{scalar}, Slower},
		"within the noise":      {loop.Machine{Packets: 17, Elements: 16}, []loop.Machine{scalar}, Same},
		"faster":                {loop.Machine{Packets: 12, Elements: 16}, []loop.Machine{scalar}, Open},
		"a short vector path":   {loop.Machine{Packets: 60, FewestPackets: 8, Elements: 16}, []loop.Machine{scalar}, Open},
		"one slow scalar copy":  {loop.Machine{Packets: 32, Elements: 16}, []loop.Machine{scalar, {Packets: 3, Elements: 1}}, Open},
		"a scalar loop's calls": {loop.Machine{Packets: 60, Elements: 16}, []loop.Machine{{Packets: 1, Elements: 1, Partial: true}}, Open},
		"no scalar loop":        {loop.Machine{Packets: 60, Elements: 16}, nil, Open},
	} {
		var scalars []Pass
		for _, m := range c.scalars {
			scalars = append(scalars, InPackets(&m))
		}
		if got := Compare(InPackets(&c.vector), scalars); got.Outcome != c.want {
			t.Errorf("%s: got %+v, want outcome %d", name, got, c.want)
		}
	}
}
