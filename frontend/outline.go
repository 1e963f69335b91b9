package frontend

// An Outline is the top level of a file, and which of its definitions mention
// which. It comes from the lexer alone, in a tenth of the time of Parse.
type Outline struct {
	Lines
	Definitions []Definition

	cxx     bool
	scanned *scanner
	named   map[string][]int
}

// A Definition is a function, a static variable, or a C++ class at the top level or in a namespace.
type Definition struct {
	Span
	Kind     DefinitionKind
	Name     string // Without any qualifier.
	NameSpan Span
	Body     Span // A function's braces, or a variable's initializer.
	Static   bool
	Inline   bool
	Eager    bool  // A function that is neither inline nor a template, so its body is a cost of its own.
	Size     int   // The tokens of its body, with those of the file's macros that it uses.
	Loops    bool  // It has a loop keyword, or uses a macro of the file that has one.
	Uses     []int // The definitions that it mentions, directly or through the file's macros, once for each mention.

	entangled             bool // Its body holds an #include or half of an #if, so its text must stay.
	isFunction, qualified bool
}

// DefinitionKind says what a slice can do with a definition.
type DefinitionKind int

// The kinds of definition.
const (
	Removable      DefinitionKind = iota // A function whose callers compile without its body.
	Fixed                                // A C++ class or initializer, or a function such as a template, which stays in every slice.
	StaticVariable                       // It stays too.
)

// NewOutline reads text, which it keeps and does not change.
func NewOutline(path string, text []byte, cxx bool) *Outline {
	s := scan(text)
	o := &Outline{Lines: NewLines(path, text), cxx: cxx, scanned: s, named: map[string][]int{}}
	o.Definitions = readTopLevel(s, cxx)
	for i, d := range o.Definitions {
		o.named[d.Name] = append(o.named[d.Name], i)
	}
	expansions := map[string]*Definition{}
	for i := range o.Definitions {
		o.readUses(&o.Definitions[i], s.code, o.Definitions[i].Body, expansions)
	}
	return o
}

// Named returns the definitions with a name: several for overloads, or for the branches of an #if.
func (o *Outline) Named(name string) []int { return o.named[name] }

// DefinitionAt returns the index of the definition that holds offset, or -1.
func (o *Outline) DefinitionAt(offset int) int {
	i := lastAtOrBefore(o.Definitions, offset, func(d Definition) int { return d.Start })
	if i < 0 || !o.Definitions[i].Contains(offset) {
		return -1
	}
	return i
}

// Parse returns the file with only the functions and loops that a slice of kept has.
func (o *Outline) Parse(kept map[int]bool) *File {
	var definitions []Definition
	for i, d := range o.Definitions {
		if kept[i] || d.Kind == Fixed {
			definitions = append(definitions, d)
		}
	}
	return newFile(o.Lines, o.scanned, definitions, o.cxx)
}

// readUses adds what a piece of text mentions to d. Each macro is read once, into expansions.
func (o *Outline) readUses(d *Definition, text []byte, part Span, expansions map[string]*Definition) {
	const largest = 1 << 20 // Macros that double one another stop here.
	l := lexer{text: text[:part.End], at: part.Start, midLine: true}
	for t := l.next(); t.kind != endOfText && d.Size < largest; t = l.next() {
		if d.Size++; t.kind != word {
			continue
		}
		name := text[t.Start:t.End]
		d.Uses = append(d.Uses, o.named[string(name)]...)
		d.Loops = d.Loops || string(name) == "for" || string(name) == "while" || string(name) == "goto"
		bodies := o.scanned.definitions[string(name)]
		if bodies == nil {
			continue
		}
		macro := expansions[string(name)]
		if macro == nil {
			macro = &Definition{}
			expansions[string(name)] = &Definition{} // A macro does not expand inside itself.
			for _, body := range bodies {
				o.readUses(macro, o.Text, body, expansions)
			}
			expansions[string(name)] = macro
		}
		d.Size, d.Loops, d.Uses = d.Size+macro.Size, d.Loops || macro.Loops, append(d.Uses, macro.Uses...)
	}
}
