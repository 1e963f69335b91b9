package hints

import (
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/ir"
	"loopls/llvm/marks"
	"loopls/loopmeta"
)

// properties are those of one instance of a loop, with its follow-ups flattened.
type properties struct {
	symbol    string
	values    map[string]string
	written   map[string]string   // How the IR spells a property's name.
	followups map[string][]string // The follow-ups that a property waits in, outermost first.
	// wrapped is set where follow-ups are loop nodes of their own, as in clang 15 and 19. The passes never unwrap them.
	wrapped bool
}

func readInstances(s *loopmeta.Source) []properties {
	var instances []properties
	for _, instance := range s.Instances {
		p := properties{symbol: instance.Function.Name}
		p.values, p.written, p.followups = map[string]string{}, map[string]string{}, map[string][]string{}
		p.read(instance.Metadata.Elements(), nil)
		// Under unroll_and_jam, clang keeps an inner loop's later hints on the outer loop.
		if instance.Loop != nil && instance.Loop.Parent != nil {
			inner, _ := instance.Loop.Parent.Metadata().Property(marks.InnerAfterJamming)
			p.read(p.contents(inner), []string{marks.InnerAfterJamming})
		}
		instances = append(instances, p)
	}
	return instances
}

func (p *properties) read(tuples []ir.Node, within []string) {
	followups := map[string][]ir.Node{}
	var order []string
	for _, tuple := range tuples {
		property, ok := marks.ReadProperty(tuple)
		if !ok {
			continue
		}
		name := property.Name
		if _, known := p.values[name]; known || name == marks.InnerAfterJamming || slices.Contains(within, name) {
			continue
		}
		if marks.IsFollowup(name) {
			followups[name], order = p.contents(tuple.Elements()[1:]), append(order, name)
		} else {
			p.values[name], p.written[name], p.followups[name] = property.Value, property.Written, within
		}
	}
	for _, name := range order {
		p.read(followups[name], append(slices.Clone(within), name))
	}
}

// contents returns the properties of a follow-up.
func (p *properties) contents(operands []ir.Node) []ir.Node {
	if len(operands) == 1 && !strings.HasPrefix(operands[0].Text, `!{!"`) {
		p.wrapped = true
		return operands[0].Elements()
	}
	return operands
}

func (p *properties) hasAny(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, ok := p.values[name]; return ok })
}

// names returns those of the candidates that the loop has, after the follow-ups that hold them.
func (p *properties) names(candidates []string) []string {
	var names []string
	for _, candidate := range candidates {
		if _, ok := p.values[candidate]; !ok {
			continue
		}
		for _, name := range append(slices.Clone(p.followups[candidate]), p.written[candidate]) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (p *properties) count(name string) (int, bool) {
	count, err := strconv.Atoi(p.values[name])
	return count, err == nil
}

// Marked reports whether a loop has metadata that only a pragma gives.
// Flags such as -O1 also give unroll.disable, so there it is a maybe.
func Marked(s *loopmeta.Source) bool {
	return slices.ContainsFunc(readInstances(s), func(p properties) bool {
		delete(p.values, marks.MustProgress)
		return len(p.values) > 0
	})
}
