package backend

import (
	"slices"
	"strings"
)

// A CallGraph says what the whole compile did across functions, which a slice
// cannot find out. Functions go by their ShortName.
type CallGraph struct {
	Survivors map[string]*Survivor // The functions that were still defined at the end.
	Variables []string             // The static variables that were not found to be constant.
	// MostlyElsewhere is set if the functions that other files export, which no slice leaves out, are most of the code.
	MostlyElsewhere bool
}

// A Survivor is a function that is still defined after optimization.
type Survivor struct {
	Inlined  []string       // The functions whose code it holds.
	Mentions map[string]int // At how many places in the source it still calls a function, or takes its address.
	// Specialized is set if its parameters were fitted to what all its callers pass.
	Specialized bool
}

// Hosts returns, in order, the functions that hold the named one's code.
func (g *CallGraph) Hosts(name string) []string {
	var hosts []string
	for host, survivor := range g.Survivors {
		if host == name || slices.Contains(survivor.Inlined, name) {
			hosts = append(hosts, host)
		}
	}
	slices.Sort(hosts)
	return hosts
}

// ShortName returns a function's name without its scope and its template arguments, as an outline has it.
func ShortName(name string) string {
	name, _, _ = strings.Cut(name, "<")
	return name[strings.LastIndexByte(name, ':')+1:]
}
