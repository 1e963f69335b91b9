package rewrite

import (
	"slices"

	"loopls/advice/edit"
	"loopls/loop"
)

// dropFlag takes back a flag that keeps a loop scalar. The fix lists the flag that undoes it, for a build that can only add.
//
//	cc -O2 -fno-vectorize   →   cc -O2
type dropFlag struct{}

// A hindrance is a flag that can be the cause of some refusals.
type hindrance struct {
	flag, opposite string
	causes         []loop.Code
	promise        string
}

var hindrances = []hindrance{
	{"-fno-vectorize", "-fvectorize", []loop.Code{loop.Disabled}, ""},
	{"-fno-tree-vectorize", "-ftree-vectorize", []loop.Code{loop.Disabled}, ""},
	{"-fno-inline", "-finline", []loop.Code{loop.Call}, ""},
	{"-fno-inline-functions", "-finline-functions", []loop.Code{loop.Call}, ""},
	{"-fno-builtin", "-fbuiltin", []loop.Code{loop.Call}, "the program must not give a function of the C library another meaning"},
	{"-fno-strict-aliasing", "-fstrict-aliasing", []loop.Code{loop.MayAlias}, "no code in the file may reach an object through a pointer to another type"},
	{"-fwrapv", "-fno-wrapv", []loop.Code{loop.Uncountable, loop.Stride, loop.MayAlias}, "no signed arithmetic in the file may overflow"},
	{"-frounding-math", "-fno-rounding-math", []loop.Code{loop.Call, loop.UnsupportedOperation}, "the program must not change the rounding mode"},
}

func (dropFlag) applies(s *Site, p Problem) bool { return len(s.hindrances(p)) > 0 }

func (dropFlag) apply(s *Site, p Problem) (plans []edit.Plan) {
	for _, h := range s.hindrances(p) {
		plans = append(plans, edit.Plan{{Action: "drop %s from the flags", Subject: h.flag, Promise: h.promise, Flags: []string{h.opposite}}})
	}
	return plans
}

// hindrances returns those that are in effect, and that can cause a problem.
func (s *Site) hindrances(p Problem) []hindrance {
	return slices.DeleteFunc(slices.Clone(hindrances), func(h hindrance) bool {
		return !p.is(VectorCode, h.causes...) || s.Command.Args.LastOf(h.flag, h.opposite).Name != h.flag
	})
}
