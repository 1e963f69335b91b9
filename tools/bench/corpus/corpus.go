// Package corpus supplies real C and C++ code, taken from Debian's packages when it is asked for.
package corpus

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A File is a source file that compiles by itself, given its flags.
type File struct {
	Name  string // Such as "stb_image" or "zlib/deflate".
	Path  string
	Flags []string // Macros and include folders; no level and no target.
}

// A recipe joins files of a package into one, since the loops of system headers are not reported.
type recipe struct {
	name   string
	source string // The source package; "" for files that are installed.
	files  []string
	prefix string
	flags  []string // A relative folder after -I is inside the package.
}

func stb(name string) recipe {
	prefix := "#define STB_" + strings.ToUpper(name) + "_IMPLEMENTATION\n"
	return recipe{name: "stb_" + name + ".c", files: []string{"/usr/include/stb/stb_" + name + ".h"}, prefix: prefix}
}

func each(source, folder string, flags []string, names ...string) []recipe {
	var recipes []recipe
	for _, name := range names {
		file := filepath.Join(folder, name+".c")
		recipes = append(recipes, recipe{name: source + "/" + name + ".c", source: source, files: []string{file}, flags: flags})
	}
	return recipes
}

var libraries = slices.Concat(
	[]recipe{stb("image"), stb("vorbis"), stb("truetype")},
	each("libgsm", "src", []string{"-Iinc", "-DSASR", "-DNeedFunctionPrototypes=1"}, "long_term", "short_term", "lpc", "rpe", "preprocess"),
	each("zlib", ".", []string{"-I."}, "adler32", "deflate", "inflate", "inftrees", "trees"),
)

var recipes = slices.Concat(
	libraries, codeBases["openmp"], codeBases["c++"], codeBases["macros"],
	[]recipe{
		{name: "lodepng.c", source: "zopfli", files: []string{"src/zopflipng/lodepng/lodepng.cpp"}, flags: zopfliPNG},
		{name: "lz4.c", source: "lz4", files: []string{"lib/lz4.c"}, flags: []string{"-Ilib"}},
		{
			name: "lua.c", source: "lua5.4", flags: []string{"-Isrc"},
			// Debian's patched luaconf.h needs a header that only its build makes, so the original goes first.
			files:  []string{"src/lprefix.h", ".pc/*-paths.patch/src/luaconf.h", "src/l[a-t]*.c", "src/lundump.c", "src/lutf8lib.c", "src/l[v-z]*.c"},
			prefix: "#define LUA_CORE\n#define LUA_LIB\n#define ltable_c\n#define lvm_c\n",
		},
	},
)

// Libraries returns the files of stb, libgsm and zlib.
func Libraries() ([]File, error) { return makeAll(libraries) }

func makeAll(recipes []recipe) (files []File, err error) {
	for _, r := range recipes {
		file, err := r.make()
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// Named returns a file of one of the CodeBases, or one of those that are kept
// aside while tuning: lodepng, lz4 and lua (all of it in one file).
func Named(name string) (File, error) {
	i := slices.IndexFunc(recipes, func(r recipe) bool { return r.title() == name })
	if i < 0 {
		return File{}, fmt.Errorf("the corpus has no file %q", name)
	}
	return recipes[i].make()
}

// Source unpacks a Debian source package, once, and returns its folder.
func Source(name string) (string, error) {
	root, err := output("go", "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return "", err
	}
	return output(filepath.Join(root, "tools", "scripts", "debian-source.sh"), name)
}

func output(program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return strings.TrimSpace(string(out)), nil
}

func (r recipe) title() string { return strings.TrimSuffix(r.name, filepath.Ext(r.name)) }

func (r recipe) make() (File, error) {
	cache, err := os.UserCacheDir()
	var folder string
	if err == nil && r.source != "" {
		folder, err = Source(r.source)
	}
	if err != nil {
		return File{}, err
	}
	file := File{Name: r.title(), Path: filepath.Join(cache, "loopls-dev", "corpus", r.name)}
	for _, flag := range r.flags {
		if include, ok := strings.CutPrefix(flag, "-I"); ok && !filepath.IsAbs(include) {
			flag = "-I" + filepath.Join(folder, include)
		}
		file.Flags = append(file.Flags, flag)
	}
	text, err := r.text(folder)
	if err != nil {
		return File{}, err
	}
	if old, _ := os.ReadFile(file.Path); bytes.Equal(old, text) {
		return file, nil
	}
	if err := os.MkdirAll(filepath.Dir(file.Path), 0o750); err != nil {
		return File{}, err
	}
	return file, os.WriteFile(file.Path, text, 0o600)
}

func (r recipe) text(folder string) ([]byte, error) {
	text := []byte(r.prefix)
	for _, pattern := range r.files {
		paths, _ := filepath.Glob(filepath.Join(folder, pattern))
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s is missing; `make test-tools` installs the packages", pattern)
		}
		for _, path := range paths {
			part, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			text = append(text, part...)
		}
	}
	return text, nil
}

// Chosen returns the named files, or all the libraries if there are no names.
func Chosen(names []string) (files []File, err error) {
	if len(names) == 0 {
		return Libraries()
	}
	for _, name := range names {
		file, err := Named(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}
