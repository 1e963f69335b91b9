package scratch

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"loopls/toolchain/compdb"
	"loopls/toolchain/flags"
)

// Choices are what is changed in each command of a compiler.
type Choices struct {
	C, CXX []string // The words that start another compiler in its place, if any.
	Flags  []string // They come last, and so overrule the build's.
}

// A Compile is what a build asked of a compiler for one source, with the Choices made. It is an entry of a compile database.
type Compile struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Arguments []string `json:"arguments"`
}

// The folders beside the copy.
const (
	wrappersByName = "bin"
	wrappersByPath = "compilers"
	compileLog     = "log"
)

// wrapperScript drops the flags that strip, records the command, and runs it with line tables.
// PATH loses the wrappers, since the compiler may itself be a script that starts one.
const wrapperScript = `#!/bin/sh
for word do
	shift
	case $word in -s | -Wl,-s | -Wl,-S | -Wl,--strip-all | -Wl,--strip-debug) ;; *) set -- "$@" "$word" ;; esac
done
set -- %s "$@" %s
printf '%%s\0' "$(pwd -P)" "$@" >"$(mktemp %s/XXXXXXXX)"
PATH=${PATH#%s:}
exec "$@" -g1
`

var hasCompilersName = regexp.MustCompile(`^([\w.-]+-)?(g?cc|[gc]\+\+|clang(\+\+)?)(-[\d.]+)?$`).MatchString

// isCompiler is false for a build cache's link, which goes on to the wrapper on PATH.
func isCompiler(path string) bool {
	if !hasCompilersName(filepath.Base(path)) || compdb.IsLauncher(physical(path)) {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0
}

// wrapperFor returns the script for a compiler that is named by its absolute path. It keeps the name, by which builds tell compilers apart.
func (c *Copy) wrapperFor(compiler string) string {
	script := filepath.Join(c.Temporary(wrappersByPath), filepath.Clean(compiler))
	c.wrappers[script] = compiler
	return script
}

// environment returns the variables that differ from ours, and plans a wrapper for each compiler on PATH.
func (c *Copy) environment() []string {
	var env []string
	for _, variable := range os.Environ() {
		if moved := c.relocator.text(variable); moved != variable {
			env = append(env, moved)
		}
	}
	path := c.relocator.folders(os.Getenv("PATH"))
	for _, folder := range slices.Backward(filepath.SplitList(path)) { // The first folder has the last word.
		entries, _ := os.ReadDir(folder) // PATH may list folders that do not exist.
		for _, entry := range entries {
			if compiler := filepath.Join(folder, entry.Name()); filepath.IsAbs(folder) && isCompiler(compiler) {
				c.wrappers[filepath.Join(c.Temporary(wrappersByName), entry.Name())] = compiler
			}
		}
	}
	if os.Getenv("SOURCE_DATE_EPOCH") == "" { // __TIME__ must be the same in each build.
		env = append(env, fmt.Sprint("SOURCE_DATE_EPOCH=", time.Now().Unix()))
	}
	// A cache in front of a wrapper would answer without the flags that the wrapper adds.
	return append(env, "PATH="+c.Temporary(wrappersByName)+":"+path, "CCACHE_DISABLE=1", "SCCACHE_RECACHE=1")
}

// Choose sets up the compilers for the commands that follow, and forgets the compiles so far.
func (c *Copy) Choose(choices Choices) error {
	log := c.Temporary(compileLog)
	if err := os.RemoveAll(log); err != nil {
		return err
	}
	if err := os.Mkdir(log, 0o700); err != nil {
		return err
	}
	for script, compiler := range c.wrappers {
		start := choices.C
		if compdb.ReadDriver(compiler).CXX {
			start = choices.CXX
		}
		if start == nil {
			start = []string{compiler}
		}
		text := fmt.Sprintf(wrapperScript, shellquote.Join(start...), shellquote.Join(choices.Flags...),
			shellquote.Join(log), shellquote.Join(c.Temporary(wrappersByName)))
		if err := os.MkdirAll(filepath.Dir(script), 0o700); err != nil {
			return err
		}
		// A build may depend on its compiler's date.
		if err := replaceFile(script, []byte(text), 0o700, time.Unix(1, 0)); err != nil {
			return err
		}
	}
	return nil
}

// Compiles returns those since Choose, in the order of their files. Sources that are gone, as configure's tests are, are left out.
func (c *Copy) Compiles() ([]Compile, error) {
	records, err := os.ReadDir(c.Temporary(compileLog))
	if err != nil {
		return nil, err
	}
	var compiles []Compile
	for _, record := range records {
		text, err := os.ReadFile(filepath.Join(c.Temporary(compileLog), record.Name()))
		if err != nil {
			return nil, err
		}
		if words := strings.Split(strings.TrimSuffix(string(text), "\x00"), "\x00"); len(words) > 1 {
			compiles = append(compiles, c.compilesOf(c.Path(words[0]), words[1:])...)
		}
	}
	slices.SortFunc(compiles, func(a, b Compile) int {
		return slices.Compare(append([]string{a.File}, a.Arguments...), append([]string{b.File}, b.Arguments...))
	})
	return compiles, nil
}

// compilesOf splits a command that may compile several sources.
func (c *Copy) compilesOf(dir string, words []string) (compiles []Compile) {
	if slices.ContainsFunc(words, func(word string) bool { return word == "-E" || word == "-M" || word == "-MM" }) {
		return nil
	}
	isSource := func(word string) bool { return flags.IsSource(word) && !strings.HasPrefix(word, "-") }
	for i, word := range words {
		words[i] = c.relocator.folders(word)
	}
	for _, source := range words {
		file := source
		if !filepath.IsAbs(file) {
			file = filepath.Join(dir, file)
		}
		if _, err := os.Stat(file); err != nil || !isSource(source) {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return isSource(word) && word != source })
		compiles = append(compiles, Compile{Directory: dir, File: file, Arguments: own})
	}
	return compiles
}
