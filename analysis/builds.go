package analysis

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"loopls/analysis/backend"
	"loopls/frontend"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/toolchain"
)

// EachBuild returns a request for each way in which the project compiles the file. There is always one.
func (a *Analyzer) EachBuild(ctx context.Context, r Request) []Request {
	return lists.Map(a.Resolver.Builds(ctx, r.File, r.Target, r.Settings), func(b toolchain.Build) Request {
		r.Build = b
		return r
	})
}

// IsNeeded reports whether a build can add to the units of those before it. A spare includer cannot once each loop has code.
func IsNeeded(b toolchain.Build, earlier []loop.Unit) bool {
	if !b.Spare {
		return true
	}
	hasCode := map[loop.Position]bool{}
	for _, u := range earlier {
		for _, l := range u.Loops {
			hasCode[l.Position] = hasCode[l.Position] || l.IsCompiled()
		}
	}
	return len(hasCode) == 0 || slices.Contains(slices.Collect(maps.Values(hasCode)), false)
}

// JoinIncluders makes one unit of those that a header has through each of its includers, whose names are given.
// Each loop comes from the first that compiles it.
func JoinIncluders(units []loop.Unit, includers []string) loop.Unit {
	first := max(0, slices.IndexFunc(units, func(u loop.Unit) bool { return len(u.Errors) == 0 }))
	joined := units[first]
	joined.Loops, joined.Notes = nil, slices.Clone(joined.Notes)
	var used, broken []string
	for i, u := range units {
		if len(u.Errors) > 0 {
			broken = append(broken, u.RelativePath(includers[i]))
			continue
		}
		earlier := joined.Loops
		compiledIn := func(loops []loop.Loop, l loop.Loop) bool {
			return slices.ContainsFunc(loops, func(other loop.Loop) bool { return other.Position == l.Position && other.IsCompiled() })
		}
		added := lists.Filter(u.Loops, func(l loop.Loop) bool {
			isListed := slices.ContainsFunc(earlier, func(other loop.Loop) bool { return other.Position == l.Position })
			return !isListed || l.IsCompiled() && !compiledIn(earlier, l)
		})
		if len(added) > 0 {
			joined.Loops = append(lists.Filter(earlier, func(l loop.Loop) bool { return !compiledIn(added, l) }), added...)
			joined.Notes = lists.Distinct(append(joined.Notes, u.Notes...))
			used = append(used, u.RelativePath(includers[i]))
		}
	}
	slices.SortStableFunc(joined.Loops, func(a, b loop.Loop) int { return a.Compare(b.Position) })
	if used != nil {
		message := joined.RelativePath(joined.File) + " is compiled through " + strings.Join(used, ", ")
		if broken != nil {
			message += "; these include it too, but do not compile: " + strings.Join(broken, ", ")
		}
		joined.Notes = append(joined.Notes, loop.Note{Code: loop.Includers, Message: message})
	}
	return joined
}

var (
	word             = regexp.MustCompile(`\w+`)
	operatorName     = regexp.MustCompile(`\boperator\b.*`)
	structWithMethod = regexp.MustCompile(`\bstruct\b[^;(){}]*\{[^}]*\)[\s\w]*\{`)
	macroDefinition  = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)((?:.*\\\r?\n)*.*)`)
)

// functionsWithLoops names a header's functions that have a loop, and the functions and macros that lead to one of those.
// It reads the header before its language is known, since that comes from its includer.
func functionsWithLoops(header string, text []byte) (names []string) {
	cxx := slices.ContainsFunc([]string{"template", "class ", "operator", "namespace "}, func(keyword string) bool {
		return bytes.Contains(text, []byte(keyword))
	})
	file := frontend.Parse(header, text, cxx || structWithMethod.Match(text))
	nameOf := func(f frontend.Function) string {
		return strings.Clone(cmp.Or(operatorName.FindString(f.Name), backend.ShortName(f.Name)))
	}
	for _, l := range file.Loops {
		if l.Function >= 0 {
			names = append(names, nameOf(file.Functions[l.Function]))
		}
	}
	users := map[string][]string{}
	for _, f := range file.Functions {
		for _, used := range lists.Distinct(word.FindAllString(file.Code(f.Body), -1)) {
			users[used] = append(users[used], nameOf(f))
		}
	}
	for _, macro := range macroDefinition.FindAllSubmatch(text, -1) {
		for _, used := range lists.Distinct(word.FindAllString(string(macro[2]), -1)) {
			users[used] = append(users[used], string(macro[1]))
		}
	}
	for i := 0; i < len(names); i++ {
		name := names[i]
		names = append(names, users[name]...)
		delete(users, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
