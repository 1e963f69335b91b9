package advice

import (
	"bytes"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/loop"
)

// restrict qualifies the fewest parameters that part each pair of pointers. Of two that would do, it takes the one written through.
func (s *site) restrict(pairs [][2]string) (plan, bool) {
	const mostParameters = 10
	if s.function == nil || hasProvenDependence(s.loop) {
		return nil, false
	}
	allowed := s.restrictable()
	allowed = allowed[:min(len(allowed), mostParameters)]
	var cures []uint // For each pair, the parameters that part it.
	for _, pair := range pairs {
		var cure uint
		for i, parameter := range allowed {
			if s.reaches(parameter.Name, pair[0]) != s.reaches(parameter.Name, pair[1]) {
				cure |= 1 << i
			}
		}
		if cure == 0 || s.facts.related(pair[0], pair[1]) {
			return nil, false
		}
		cures = append(cures, cure)
	}
	var best uint
	for set := uint(1); set < 1<<len(allowed); set++ {
		enough := !slices.ContainsFunc(cures, func(cure uint) bool { return cure&set == 0 })
		if enough && (best == 0 || bits.OnesCount(set) < bits.OnesCount(best)) {
			best = set
		}
	}
	var p plan
	for i, parameter := range allowed {
		if best&(1<<i) != 0 && len(pairs) > 0 {
			p = append(p, s.restrictStep(parameter, pairs))
		}
	}
	return p, p != nil
}

func hasProvenDependence(l loop.Loop) bool {
	return slices.ContainsFunc(reasons(l, loop.PassVectorize), func(r loop.Reason) bool { return r.Proven })
}

// reaches reports whether a pointer of the loop is derived from a parameter.
func (s *site) reaches(parameter, pointer string) bool {
	return slices.Contains(s.facts.sources(pointer), parameter)
}

func (s *site) writesThrough(pointer string) bool {
	return slices.ContainsFunc(s.facts.stores, func(a access) bool { return a.base != a.text && s.reaches(pointer, a.base) })
}

// restrictable returns the pointer parameters that neither the function nor its callers in the file alias, those written through first.
func (s *site) restrictable() []frontend.Parameter {
	var pointers, aliased []string
	for _, p := range s.function.Parameters {
		if s.isPointer(p) {
			pointers = append(pointers, p.Name)
		}
	}
	for _, name := range pointers {
		if sources := s.facts.sources(name); len(sources) > 1 {
			aliased = union(aliased, sources...)
		}
	}
	// A function that compares two of its buffers expects them to meet. An end pointer is no buffer.
	for _, pair := range s.facts.compared {
		for _, p := range pointers {
			for _, q := range pointers {
				if p != q && s.reaches(p, pair[0]) && s.reaches(q, pair[1]) && s.accessesThrough(p) && s.accessesThrough(q) {
					aliased = union(aliased, p, q)
				}
			}
		}
	}
	aliased = union(aliased, s.aliasedByCallers()...)
	var written, read []frontend.Parameter
	for _, p := range s.function.Parameters {
		switch {
		case !s.isPointer(p) || p.Restrict || slices.Contains(aliased, p.Name):
		case s.writesThrough(p.Name):
			written = append(written, p)
		default:
			read = append(read, p)
		}
	}
	return append(written, read...)
}

// isPointer counts a reference too. It sees through a typedef, if the function uses the parameter as a pointer.
func (s *site) isPointer(p frontend.Parameter) bool {
	return p.Name != "" && (p.Pointer || s.file.Text[p.Declarator.Start] == '&' || s.accessesThrough(p.Name))
}

func (s *site) accessesThrough(pointer string) bool {
	return slices.ContainsFunc(s.facts.accesses, func(a access) bool { return a.base != a.text && s.reaches(pointer, a.base) })
}

// aliasedByCallers returns the parameters for which a call in the file passes one object twice, or a global that the loop uses.
func (s *site) aliasedByCallers() []string {
	name, parameters := s.function.Name[strings.LastIndex(s.function.Name, ":")+1:], s.function.Parameters
	var globals, aliased []string
	for _, a := range slices.Concat(s.facts.loads, s.facts.stores) {
		if a.global {
			globals = append(globals, a.base)
		}
	}
	for _, caller := range s.file.Functions {
		if !bytes.Contains(s.file.Text[caller.Body.Start:caller.Body.End], []byte(name)) {
			continue
		}
		code := tokens(s.file.Lex(caller.Body))
		for i := range code {
			if !code.startsWith(i, name, "(") {
				continue
			}
			given := map[string]string{} // The parameter, by the object.
			for k, argument := range code.arguments(i + 1) {
				object := objectOf(argument)
				if k >= len(parameters) || !s.isPointer(parameters[k]) || object == "" {
					continue
				}
				if other := given[object]; other != "" || slices.Contains(globals, object) {
					aliased = union(aliased, other, parameters[k].Name)
				}
				given[object] = parameters[k].Name
			}
		}
	}
	return aliased
}

// objectOf returns what an argument points into: `s->row` for `(char *)&s->row[4]`.
func objectOf(argument tokens) string {
	for len(argument) > 0 && !argument[0].IsName() {
		skipped := 1
		if end := argument.until(1); argument.at(0) == "(" && argument.at(end-1) == "*" {
			skipped = min(end+1, len(argument))
		}
		argument = argument[skipped:]
	}
	object, _, _ := strings.Cut(pathPattern.FindString(strings.Join(argument.words(), "")), "[")
	if object == "NULL" || object == "nullptr" {
		return ""
	}
	return object
}

func (s *site) restrictStep(p frontend.Parameter, pairs [][2]string) step {
	keyword := "restrict"
	if s.command.CXX || s.isC89() {
		keyword = "__restrict"
	}
	text := keyword + " "
	if s.file.Text[p.Qualifier] == ']' {
		text = keyword
	}
	var others []string
	own := tokens(s.file.Lex(s.function.Span))
	for _, pair := range pairs {
		for i, pointer := range pair {
			// An inlined copy can name a pointer as its caller does.
			if other := pair[1-i]; s.reaches(p.Name, pointer) && (root(other) == "this" || own.has(root(other)) || slices.Contains(s.arrays(), other)) {
				others = union(others, quote(other))
			}
		}
	}
	rest := "anything else that " + quote(s.function.Name) + " writes"
	if s.writesThrough(p.Name) {
		rest = "anything else that " + quote(s.function.Name) + " uses"
	}
	return step{
		action: "add " + quote(keyword) + " to %s", subjects: []string{p.Name}, edits: []edit{insert(p.Qualifier, text)},
		promise: fmt.Sprintf("%s must not overlap %s", quote(p.Name), enumerate(append(others, rest), "or")),
	}
}

// arrays returns the pointers and arrays that the loop reaches memory through.
func (s *site) arrays() []string {
	var bases []string
	for _, a := range slices.Concat(s.facts.stores, s.facts.loads) {
		if a.base != a.text {
			bases = union(bases, a.base)
		}
	}
	return bases
}

// conflicts pairs each pointer that the loop writes through with each other one.
func (s *site) conflicts(pointers []string) [][2]string {
	var pairs [][2]string
	for i, p := range pointers {
		for _, q := range pointers[i+1:] {
			if p != q && (len(pointers) == 2 || s.writesThrough(p) || s.writesThrough(q)) {
				pairs = append(pairs, [2]string{p, q})
			}
		}
	}
	return pairs
}

// assumeSafety serves where no parameter can say that arrays are apart. The hint covers every
// access of the loop, so each array that is written must be reached at one subscript only.
func (s *site) assumeSafety(pairs [][2]string) (plan, bool) {
	if hasProvenDependence(s.loop) || len(pairs) == 0 || s.function == nil || s.facts.calls || len(s.aliasedByCallers()) > 0 {
		return nil, false
	}
	var written []string
	for _, store := range s.facts.stores {
		if store.base == store.text && store.text != "" && !store.global {
			continue
		}
		indirect := strings.Count(store.text, "[") != 1 || !s.subscriptIsCounter(store.text) || s.assignments(store.base) > 0
		if indirect || slices.ContainsFunc(slices.Concat(s.facts.loads, s.facts.stores), func(a access) bool {
			return a.text != store.text && a.text != a.base && (a.text == "" || s.facts.related(a.base, store.base))
		}) {
			return nil, false
		}
		written = union(written, store.base)
	}
	for _, pair := range s.facts.compared {
		if intersects(written, pair[:]) {
			return nil, false
		}
	}
	st := addOptions("vectorize(assume_safety)")
	st.promise = enumerate(quoted(written), "and") + " must not overlap anything else that the loop uses"
	return plan{st}, written != nil
}

// subscriptIsCounter reports whether an access is at a variable that only the loop's header advances, and by a constant.
func (s *site) subscriptIsCounter(text string) bool {
	_, subscript, _ := strings.Cut(strings.TrimSuffix(text, "]"), "[")
	if s.written == nil || !isName(subscript) || s.assignments(subscript) != 1 {
		return false
	}
	name := regexp.QuoteMeta(subscript)
	advances := regexp.MustCompile(`(^|,)((\+\+|--)` + name + `|` + name + `(\+\+|--|[+-]=[1-9]\d*))(,|$)`)
	return advances.MatchString(strings.Join(s.file.Tokens(s.written.Step), ""))
}

// assignments counts the places where the loop sets an object once it has started.
func (s *site) assignments(path string) int {
	count := 0
	for _, store := range s.facts.stores {
		if store.text == path && !s.written.Init.Contains(s.file.Offset(store.at)) {
			count++
		}
	}
	return count
}
