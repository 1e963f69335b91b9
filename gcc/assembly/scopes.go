package assembly

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/gcc/dump"
	"loopls/loop"
)

// A Scope is one inlined call.
type Scope struct {
	Name   string // Of the function that was inlined, with its template arguments.
	Symbol string // Its mangled name, or else Name.
	Call   loop.Position
	Parent *Scope // Nil if the call is written in the function that holds the code.
}

// debugInfo reads the entries of the debug information from their comments, so that nothing need be assembled:
//
//	.uleb128 0x4	# (DIE (0x66) DW_TAG_inlined_subroutine)
//	.long	.LLRL0	# DW_AT_ranges
//	.byte	0x6	# DW_AT_call_line
type debugInfo struct {
	paths    dump.Paths
	entries  []*entry // Each before its children.
	byOffset map[string]*entry
	open     []*entry            // Those whose parent is not yet known.
	ranges   map[string][]string // Labels in pairs, by the label of their list.
	list     string              // The last label.
}

type entry struct {
	inlined        bool
	parent         *entry
	origin         string // The offset of the entry that has its name.
	name, symbol   string
	declared, call loop.Position
	bounds         []string // The labels at the start and the end of its code.
	list           string   // Or else the label of a list of those.
	scope          *Scope
}

func newDebugInfo(paths dump.Paths) debugInfo {
	return debugInfo{paths: paths, byOffset: map[string]*entry{}, ranges: map[string][]string{}}
}

var (
	entryStart = regexp.MustCompile(`\(DIE \((\w+)\) (\w+)\)`)
	fileRemark = regexp.MustCompile(`^\((?:\d+, )?(.*)\)$`)
)

func (d *debugInfo) read(directive, rest string) {
	value, _ := cutWord(rest)
	label, _, _ := strings.Cut(value, "-")
	_, attribute, isAttribute := strings.Cut(" "+rest, " DW_AT_")
	switch {
	case strings.HasSuffix(directive, ":"):
		d.list = strings.TrimSuffix(directive, ":")
	case isAttribute && len(d.entries) > 0:
		d.entries[len(d.entries)-1].set(attribute, rest, label, d.paths)
	case strings.Contains(rest, " Range begin address"), strings.Contains(rest, " Range end address"), strings.Contains(rest, " Range length"):
		d.ranges[d.list] = append(d.ranges[d.list], label)
	case strings.Contains(rest, " end of children of DIE "):
		parent := d.byOffset[rest[strings.LastIndexByte(rest, ' ')+1:]]
		for last := len(d.open) - 1; last >= 0 && d.open[last] != parent; last-- {
			d.open[last].parent, d.open = parent, d.open[:last]
		}
	case strings.Contains(rest, "(DIE ("):
		if found := entryStart.FindStringSubmatch(rest); found != nil {
			e := &entry{inlined: found[2] == "DW_TAG_inlined_subroutine"}
			d.entries, d.open, d.byOffset[found[1]] = append(d.entries, e), append(d.open, e), e
		}
	}
}

func (e *entry) set(attribute, line, value string, paths dump.Paths) {
	name, remark := cutWord(attribute)
	number, err := strconv.ParseInt(value, 0, 0)
	if err != nil { // GCC leaves out a number that many entries share, and says it only in the comment.
		number, _ = strconv.ParseInt(strings.Trim(remark, "()"), 0, 0)
	}
	at := &e.declared
	if strings.HasPrefix(name, "call_") {
		at = &e.call
	}
	switch strings.TrimSuffix(name, ":") {
	case "name":
		e.name = quoted(line)
	case "linkage_name":
		e.symbol = quoted(line)
	case "abstract_origin", "specification":
		e.origin = value
	case "low_pc", "high_pc":
		e.bounds = append(e.bounds, value)
	case "ranges":
		e.list = value
	case "decl_file", "call_file":
		if file := fileRemark.FindStringSubmatch(remark); file != nil {
			at.File = paths.Of(file[1])
		}
	case "decl_line", "call_line":
		at.Line = int(number)
	case "decl_column", "call_column":
		at.Column = loop.ByteColumn(number)
	}
}

// quoted returns the string of a line, which is its operand or ends its comment.
func quoted(line string) string {
	first, last := strings.IndexByte(line, '"'), strings.LastIndexByte(line, '"')
	if first >= last {
		return ""
	}
	return strings.TrimSuffix(line[first+1:last], `\0`)
}

// apply gives each instruction its scope, and each function its place.
func (d *debugInfo) apply(labels map[string]place) {
	for _, e := range d.entries {
		bounds := slices.Concat(e.bounds, d.ranges[e.list])
		described := d.describe(e)
		if e.inlined {
			e.scope = &Scope{Name: described.name, Symbol: cmp.Or(described.symbol, described.name), Call: e.call}
			for p := e.parent; p != nil && e.scope.Parent == nil; p = p.parent {
				e.scope.Parent = p.scope
			}
		}
		for ; len(bounds) >= 2; bounds = bounds[2:] {
			start, end := labels[bounds[0]], labels[bounds[1]]
			switch f := start.function; {
			case f == nil:
			case !e.inlined && start.index == 0 && described.declared.Line > 0:
				f.Declared = described.declared
			case e.inlined && end.function == f && start.index <= end.index:
				for _, in := range f.Code[start.index:end.index] {
					in.Scope = e.scope
				}
			}
		}
	}
}

// describe gathers what an entry and its origins say of a function.
func (d *debugInfo) describe(e *entry) (all entry) {
	const deepest = 4 // A clone of a constructor has three origins. Damaged input could have a circle.
	for range deepest {
		if e != nil {
			all.name, all.symbol, all.declared = cmp.Or(all.name, e.name), cmp.Or(all.symbol, e.symbol), cmp.Or(all.declared, e.declared)
			e = d.byOffset[e.origin]
		}
	}
	return all
}
