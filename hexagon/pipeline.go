package hexagon

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loop"
	"loopls/machine/hwloop"
)

// A schedule is what the pipeliner said of one loop.
type schedule struct {
	ii, stages int    // Of the schedule that it found, used or not.
	verdict    string // Its last remark; empty if its remarks could not be told apart.
	location   string
}

var (
	scheduleFound = regexp.MustCompile(`^Schedule found with Initiation Interval: (\d+), MaxStageCount: (\d+)`)
	lastRemark    = regexp.MustCompile(`^(?:Pipelined succ|Failed to pipeline|Unable to find schedule|No need to pipeline|Too many stages|(?:Invalid )?Minimal Initiation)`)
	tooLong       = regexp.MustCompile(`^Minimal Initiation Interval too large: (\d+) > (\d+)`)
)

func (s schedule) succeeded() bool { return strings.HasPrefix(s.verdict, "Pipelined") }

// schedules splits the pipeliner's remarks by loop.
func (f *function) schedules() []schedule {
	var list []schedule
	var next schedule
	for _, r := range f.remarks {
		if m := scheduleFound.FindStringSubmatch(r.message); m != nil {
			next.ii, _ = strconv.Atoi(m[1])
			last, _ := strconv.Atoi(m[2])
			next.stages = last + 1
		} else if lastRemark.MatchString(r.message) {
			next.verdict, next.location = r.message, r.location
			list, next = append(list, next), schedule{}
		}
	}
	return list
}

// assign ties schedules to loops. A remark names no block, and all copies of a loop share a position, so it is
// mainly their order that tells. Some are to spare if the pipeliner turned a short loop into straight-line code.
// A loop then has its own where pairing from the front and from the back agree.
func (s *source) assign(loops []*machineLoop, list []schedule) (byLoop map[*machineLoop]schedule, spare []schedule) {
	pair := func(loops []*machineLoop, list []schedule) (pairs map[*machineLoop]schedule, skipped []schedule) {
		pairs = map[*machineLoop]schedule{}
		for _, next := range list {
			if i := len(pairs); i < len(loops) && (len(list) == len(loops) || s.fits(loops[i], next)) {
				pairs[loops[i]] = next
			} else {
				skipped = append(skipped, next)
			}
		}
		return pairs, skipped
	}
	byLoop, spare = pair(loops, list)
	if len(byLoop) < len(loops) {
		return nil, nil
	}
	back, _ := pair(reversed(loops), reversed(list))
	maps.DeleteFunc(byLoop, func(l *machineLoop, front schedule) bool { return front != back[l] })
	return byLoop, spare
}

func (s *source) fits(l *machineLoop, to schedule) bool {
	origin := l.inIR(s.Function)
	return (l.pipelined() || !to.succeeded()) && (origin == nil || s.remarkedAt(origin, to.location))
}

func reversed[T any](list []T) []T {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

// remarkedAt reports whether a remark on a loop can have this location, which LLVM takes from the jump
// that enters the loop or from the one that ends its header.
func (s *source) remarkedAt(origin *ir.Loop, location string) bool {
	places := s.frames(location)
	if len(places) == 0 || places[0].Line == 0 {
		return true
	}
	return slices.ContainsFunc(append(slices.Clone(origin.Header.Preds), origin.Header), func(b *ir.Block) bool {
		return hwloop.PlaceOf(b.Terminator()) == places[0]
	})
}

// refusals ties the refusals that clang 23 reports to the loops, again by their order.
// It says nothing of a loop that is too deep.
func (f *function) refusals(loops []*machineLoop, found map[*machineLoop]obstacle) map[*machineLoop]string {
	remarks := slices.DeleteFunc(slices.Clone(f.remarks), func(r remark) bool {
		return r.pass != "hwloops" || strings.HasPrefix(r.message, "converted")
	})
	refused := slices.DeleteFunc(slices.Clone(loops), func(l *machineLoop) bool { return l.register != "" || found[l].unreported })
	byLoop := map[*machineLoop]string{}
	if len(remarks) == len(refused) {
		for i, l := range refused {
			byLoop[l] = remarks[i].message
		}
	}
	return byLoop
}

// pipelined reports whether the loop is a kernel that the pipeliner built. The hardware-loop pass
// marks the start of each of its loops as address-taken, and a new kernel lacks that mark.
func (l *machineLoop) pipelined() bool { return l.register != "" && !l.start.addressTaken }

// prologues counts the blocks that start a kernel's first iterations. They share its name.
func (l *machineLoop) prologues() int {
	count := 0
	for entries := l.outside(l.header.preds); len(entries) == 1 && entries[0].name == l.header.name && count < len(l.function.blocks); count++ {
		entries = entries[0].preds
	}
	return count
}

// pipelining returns what the pipeliner did to a loop. off is why it did not run at all, or "".
func (e explainer) pipelining(l *machineLoop, s schedule, off string) loop.Result {
	switch {
	case l.pipelined() && s.succeeded():
		return loop.Apply(loop.Pipelined{II: s.ii, Stages: s.stages})
	case l.pipelined():
		return loop.Apply(loop.Pipelined{Stages: l.prologues() + 1, Window: s.verdict != ""})
	}
	refuse := func(code loop.Code, message string) loop.Result {
		return loop.Refuse(loop.PassPipeline, loop.Reason{Code: code, Message: message})
	}
	_, disabled := e.hint(marks.PipelineDisable)
	interval, hinted := e.hint(marks.PipelineInterval)
	limits := tooLong.FindStringSubmatch(s.verdict)
	switch {
	case disabled:
		return refuse(loop.Disabled, "the hint `pipeline(disable)` turns it off")
	case off != "":
		return refuse(loop.Disabled, off)
	case len(l.children) > 0:
		return refuse(loop.OuterLoop, "only innermost loops are pipelined")
	case l.register == "":
		return refuse(loop.NoHardwareLoop, "only hardware loops are pipelined")
	case len(l.blocks) > 1:
		return refuse(loop.ControlFlow, fmt.Sprintf("its body branches: it has %d blocks, and the pipeliner takes one", len(l.blocks)))
	case s.stages == 1:
		return refuse(loop.NotProfitable, fmt.Sprintf("a whole iteration fits in the interval of %d, so none would overlap", s.ii))
	case limits != nil:
		return refuse(loop.NoSchedule, fmt.Sprintf("its body is too long: it needs an interval of %s cycles, and the limit is %s", limits[1], limits[2]))
	case strings.HasPrefix(s.verdict, "Unable") && hinted:
		return refuse(loop.NoSchedule, "no schedule was found with the hinted interval of "+interval)
	case strings.HasPrefix(s.verdict, "Unable"), s.verdict == "":
		return refuse(loop.NoSchedule, "no schedule was found that overlaps its iterations")
	}
	return loop.Refuse(loop.PassPipeline, loop.Reason{Code: loop.Other, Message: s.verdict, Clang: s.verdict})
}

// hint returns a property of the loop's metadata, with its value if it has one.
func (e explainer) hint(name string) (value string, ok bool) {
	if e.origin == nil {
		return "", false
	}
	values, ok := e.origin.Metadata().Property(name)
	if len(values) > 0 {
		value = values[0].Value()
	}
	return value, ok
}
