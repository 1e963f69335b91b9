package remarks

import (
	"strings"

	"loopls/loop"
)

type claim struct{ pass, name string }

var effects = map[claim]func(Remark) loop.Effect{
	{"loop-unroll", "FullyUnrolled"}: func(r Remark) loop.Effect {
		return loop.Unrolled{Full: true, Factor: r.Int("UnrollCount")}
	},
	{"loop-unroll", "PartialUnrolled"}: func(r Remark) loop.Effect {
		return loop.Unrolled{Factor: r.Int("UnrollCount"), Runtime: strings.Contains(r.Message(), "run-time")}
	},
	{"loop-unroll", "Peeled"}:                  func(r Remark) loop.Effect { return loop.Peeled{Count: r.Int("PeelCount")} },
	{"loop-unroll-and-jam", "FullyUnrolled"}:   jammed,
	{"loop-unroll-and-jam", "PartialUnrolled"}: jammed,
	{"loop-delete", "Invariant"}: func(Remark) loop.Effect {
		return loop.Deleted{Why: "its result is unused, or is computed without it"}
	},
	{"loop-delete", "NeverExecutes"}:             func(Remark) loop.Effect { return loop.Deleted{Why: "it never runs"} },
	{"loop-idiom", "ProcessLoopStridedStore"}:    idiom,
	{"loop-idiom", "ProcessLoopStoreOfLoopLoad"}: idiom,
	{"loop-distribute", "Distribute"}:            func(Remark) loop.Effect { return loop.Distributed{} },
	{"loop-interchange", "Interchanged"}:         func(Remark) loop.Effect { return loop.Interchanged{} },
}

func jammed(r Remark) loop.Effect { return loop.UnrolledAndJammed{Factor: r.Int("UnrollCount")} }

func idiom(r Remark) loop.Effect { return loop.Idiom{Call: CallName(r.Arg("NewFunction").Value)} }

// CallName returns the C name of a function or an intrinsic: "memset" for "llvm.memset.p0.i64".
func CallName(symbol string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(symbol, "llvm."), "experimental."), ".")
	return name
}

// Effect returns what a pass other than the vectorizer says that it did, or nil.
func (r Remark) Effect() loop.Effect {
	if read := effects[claim{r.Pass, r.Name}]; read != nil && r.Kind == Passed {
		return read(r)
	}
	return nil
}
