package analysis

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// A CallGraph says what the whole compile did across functions, which a slice
// cannot find out. Functions go by their unqualified names, as in an outline.
type CallGraph struct {
	Survivors map[string]*Survivor // The functions that were still defined at the end.
	Variables []string             // The static variables that were not found to be constant.
	// MostlyElsewhere is set if the functions that other files export, which no slice leaves out, are most of the code.
	MostlyElsewhere bool
}

// A Survivor is a function of the optimized module.
type Survivor struct {
	Inlined  []string       // The functions whose code it holds.
	Mentions map[string]int // At how many places in the source it still calls a function, or takes its address.
	// Specialized is set if its parameters were fitted to what all its callers pass.
	Specialized bool
}

// hosts returns, in order, the functions that hold the named one's code.
func (g *CallGraph) hosts(name string) []string {
	var hosts []string
	for host, survivor := range g.Survivors {
		if host == name || slices.Contains(survivor.Inlined, name) {
			hosts = append(hosts, host)
		}
	}
	slices.Sort(hosts)
	return hosts
}

var (
	globalName = regexp.MustCompile(`@([\w.$]+)`)
	onlyIfUsed = regexp.MustCompile(` (internal|linkonce_odr|available_externally) `)
)

func readCallGraph(file string, lowered, optimized *ir.Module) *CallGraph {
	graph, variables := &CallGraph{Survivors: map[string]*Survivor{}}, map[string]bool{}
	for _, f := range optimized.Functions {
		inlined, globals := contentsOf(f)
		name := outlineName(f.Name)
		s := graph.Survivors[name]
		if s == nil {
			s = &Survivor{Mentions: map[string]int{}}
			graph.Survivors[name] = s
		}
		s.Inlined = append(s.Inlined, inlined...)
		if before := lowered.Function(f.Name); before != nil && strings.HasPrefix(f.Header, "define internal ") {
			s.Specialized = s.Specialized || len(f.Params()) != len(before.Params()) ||
				slices.ContainsFunc(f.Params(), func(p ir.Operand) bool {
					return strings.Contains(p.Text, " range(") || strings.HasSuffix(p.Value, ".val")
				})
		}
		for global, places := range globals {
			if line := optimized.Global(global); optimized.Function(global) != nil || strings.HasPrefix(line, "declare") && !strings.HasPrefix(global, "llvm.") {
				s.Mentions[outlineName(global)] += places
			} else if strings.Contains(line, " = internal ") && !strings.Contains(line, " constant ") {
				variables[outlineName(global)] = true
			}
		}
	}
	graph.Variables = slices.Sorted(maps.Keys(variables))
	graph.MostlyElsewhere = mostlyElsewhere(file, lowered)
	return graph
}

func mostlyElsewhere(file string, lowered *ir.Module) bool {
	lead := 0 // In blocks.
	for _, f := range lowered.Functions {
		linkage, _, _ := strings.Cut(f.Header, "@")
		switch {
		case f.Subprogram == nil || f.Subprogram.File == file:
			lead -= len(f.Blocks)
		case !onlyIfUsed.MatchString(linkage):
			lead += len(f.Blocks)
		}
	}
	return lead > 0
}

// contentsOf returns the names of the functions that were inlined into f, and at how many places it uses each symbol.
func contentsOf(f *ir.Function) (inlined []string, globals map[string]int) {
	type use struct {
		symbol           string
		place, outermost loop.Position // Unrolling repeats both.
	}
	functions, uses, globals := map[*ir.Subprogram]bool{}, map[use]bool{}, map[string]int{}
	var last *ir.Location
	for _, b := range f.Blocks {
		for _, in := range b.Instructions {
			for frame := in.Location; frame != last && frame != nil && frame.InlinedAt != nil; frame = frame.InlinedAt {
				functions[frame.Function] = true
			}
			if last = in.Location; strings.Contains(in.Args, "@") && !strings.HasPrefix(in.Callee(), "llvm.lifetime.") {
				for _, match := range globalName.FindAllStringSubmatch(in.Args, -1) {
					u := use{symbol: match[1]}
					if last != nil {
						u.place, u.outermost = last.Position, last.Outermost().Position
					}
					if !uses[u] {
						uses[u] = true
						globals[u.symbol]++
					}
				}
			}
		}
	}
	for function := range functions {
		inlined = append(inlined, outlineName(function.Name))
	}
	slices.Sort(inlined)
	return slices.Compact(inlined), globals
}

// outlineName returns a symbol or a function's name without its scope and its template arguments.
func outlineName(symbol string) string {
	name := writtenName(&ir.Subprogram{Name: symbol})
	name, _, _ = strings.Cut(name, "<")
	return name[strings.LastIndexByte(name, ':')+1:]
}
