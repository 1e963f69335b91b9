package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"loopls/toolchain/clang"
	"loopls/toolchain/compdb"
	"loopls/toolchain/flags"
	"loopls/toolchain/gcc"
	"loopls/toolchain/internal/paths"
)

// A Compiler is an installed clang or GCC.
type Compiler struct {
	Family   flags.Family
	Path     string
	Name     string // "clang 22.1.8", "gcc 12.2.0".
	Major    int
	MCA      string // The llvm-mca of the same version (for a GCC, that of its source reader), or "".
	Identity string // Changes when the binary does.

	defaultTriple string
	namedTriple   string // The target in the name that it was found under, as in hexagon-clang.
}

// familyOf asks the build's compiler what it is, since cc can be clang, and on macOS gcc is.
func (s compilerSearch) familyOf(ctx context.Context, path string) flags.Family {
	if !clang.IsDriver(path) {
		text, err := s.banner(ctx, newCompiler(path, flags.GCC))
		if _, isClang := clang.ReadBanner(text); err != nil || !isClang {
			return flags.GCC
		}
	}
	return flags.Clang
}

func newCompiler(path string, family flags.Family) *Compiler {
	c := &Compiler{Family: family, Path: path, Identity: identity(path), namedTriple: compdb.ReadDriver(path).Triple}
	// Links are followed, unless they lead to a program with many names, which needs the one that it was called by.
	if binary := paths.Physical(path); namesClang(binary) || gcc.IsDriver(binary) {
		c.Path = binary
	}
	return c
}

// nameForCXX has clang run as clang++, since the name decides which configuration files it reads.
// Only a link in the binary's own folder will do: the driver may look for them beside the link.
func (c *Compiler) nameForCXX(calledAs string) {
	for _, name := range []string{"clang++" + paths.ProgramSuffix, filepath.Base(calledAs)} {
		if link := filepath.Join(filepath.Dir(c.Path), name); strings.Contains(name, "++") && paths.Physical(link) == c.Path {
			c.Path, c.Identity = link, c.Identity+" "+name
			return
		}
	}
}

// compilerAt asks the program at path for its version, which must be one of the family's.
func (s compilerSearch) compilerAt(ctx context.Context, path string, name flags.Family) (*Compiler, error) {
	c, family := newCompiler(path, name), families[name]
	if name == flags.Clang && (s.cxx || compdb.ReadDriver(path).CXX) {
		c.nameForCXX(path)
	}
	text, err := s.banner(ctx, c)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoCompiler, err)
	}
	banner, ok := family.readBanner(text)
	if !ok {
		said, _, _ := strings.Cut(text, "\n")
		return nil, fmt.Errorf("%w: %s is not %s (asked for its version, it says %.100q); %s", ErrNoCompiler, c.Path, name, said, family.installAdvice)
	}
	c.Name, c.Major, c.defaultTriple = string(name)+" "+banner.Version, banner.Major, banner.Triple
	if c.Major < family.oldest {
		return nil, fmt.Errorf("%w: %s is %s, and loopls needs %d or later; %s", ErrNoCompiler, c.Path, c.Name, family.oldest, family.installAdvice)
	}
	if name == flags.Clang {
		c.MCA = s.findMCA(ctx, c)
	}
	return c, nil
}

// compilesFor reports whether the compiler has the target of a preset or triple. Any clang has them all, and "" is its own.
func (c *Compiler) compilesFor(name string) bool {
	if c.Family == flags.Clang || name == "" {
		return true
	}
	if preset, ok := PresetNamed(name); ok {
		return preset.keepsTriple(c.defaultTriple)
	}
	return sameSystem(name, c.defaultTriple)
}

func (c *Compiler) dialect() flags.Dialect {
	return flags.Dialect{Family: c.Family, Major: c.Major, DefaultTriple: c.defaultTriple}
}

func identity(program string) string { return paths.Physical(program) + " " + paths.Stamp(program) }

// banner returns what a compiler says of its version and its own target.
//
// Each question costs a start of clang, which is a third of a small file's analysis. So those about the flags,
// which follow anyway, are asked here and not later. If they fail, that is reported when they are asked again.
func (s compilerSearch) banner(ctx context.Context, c *Compiler) (string, error) {
	switch {
	case c.Family != flags.Clang: // GCC's driver answers in a millisecond.
	case c.namedTriple != "": // The likely arguments lack this target.
	case s.likely.Triple() == "":
		// The answer starts with the banner, which will do unless a flag such as -m32 has changed the target.
		if answer, err := s.resolver.askSetup(ctx, c, s.likely); err == nil && clang.KeptDefaultTarget(answer.Stderr) {
			return answer.Stderr, nil
		}
	default:
		var asking sync.WaitGroup
		defer asking.Wait()
		asking.Go(func() { _, _ = s.resolver.askSetup(ctx, c, s.likely) })
		if likelyNeedsHeaders(s.likely) {
			asking.Go(func() { _, _ = s.resolver.askSetup(ctx, c, s.likely.With(noLibraryHeaders)) })
		}
	}
	family := families[c.Family]
	answer, err := s.resolver.ask(ctx, question{program: c.Path, identity: c.Identity, args: []string{family.versionFlag}, readConfig: family.readConfig})
	if err != nil {
		return "", err
	}
	return cmp.Or(answer.Stdout, answer.Stderr), nil
}

// findMCA finds the llvm-mca of the compiler's version: beside it, or on PATH.
func (s compilerSearch) findMCA(ctx context.Context, c *Compiler) string {
	const tool = "llvm-mca"
	major := strconv.Itoa(c.Major)
	beside := filepath.Join(filepath.Dir(c.Path), tool+paths.ProgramSuffix)
	// In a folder that several versions share, the plain name may belong to any of them.
	if !slices.Contains(paths.SystemPath(), filepath.Dir(beside)) && s.untrusted.usable(beside) {
		return beside
	}
	if path := s.untrusted.lookPath(tool + "-" + major); path != "" {
		return path
	}
	if path := s.untrusted.lookPath(tool); path != "" {
		answer, err := s.resolver.ask(ctx, question{program: path, identity: identity(path), args: []string{"-version"}})
		if err == nil && strings.Contains(answer.Stdout, "LLVM version "+major+".") {
			return path
		}
	}
	return ""
}
