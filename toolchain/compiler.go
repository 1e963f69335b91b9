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
	"loopls/toolchain/internal/paths"
)

// A Compiler is an installed clang.
type Compiler struct {
	Path     string
	Name     string // "clang 22.1.8".
	Major    int
	MCA      string // The llvm-mca of the same version, or "".
	Identity string // Changes when the binary does.

	defaultTriple string
	namedTriple   string // The target in the name that it was found under, as in hexagon-clang.
}

// compilerAt asks the program at path what it is.
func (s compilerSearch) compilerAt(ctx context.Context, path string) (*Compiler, error) {
	c := &Compiler{Path: path, Identity: identity(path), namedTriple: compdb.ReadDriver(path).Triple}
	// Links are followed, unless they lead to a program with many names, which needs the one that it was called by.
	if binary := paths.Physical(path); namesClang(binary) {
		c.Path = binary
	}
	text, err := s.banner(ctx, c)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoCompiler, err)
	}
	banner, ok := clang.ReadBanner(text)
	if !ok {
		said, _, _ := strings.Cut(text, "\n")
		return nil, fmt.Errorf("%w: %s is not clang (asked for its version, it says %.100q); %s", ErrNoCompiler, c.Path, said, installAdvice)
	}
	c.Name, c.Major, c.defaultTriple = "clang "+banner.Version, banner.Major, banner.Triple
	if c.Major < clang.Oldest {
		return nil, fmt.Errorf("%w: %s is %s, and loopls needs %d or later; %s", ErrNoCompiler, c.Path, c.Name, clang.Oldest, installAdvice)
	}
	c.MCA = s.findMCA(ctx, c)
	return c, nil
}

func identity(program string) string { return paths.Physical(program) + " " + paths.Stamp(program) }

// banner returns what a compiler says of its version and its own target.
//
// Each question costs a start of clang, which is a third of a small file's analysis. So those about the flags,
// which follow anyway, are asked here and not later. If they fail, that is reported when they are asked again.
func (s compilerSearch) banner(ctx context.Context, c *Compiler) (string, error) {
	switch {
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
	answer, err := s.resolver.ask(ctx, question{program: c.Path, identity: c.Identity, args: []string{"--version"}})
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
