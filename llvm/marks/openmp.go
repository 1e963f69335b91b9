package marks

import "strings"

// The blocks of OpenMP's constructs (clang's CGStmtOpenMP.cpp).
const (
	OpenMPDispatch Prefix = "omp.dispatch." // The loop that fetches one chunk of iterations after another.
	OpenMPSection  Prefix = ".omp.sections."
	OpenMPCombine  Prefix = ".omp.reduction.case" // Joins a thread's part of a reduction with the others.
	OpenMPArray    Prefix = "omp.array"           // Sets, copies or reduces an array that a clause names.
	OpenMPInNest   Prefix = "omp.body.next"       // Follows the test that skips the corners of a collapsed nest that is no rectangle.
	OpenMPIfFalse  Prefix = "omp_if.else"         // What runs where an `if` clause is false.
)

// OpenMPEntered are the blocks that are reached if the loop runs at least once.
var OpenMPEntered = Prefixes{"omp.precond.then", "simd.if.then", "taskloop.if.then"}

// OpenMPUpperBounds are the variables in which the runtime returns the last iteration of a thread's or a team's part.
var OpenMPUpperBounds = Prefixes{"%.omp.ub", "%.omp.comb.ub", "%.ub..addr"}

// OpenMPVariables are the stack slots with which clang counts the iterations of a loop under a directive.
var OpenMPVariables = Prefixes{"%.omp.", "%.capture_expr."}

// The stack slots that a region sets once, before its loop.
const (
	OpenMPCaptured  Prefix = "%.capture_expr." // A bound, or the number of the last iteration.
	OpenMPReference Prefix = "%tmp"            // A reference of the function around it.
)

// BoundSlots are where clang keeps the iterators between which such a loop runs.
var BoundSlots = Prefixes{OpenMPCaptured, "%ref.tmp", "%__end"}

// StartsTasks are the functions of OpenMP's runtime that share out a `taskloop`.
const StartsTasks Prefix = "__kmpc_taskloop"

// StartsTeam are the functions of OpenMP's runtime that run an outlined function in several threads.
const StartsTeam Prefix = "__kmpc_fork_"

// Outlined reports whether clang made a function for an OpenMP construct. Its symbol is such as
// "f.omp_outlined", ".omp_outlined..2" in clang 15, ".omp_task_entry." or "__omp_offloading_fe00_98e911_f_l24".
func Outlined(symbol string) bool {
	return strings.Contains(symbol, ".omp_") || strings.Contains(symbol, ".omp.") || strings.HasPrefix(symbol, "__omp_")
}

// Region reports those of them that hold the user's code. The others reduce, copy or start tasks.
func Region(symbol string) bool {
	named := strings.Contains(symbol, ".omp_outlined") || strings.HasPrefix(symbol, "__omp_offloading_")
	return named && !strings.Contains(symbol, ".omp.")
}

// RegionUnderDebugging reports the function that holds a region's code under -g. The usual one then only calls it.
func RegionUnderDebugging(symbol string) bool {
	return Region(symbol) && strings.HasSuffix(strings.TrimRight(symbol, ".0123456789"), "_debug__")
}
