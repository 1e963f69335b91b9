package program

import (
	"cmp"
	"debug/dwarf"
	"debug/elf"
	"encoding/binary"
	"path"
	"slices"
	"strings"
	"sync"
)

// A Place is a position in a source. Column is 0 if the compiler gave none.
type Place struct {
	Source       *Source
	Line, Column int
}

// A Source is what one compile recorded of a file that it read.
type Source struct {
	Path      string        // On the machine that built it. It is relative if the build mapped its prefix away.
	Compiler  string        // "gcc", "clang", or "" for any other.
	MD5       []byte        // Of its text. Only clang's DWARF 5 gives it.
	Functions []Declaration // Those of the file that have code.
	Main      *Source       // The file that the compiler was given.
}

// A Declaration says on which line a function's name stood.
type Declaration struct {
	Name string
	Line int
}

// Places returns the source of an instruction, and then each call through which it was inlined, innermost first.
// It returns nil where the file has no line table.
func (f *File) Places(address uint64) []Place {
	places, known := f.places[address]
	if known {
		return places
	}
	units := f.debug().units
	if i, found := slices.BinarySearchFunc(units, address, unitRange.locate); found {
		places = units[i].unit().places(address, f.blockAt(address))
	}
	f.places[address] = places
	return places
}

// debugInfo is a file's DWARF.
type debugInfo struct {
	data      *dwarf.Data
	debugLine []byte
	units     []unitRange // By address.
}

// A unitRange is some code of one compile.
type unitRange struct {
	addresses
	unit func() *unit
}

// A unit is the debug information of one compile.
type unit struct {
	sources []*Source     // By their number in the line table. Some may be nil.
	rows    []row         // By address.
	calls   []inlinedCall // Each comes before those that were inlined into it.
}

type row struct {
	addresses
	Place
}

type inlinedCall struct {
	addresses
	site Place
}

func readDebugInfo(f *elf.File) *debugInfo {
	data, err := f.DWARF()
	if err != nil {
		return &debugInfo{}
	}
	info := &debugInfo{data: data, debugLine: sectionData(f, ".debug_line")}
	for entries := data.Reader(); ; entries.SkipChildren() {
		root, err := entries.Next()
		if root == nil || err != nil {
			break
		}
		read := sync.OnceValue(func() *unit { return info.readUnit(root, f.ByteOrder) })
		for _, r := range info.ranges(root) {
			info.units = append(info.units, unitRange{r, read})
		}
	}
	slices.SortFunc(info.units, func(a, b unitRange) int { return cmp.Compare(a.start, b.start) })
	return info
}

// isDiscarded knows the start of a function that the linker left out. Its debug information stays, and would overlap real code.
func isDiscarded(start uint64) bool { return start <= 1 }

func (info *debugInfo) ranges(entry *dwarf.Entry) (ranges []addresses) {
	pairs, _ := info.data.Ranges(entry) // An entry that cannot be read has no code.
	for _, pair := range pairs {
		if !isDiscarded(pair[0]) && pair[0] < pair[1] {
			ranges = append(ranges, addresses{pair[0], pair[1]})
		}
	}
	return ranges
}

func (info *debugInfo) readUnit(root *dwarf.Entry, order binary.ByteOrder) *unit {
	lines, err := info.data.LineReader(root)
	if lines == nil || err != nil {
		return &unit{}
	}
	folder, _ := root.Val(dwarf.AttrCompDir).(string)
	sums := checksums(info.debugLine[min(number(root, dwarf.AttrStmtList), len(info.debugLine)):], order)
	u, sourceOf := &unit{}, map[*dwarf.LineFile]*Source{}
	for i, file := range lines.Files() {
		if file != nil {
			sourceOf[file] = &Source{Path: resolve(folder, file.Name), Compiler: compilerOf(root), MD5: sums[i]}
		}
		u.sources = append(u.sources, sourceOf[file])
	}
	name, _ := root.Val(dwarf.AttrName).(string)
	main := &Source{Path: resolve(folder, name), Compiler: compilerOf(root)}
	for _, source := range u.sources {
		if source != nil && source.Path == main.Path {
			main = source // It may have a checksum and functions.
		}
	}
	for _, source := range sourceOf {
		source.Main = main
	}
	u.rows = readRows(lines, sourceOf)
	info.readFunctions(root, u)
	return u
}

// compilerOf reads a producer such as "GNU C17 12.2.0 -O2" or "Debian clang version 15.0.6".
func compilerOf(root *dwarf.Entry) string {
	switch producer, _ := root.Val(dwarf.AttrProducer).(string); {
	case strings.HasPrefix(producer, "GNU "):
		return "gcc"
	case strings.Contains(producer, "clang version"):
		return "clang"
	}
	return ""
}

func resolve(folder, name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(folder, name)
}

func number(entry *dwarf.Entry, attribute dwarf.Attr) int {
	n, _ := entry.Val(attribute).(int64)
	return max(int(n), 0)
}

func readRows(lines *dwarf.LineReader, sourceOf map[*dwarf.LineFile]*Source) (rows []row) {
	last, discarded := dwarf.LineEntry{EndSequence: true}, false
	for next := last; lines.Next(&next) == nil; last = next {
		if last.EndSequence {
			discarded = isDiscarded(next.Address)
		} else if !discarded && last.Address < next.Address && sourceOf[last.File] != nil {
			rows = append(rows, row{addresses{last.Address, next.Address}, Place{sourceOf[last.File], last.Line, last.Column}})
		}
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(a.start, b.start) })
	return rows
}

// readFunctions notes the unit's inlined calls, and where its functions were declared.
func (info *debugInfo) readFunctions(root *dwarf.Entry, u *unit) {
	source := func(entry *dwarf.Entry, attribute dwarf.Attr) *Source {
		if i := number(entry, attribute); entry.Val(attribute) != nil && i < len(u.sources) {
			return u.sources[i]
		}
		return nil
	}
	entries := info.data.Reader()
	entries.Seek(root.Offset)
	for depth := 0; ; {
		entry, err := entries.Next()
		if entry == nil || err != nil {
			return
		}
		switch entry.Tag {
		case 0: // The end of an entry's children.
			depth--
		case dwarf.TagInlinedSubroutine:
			if site := (Place{source(entry, dwarf.AttrCallFile), number(entry, dwarf.AttrCallLine), number(entry, dwarf.AttrCallColumn)}); site.Source != nil {
				for _, r := range info.ranges(entry) {
					u.calls = append(u.calls, inlinedCall{r, site})
				}
			}
		case dwarf.TagSubprogram:
			name, _ := entry.Val(dwarf.AttrName).(string)
			if file := source(entry, dwarf.AttrDeclFile); file != nil && name != "" && entry.Val(dwarf.AttrDeclaration) == nil {
				file.Functions = append(file.Functions, Declaration{name, number(entry, dwarf.AttrDeclLine)})
			}
		default:
		}
		if entry.Children {
			depth++
		}
		if depth <= 0 {
			return
		}
	}
}

func (u *unit) rowAt(address uint64) (int, bool) {
	return slices.BinarySearchFunc(u.rows, address, row.locate)
}

// firstPlaced returns the first address of a loop's first block that has a place of its own. GCC gives
// an instruction that it made the place of the one before, which for the start of a loop is a line outside it.
func (u *unit) firstPlaced(block Block) uint64 {
	before, found := u.rowAt(block.start - 1)
	if !found {
		return block.start
	}
	for _, r := range u.rows[before:] {
		if r.Place != u.rows[before].Place && r.start < block.end {
			return r.start
		}
		if r.end >= block.end {
			break
		}
	}
	return block.start
}

func (u *unit) places(address uint64, block Block) []Place {
	if block.startsLoop {
		address = max(address, u.firstPlaced(block))
	}
	i, found := u.rowAt(address)
	if !found {
		return nil
	}
	// clang gives line 0 to an instruction that it made or merged. That mostly prepares the next one, whose place it takes.
	for u.rows[i].Line == 0 && i+1 < len(u.rows) && u.rows[i+1].start == u.rows[i].end {
		i++
		address = u.rows[i].start
	}
	places := []Place{u.rows[i].Place}
	for _, call := range slices.Backward(u.calls) {
		if call.locate(address) == 0 {
			places = append(places, call.site)
		}
	}
	return places
}
