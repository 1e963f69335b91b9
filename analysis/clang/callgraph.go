package clang

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"loopls/analysis/backend"
	"loopls/llvm/ir"
	"loopls/loop"
)

var (
	globalName = regexp.MustCompile(`@([\w.$]+)`)
	onlyIfUsed = regexp.MustCompile(` (internal|linkonce_odr|available_externally) `)
)

func readCallGraph(file string, lowered, optimized *ir.Module) *backend.CallGraph {
	graph, variables := &backend.CallGraph{Survivors: map[string]*backend.Survivor{}}, map[string]bool{}
	for _, f := range optimized.Functions {
		inlined, globals := contentsOf(f)
		name := shortName(f.Name)
		s := graph.Survivors[name]
		if s == nil {
			s = &backend.Survivor{Mentions: map[string]int{}}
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
				s.Mentions[shortName(global)] += places
			} else if strings.Contains(line, " = internal ") && !strings.Contains(line, " constant ") {
				variables[shortName(global)] = true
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
		inlined = append(inlined, shortName(function.Name))
	}
	slices.Sort(inlined)
	return slices.Compact(inlined), globals
}

// functionsIn returns the names of all functions whose code f holds.
func functionsIn(f *ir.Function) []string {
	inlined, _ := contentsOf(f)
	return append(inlined, shortName(f.Name))
}

func shortName(symbol string) string {
	return backend.ShortName(plainName(symbol, demangle.NoTemplateParams))
}
