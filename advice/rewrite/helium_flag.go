package rewrite

import (
	"loopls/advice/edit"
	"loopls/loop"
)

// heliumFlag overrides the flag that switches a Cortex-M's vector unit, or its floats, off.
//
//	cc -mcpu=cortex-m55+nomve   →   cc -mcpu=cortex-m55+nomve -mcpu=cortex-m55
type heliumFlag struct{}

func (heliumFlag) applies(_ *Site, p Problem) bool { return p.has(loop.UnitOff) }

func (heliumFlag) apply(_ *Site, p Problem) []edit.Plan {
	const promise = "the chip must have that part of Helium, and the start-up code must switch it on; its vector floats flush denormals to zero"
	return just(edit.AddFlags(promise, p.subject().Text))
}
