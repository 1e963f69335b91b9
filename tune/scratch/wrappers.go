package scratch

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/kballard/go-shellquote"

	"loopls/toolchain/compdb"
)

// Choices are what is changed in each command of a compiler.
type Choices struct {
	C, CXX []string // The words that start another compiler in its place, if any.
	Flags  []string // They come last, and so overrule the build's.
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
