package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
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

// A checkout is the folders whose contents are not trusted, with links followed.
type checkout []string

// newCheckout takes the folders, and the repositories that they lie in.
func newCheckout(folders ...string) (c checkout) {
	for _, folder := range folders {
		if folder == "" {
			continue
		}
		folder = physical(folder)
		for outer := range upward(folder) {
			if (outer == folder || isRepository(outer)) && !isWide(outer) {
				c = append(c, outer)
			}
		}
	}
	return c
}

// isWide reports whether a folder holds more than one project: a file saved
// in the home folder does not make ~/bin part of a checkout.
func isWide(folder string) bool {
	home, _ := os.UserHomeDir()
	shared := append(systemPath(), home, physical(home), os.TempDir(), physical(os.TempDir()))
	return slices.ContainsFunc(shared, func(path string) bool { return within(path, folder) })
}

func isRepository(folder string) bool { return exists(folder, ".git") || exists(folder, ".hg") }

// holds reports whether path, or what it links to, is in the checkout.
func (c checkout) holds(path string) bool {
	return withinAny(physical(filepath.Dir(path)), c) || withinAny(physical(path), c)
}

// searchPath is PATH without its relative entries, then the usual places of an LLVM.
func searchPath() []string {
	folders := append(filepath.SplitList(os.Getenv("PATH")), installFolders()...)
	return slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) })
}

// usable reports whether path is a program outside the checkout, and not a build cache posing as one.
func (c checkout) usable(path string) bool {
	if _, err := exec.LookPath(path); err != nil {
		return false
	}
	return !c.holds(path) && !wrappers[programName(physical(path))]
}

// lookPath finds a program by name, or returns "".
func (c checkout) lookPath(name string) string {
	for _, folder := range searchPath() {
		if path := filepath.Join(folder, strings.TrimSuffix(name, programSuffix)+programSuffix); c.usable(path) {
			return path
		}
	}
	return ""
}

var wrappers = map[string]bool{"ccache": true, "sccache": true, "distcc": true, "icecc": true, "icerun": true, "buildcache": true, "env": true}

func programName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }

// chosenCompiler returns the clang that the user's settings name, or else the newest one installed.
func (r *Resolver) chosenCompiler(ctx context.Context, s Settings, c checkout) (*Compiler, error) {
	switch {
	case s.Clang == "":
		return r.newestCompiler(ctx, c)
	case filepath.Base(s.Clang) == s.Clang:
		if path := c.lookPath(s.Clang); path != "" {
			return r.compilerAt(ctx, path, c)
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
	return r.compilerAt(ctx, path, c)
}

// newestNamed is the highest N that is tried as clang-N. Asking for each name costs less than listing /usr/bin.
const newestNamed = 32

func (r *Resolver) newestCompiler(ctx context.Context, c checkout) (*Compiler, error) {
	var best *Compiler
	failure := fmt.Errorf("%w: none was found; %s", ErrNoCompiler, installAdvice)
	consider := func(name string) {
		path := c.lookPath(name)
		if path == "" {
			return
		}
		if found, err := r.compilerAt(ctx, path, c); err != nil {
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
	clangVersion  = regexp.MustCompile(`(?i)clang version ((\d+)\.[\d.]*\d)`)
	defaultTarget = regexp.MustCompile(`(?m)^Target: (\S+)`)
	// The Hexagon SDK had numbers of its own up to 8. Its 8.7 is built on clang 15.
	recentSDK = regexp.MustCompile(`Hexagon Clang version 8\.[7-9]`)
)

func (r *Resolver) compilerAt(ctx context.Context, path string, c checkout) (*Compiler, error) {
	binary, named := physical(path), readDriver(path).triple
	// A program with many names needs the name that it was called by.
	if strings.Contains(filepath.Base(binary), "clang") {
		path = binary
	}
	identity := binary + " " + stamp(binary)
	answer, err := r.ask(ctx, identity, Process{Path: path, Args: versionQuery}, nil)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoCompiler, err)
	}
	version, target := clangVersion.FindStringSubmatch(answer.Stdout), defaultTarget.FindStringSubmatch(answer.Stdout)
	if version == nil || target == nil {
		said, _, _ := strings.Cut(cmp.Or(answer.Stdout, answer.Stderr), "\n")
		return nil, fmt.Errorf("%w: %s is not clang (asked for its version, it says %.100q); %s", ErrNoCompiler, path, said, installAdvice)
	}
	found := &Compiler{Path: path, Name: "clang " + version[1], Identity: identity, defaultTriple: target[1], namedTriple: named}
	if found.Major, _ = strconv.Atoi(version[2]); recentSDK.MatchString(answer.Stdout) {
		found.Major = OldestClang
	}
	if found.Major < OldestClang {
		return nil, fmt.Errorf("%w: %s is %s, and loopls needs %d or later; %s", ErrNoCompiler, path, found.Name, OldestClang, installAdvice)
	}
	found.MCA = r.findMCA(ctx, found, c)
	return found, nil
}

// findMCA finds the llvm-mca of the compiler's version: beside it, or on PATH.
func (r *Resolver) findMCA(ctx context.Context, compiler *Compiler, c checkout) string {
	const tool = "llvm-mca"
	major := strconv.Itoa(compiler.Major)
	beside := filepath.Join(filepath.Dir(compiler.Path), tool+programSuffix)
	// In a folder that several versions share, the plain name may belong to any of them.
	if !slices.Contains(systemPath(), filepath.Dir(beside)) && c.usable(beside) {
		return beside
	}
	if path := c.lookPath(tool + "-" + major); path != "" {
		return path
	}
	if path := c.lookPath(tool); path != "" {
		answer, err := r.ask(ctx, physical(path)+" "+stamp(path), Process{Path: path, Args: []string{"-version"}}, nil)
		if err == nil && strings.Contains(answer.Stdout, "LLVM version "+major+".") {
			return path
		}
	}
	return ""
}
