package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// OldestClang is the first major version whose output loopls reads.
const OldestClang = 15

const installAdvice = "install clang and LLVM's tools (Debian, Ubuntu: `apt install clang-19 llvm-19`; Fedora: `dnf install clang llvm`; " +
	"macOS: `brew install llvm`; Windows: `winget install LLVM.LLVM`), or name one with --clang or the setting `loopls.clang`"

// ErrNoCompiler is wrapped by every error that says that no usable clang was found.
var ErrNoCompiler = errors.New("no usable clang")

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

// A finder looks for the compiler of one command.
type finder struct {
	untrusted checkout
	// draft is the command as far as it is known without a compiler. Its resolver is set.
	draft Command
}

// chosenCompiler returns the clang that the user's settings name, or else the newest one installed.
func (f finder) chosenCompiler(ctx context.Context, s Settings) (*Compiler, error) {
	switch {
	case s.Clang == "":
		return f.newestCompiler(ctx)
	case filepath.Base(s.Clang) == s.Clang:
		if path := f.untrusted.lookPath(s.Clang); path != "" {
			return f.compilerAt(ctx, path)
		}
		return nil, fmt.Errorf("%w: %s is not on PATH; %s", ErrNoCompiler, s.Clang, installAdvice)
	}
	path, err := filepath.Abs(s.Clang)
	if err != nil {
		return nil, err
	}
	// An editor's settings may come from the workspace itself.
	if newCheckout(s.Workspace).holds(path) {
		return nil, fmt.Errorf("%w: %s is inside the project, and loopls runs no program from there; move it elsewhere", ErrNoCompiler, path)
	}
	return f.compilerAt(ctx, path)
}

// newestNamed is the highest N that is tried as clang-N. Asking for each name costs less than listing /usr/bin.
const newestNamed = 32

func (f finder) newestCompiler(ctx context.Context) (*Compiler, error) {
	var best *Compiler
	failure := fmt.Errorf("%w: none was found; %s", ErrNoCompiler, installAdvice)
	consider := func(name string) {
		path := f.untrusted.lookPath(name)
		if path == "" {
			return
		}
		if found, err := f.compilerAt(ctx, path); err != nil {
			failure = err
		} else if best == nil || found.Major > best.Major {
			best = found
		}
	}
	consider("clang")
	for major := newestNamed; major >= OldestClang && (best == nil || major > best.Major); major-- {
		consider("clang-" + strconv.Itoa(major))
	}
	if best == nil {
		return nil, failure
	}
	return best, nil
}

var (
	clangVersion = regexp.MustCompile(`(?i)clang version ((\d+)\.[\d.]*\d)`)
	bannerTarget = regexp.MustCompile(`(?m)^Target: (\S+)`)
	// The Hexagon SDK had numbers of its own up to 8. Its 8.7 is built on clang 15.
	recentSDK = regexp.MustCompile(`Hexagon Clang version 8\.[7-9]`)
)

func (f finder) compilerAt(ctx context.Context, path string) (*Compiler, error) {
	binary, named := physical(path), readDriver(path).triple
	// A program with many names needs the name that it was called by.
	if strings.Contains(filepath.Base(binary), "clang") {
		path = binary
	}
	found := &Compiler{Path: path, Identity: binary + " " + stamp(binary), namedTriple: named}
	banner, err := f.banner(ctx, found)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoCompiler, err)
	}
	version, target := clangVersion.FindStringSubmatch(banner), bannerTarget.FindStringSubmatch(banner)
	if version == nil || target == nil {
		said, _, _ := strings.Cut(banner, "\n")
		return nil, fmt.Errorf("%w: %s is not clang (asked for its version, it says %.100q); %s", ErrNoCompiler, path, said, installAdvice)
	}
	found.Name, found.defaultTriple = "clang "+version[1], target[1]
	if found.Major, _ = strconv.Atoi(version[2]); recentSDK.MatchString(banner) {
		found.Major = OldestClang
	}
	if found.Major < OldestClang {
		return nil, fmt.Errorf("%w: %s is %s, and loopls needs %d or later; %s", ErrNoCompiler, path, found.Name, OldestClang, installAdvice)
	}
	found.MCA = f.findMCA(ctx, found)
	return found, nil
}

// banner returns what a compiler says of its version and its own target.
func (f finder) banner(ctx context.Context, compiler *Compiler) (string, error) {
	// The question about flags, which must follow anyway, gets the banner too, unless they change the target.
	if c := f.draft; c.Args.triple() == "" && compiler.namedTriple == "" {
		c.Compiler = compiler
		// A failure may be the flags' fault, and is reported when they are asked about again.
		if answer, err := c.askAboutFlags(ctx); err == nil && strings.Contains(answer.Stderr, " default target "+firstGroup(bannerTarget, answer.Stderr)+"\n") {
			return answer.Stderr, nil
		}
	}
	query := Process{Path: compiler.Path, Dir: filepath.Dir(compiler.Path), Args: []string{"--version"}}
	query.meanwhile = func() { spares.fill(ctx, query, 1, untilNextStep) }
	answer, err := f.draft.resolver.ask(ctx, compiler.Identity, query, nil)
	if err != nil {
		return "", err
	}
	return cmp.Or(answer.Stdout, answer.Stderr), nil
}

// findMCA finds the llvm-mca of the compiler's version: beside it, or on PATH.
func (f finder) findMCA(ctx context.Context, compiler *Compiler) string {
	const tool = "llvm-mca"
	major := strconv.Itoa(compiler.Major)
	beside := filepath.Join(filepath.Dir(compiler.Path), tool+programSuffix)
	// In a folder that several versions share, the plain name may belong to any of them.
	if !slices.Contains(systemPath(), filepath.Dir(beside)) && f.untrusted.usable(beside) {
		return beside
	}
	if path := f.untrusted.lookPath(tool + "-" + major); path != "" {
		return path
	}
	if path := f.untrusted.lookPath(tool); path != "" {
		answer, err := f.draft.resolver.ask(ctx, physical(path)+" "+stamp(path), Process{Path: path, Args: []string{"-version"}}, nil)
		if err == nil && strings.Contains(answer.Stdout, "LLVM version "+major+".") {
			return path
		}
	}
	return ""
}
