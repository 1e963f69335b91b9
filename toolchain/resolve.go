package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"loopls/loop"
)

// Settings are the user's own choices. Nothing in them comes from a checkout.
type Settings struct {
	Clang            string   // A name on PATH or a path; "" takes the build's clang, or the newest.
	Flags            []string // If not nil, they replace the database.
	CompileCommands  string   // A database, or the folder that holds it.
	AllowedCompilers []string // Compilers outside PATH that a database may name: paths, folders or patterns.
	Workspace        string   // The untrusted folder that is open, if any. Relative settings start there.
}

// A Resolver works out compile commands. It keeps databases and what compilers
// said of themselves until they change. The zero value works, concurrently too.
type Resolver struct {
	CacheDir string // Where compilers' answers are kept between runs; "" keeps them in memory only.
	// FunctionsWithLoops, if set, names those of a header, which then borrows a file that calls them.
	FunctionsWithLoops func(header string, text []byte) []string

	answers   sync.Map // Of *answer, by question.
	scans     sync.Map // Of finding, by path and kind.
	databases sync.Map // Of *cachedDatabase, by path.
}

// A recipe is how the project says that a file is compiled. None of it is trusted yet.
type recipe struct {
	driver     string   // The compiler as written, or "".
	words      []string // Its arguments, with response files expanded.
	dir, root  string
	source     string // The file that it was read from, or "".
	lender     string // The file whose command this is, if not the file's own.
	includedAs string // The name by which the lender includes the file, if it does.
	guessed    bool   // Nothing says how to compile the file.
}

// Resolve returns the command that analyzes file for target: "", a preset or a triple.
func (r *Resolver) Resolve(ctx context.Context, file, target string, s Settings) (Command, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return Command{}, err
	}
	// The driver hands the bare name to the front end, which would take it for a response file.
	if strings.HasPrefix(filepath.Base(file), "@") {
		return Command{}, fmt.Errorf("%s: clang cannot safely compile a file whose name starts with @; rename it", file)
	}
	recipe, err := r.recipeFor(ctx, file, s)
	if err != nil {
		return Command{}, err
	}
	c := Command{File: file, Dir: recipe.dir, Root: recipe.root, Preset: target, resolver: r}
	c.credit(recipe)
	if !exists(c.Dir) {
		c.Dir = c.Root
	}
	driver := readDriver(recipe.driver)
	// A wrong guess costs only one more question to the compiler.
	draft := c
	draft.Compiler = &Compiler{defaultTriple: runtime.GOARCH}
	if _, err := draft.translate(recipe, driver, "", s); err != nil {
		return Command{}, err
	}
	whyOther, err := c.pickCompiler(ctx, draft, driver, recipe.dir, s)
	if err != nil {
		return Command{}, cmp.Or(ctx.Err(), err)
	}
	dropped, err := c.translate(recipe, driver, whyOther, s)
	if err != nil {
		return Command{}, err
	}
	rejected, err := c.settle(ctx)
	if err != nil {
		return Command{}, err
	}
	if dropped = append(dropped, rejected...); len(dropped) > 0 {
		c.note(loop.FlagsDropped, "analyzed without these flags, which %s does not take or loopls does not pass on: %s", c.Compiler.Name, strings.Join(dropped, ", "))
	}
	return c, nil
}

// translate turns the recipe's words into safe arguments for the command's compiler and target, and returns those that it leaves out.
func (c *Command) translate(r recipe, d driver, whyOther string, s Settings) (dropped []string, err error) {
	d.triple = cmp.Or(d.triple, c.Compiler.namedTriple)
	c.Args, dropped = filter(slices.Concat(d.impliedFlags(), r.words), r.dir)
	c.followRoot()
	if d.gcc {
		// GCC's profiles are in a format of its own.
		dropped = append(dropped, c.drop(func(f flag) bool { return f.class == input })...)
	}
	if c.Preset != "" {
		own := cmp.Or(c.Args.triple(), c.Compiler.defaultTriple)
		if c.Args, err = retarget(c.Args, own, c.Preset, s.Flags != nil); err != nil {
			return nil, err
		}
	}
	if whyOther != "" {
		c.noteOther(d, whyOther)
	}
	dropped = append(dropped, c.setLanguage(d, extensions[filepath.Ext(r.lender)])...)
	c.preview()
	return dropped, nil
}

// credit says where the flags come from.
func (c *Command) credit(r recipe) {
	c.Origin = cmp.Or(c.relative(r.source), "your flags")
	if r.includedAs != "" {
		c.Includer, c.IncludedAs = r.lender, r.includedAs
	}
	switch {
	case r.guessed && r.source != "":
		c.note(loop.NoCompileCommand, "%s lists no file of this project, so these answers are for plain -O2; if it was made for another copy, generate it again here", c.Origin)
		c.Origin = "the default"
	case r.guessed:
		c.Origin = "the default"
		c.note(loop.NoCompileCommand, "no compile_commands.json or compile_flags.txt was found, so these answers are for plain -O2")
	case r.includedAs != "":
		c.Origin += ", for " + c.relative(r.lender) + ", which includes this file"
	case r.lender != "":
		c.note(loop.NoCompileCommand, "%s has no command for this file, so it borrows the flags of %s", c.Origin, c.relative(r.lender))
		c.Origin += ", for " + c.relative(r.lender)
	}
}

// followRoot spells the project's folders as the user does, when the user or the build reached it through a link.
func (c *Command) followRoot() {
	for i, f := range c.Args.flags {
		if f.class == preprocessor && filepath.IsAbs(f.value) {
			c.Args.flags[i].value = spelledUnder(c.Root, f.value)
		}
	}
	if c.Includer != "" {
		c.Includer, c.IncludedAs = spelledUnder(c.Root, c.Includer), spelledUnder(c.Root, c.IncludedAs)
	}
}

func (a Args) triple() string { return a.last(target).value }

// drop removes flags and returns them as text.
func (c *Command) drop(unwanted func(flag) bool) (dropped []string) {
	for _, f := range c.Args.flags {
		if unwanted(f) {
			dropped = append(dropped, f.String())
		}
	}
	c.Args = c.Args.except(unwanted)
	return dropped
}

var extensions = merge(each("c", `.c .i`), each("c++", `.cc .cpp .cxx .c++ .cp .C .CPP .ii .hh .hpp .hxx .h++ .H .ipp .tcc .tpp`))

// setLanguage settles C or C++, and drops a standard of the other, as a shared compile_flags.txt may hold.
func (c *Command) setLanguage(d driver, fallback string) (dropped []string) {
	name := extensions[filepath.Ext(c.File)]
	standards := c.Args.values("-std=")
	if d.cxx || name == "" && len(standards) > 0 && strings.Contains(standards[len(standards)-1], "++") {
		name = "c++"
	}
	name = cmp.Or(languages[c.Args.last(language).value], name, fallback, "c")
	c.CXX = name == "c++"
	c.Args = c.Args.without(language).with(flag{language, "-x", name})
	return c.drop(func(f flag) bool { return f.name == "-std=" && strings.Contains(f.value, "++") != c.CXX })
}

// preview replaces the settings under which the compiler would decide nothing about loops.
func (c *Command) preview() {
	if given := c.Args.last(level).name; given == "" || given == "-O0" {
		// First, because a later -O overrides -fno-vectorize and its like.
		c.Args = Args{[]flag{{class: level, name: "-O2"}}}.with(c.Args.without(level).flags...)
		c.note(loop.UnoptimizedBuild, "the build does not optimize (%s), so this is a preview at -O2", cmp.Or(given, "no -O flag"))
	}
	last := c.Args.except(func(f flag) bool { return f.name != "-flto" && f.name != "-flto=" && f.name != "-fno-lto" }).last(lto)
	if strings.HasPrefix(last.name, "-flto") {
		c.note(loop.LTOPreview, "the build decides on loops at link time (%s); this is a preview without LTO, so calls into other files are not inlined", last)
	}
	c.Args = c.Args.without(lto)
}

var (
	unsupported = regexp.MustCompile(`^(?:unknown argument|unsupported option|unsupported argument|the clang compiler does not support|invalid argument '\S+' only allowed|invalid value|option '\S+' cannot be specified)`)
	quoted      = regexp.MustCompile(`'([^']*)'`)
	unknownCPU  = regexp.MustCompile(`^unknown target CPU '([^']*)'`)
)

// rejects reports whether a driver's error says that it does not know f. A CPU
// that it does not know stays an error: an answer for another one would mislead.
func rejects(message string, f flag) bool {
	if f.name == "-mtune=" && firstGroup(unknownCPU, message) == f.value {
		return true
	}
	if f.name == "-mllvm" {
		return strings.HasPrefix(message, "Unknown command line argument '"+f.value+"'")
	}
	if !unsupported.MatchString(message) || f.name == "-march=" || f.name == "-mcpu=" || f.class == target {
		return false
	}
	names := allGroups(quoted, message)
	switch {
	case strings.HasPrefix(message, "unsupported argument") && len(names) == 2:
		return strings.TrimPrefix(f.name, "-") == strings.TrimPrefix(names[1], "-") && slices.Contains(strings.Split(f.value, ","), names[0])
	case strings.HasPrefix(message, "invalid value") && len(names) == 2:
		return names[1] == f.String()
	}
	return len(names) > 0 && (names[0] == f.String() || names[0] == f.name || names[0]+"=" == f.name)
}

// settle asks the compiler about the arguments, drops and returns those that it does not know, and sees to the headers.
func (c *Command) settle(ctx context.Context) (rejected []string, err error) {
	for supplied := false; ; {
		s, err := c.probe(ctx)
		if err != nil {
			return nil, err
		}
		unknown := c.drop(func(f flag) bool {
			return slices.ContainsFunc(s.errors, func(message string) bool { return rejects(message, f) })
		})
		if len(unknown) > 0 {
			rejected = append(rejected, unknown...)
			continue
		}
		if err := c.adopt(s); err != nil || supplied || !needsHeaders(c.Compiler, c.Args, s) {
			return rejected, err
		}
		c.supplyHeaders()
		supplied = true
	}
}
