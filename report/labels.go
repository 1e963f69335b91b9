package report

import (
	"cmp"
	"slices"
	"strings"

	"loopls/loop"
)

// whose opens a verdict that is not from the build's own compiler or -O level, so that nobody takes it for one.
func whose(l loop.Loop) string {
	other := join(" ", when(l.AnsweredBy != "", l.AnsweredBy+"'s answer"), previewLevel(l))
	return when(other != "", Printable(other)+": ")
}

func previewLevel(l loop.Loop) string { return when(l.PreviewAt != "", "at "+l.PreviewAt) }

// TargetName is the target as the user asked for it, or else its triple, and then the build if the file has several.
func TargetName(u loop.Unit) string { return join(" ", cmp.Or(u.Preset, u.Target), u.Build) }

// CompilerName is a unit's compiler with its major version, as "gcc 12".
func CompilerName(u loop.Unit) string {
	name, _, _ := strings.Cut(u.Compiler, ".")
	return name
}

// Family is "clang" or "gcc", or "" for a unit that names no compiler.
func Family(u loop.Unit) string {
	name, _, _ := strings.Cut(u.Compiler, " ")
	return name
}

// optionalParts are those of a triple in which two compilers for one system differ.
var optionalParts = []string{"pc", "unknown", "conda", "redhat", "suse", "gnu"}

// system is a unit's triple as any compiler would give it.
func system(u loop.Unit) string {
	parts := slices.DeleteFunc(strings.Split(u.Target, "-"), func(part string) bool { return slices.Contains(optionalParts, part) })
	return strings.Join(parts, "-")
}

// Labels tell the units of one run apart.
type Labels struct{ compilers, targets, builds bool }

func labelsOf(units []loop.Unit) Labels {
	// The verdicts of a compiler that stands in say so themselves.
	standsIn := func(u loop.Unit) bool { return len(u.Loops) > 0 && u.Loops[0].AnsweredBy != "" }
	units = slices.DeleteFunc(slices.Clone(units), func(u loop.Unit) bool { return len(u.Loops) == 0 })
	targets := differ(units, func(u loop.Unit) string { return cmp.Or(u.Preset, system(u)) })
	builds := slices.ContainsFunc(units, func(u loop.Unit) bool { return u.Build != "" })
	return Labels{builds: builds, compilers: differ(slices.DeleteFunc(units, standsIn), Family), targets: targets}
}

func differ(units []loop.Unit, key func(loop.Unit) string) bool {
	return slices.ContainsFunc(units, func(u loop.Unit) bool { return key(u) != key(units[0]) })
}

// Needed reports whether the run has several compilers, targets or builds of a file.
func (l Labels) Needed() bool { return l.compilers || l.targets || l.builds }

// Compiler names a unit's compiler if the run has several, and is otherwise "".
func (l Labels) Compiler(u loop.Unit) string { return when(l.compilers, CompilerName(u)) }

// Before puts in front of a text about a unit what tells that unit from the others: "gcc 12, avx2: vectorized".
func (l Labels) Before(u loop.Unit, text string) string {
	return join(": ", join(", ", l.Compiler(u), when(l.targets, cmp.Or(u.Preset, u.Target)), Printable(u.Build)), text)
}
