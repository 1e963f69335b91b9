// Package programs sets up real libraries from Debian's sources as programs that can be built and timed.
//
// Each gets a workload of ours, which makes its own input from a fixed seed, and a Makefile with the library's
// usual flags. The same build gives the same output on every run. `./bench ROUNDS` sets how long it computes.
package programs

import (
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"loopls/internal/lists"
	"loopls/tools/bench/corpus"
)

//go:embed workloads
var workloads embed.FS

// A Program is a library with its workload.
type Program struct {
	Name string // Of the source package, and of the workload.
	// Rounds makes it compute for about a second, at -O2.
	Rounds int

	folders []string // Those of the package that are needed.
	sources []string
	flags   string
	shared  bool              // The library is built as a shared one.
	made    map[string]string // The files that the package's own build would make.
}

func inFolder(folder, names string) []string {
	return lists.Map(strings.Fields(names), func(name string) string { return filepath.Join(folder, name+".c") })
}

// All are the programs.
var All = []Program{
	{
		Name: "speexdsp", Rounds: 5000, folders: []string{"libspeexdsp", "include"},
		sources: inFolder("libspeexdsp", "mdf preprocess resample filterbank fftwrap smallft"),
		flags:   "-Iinclude -Ilibspeexdsp -DFLOATING_POINT -DUSE_SMALLFT -DVAR_ARRAYS -DEXPORT=",
		made: map[string]string{"include/speex/speexdsp_config_types.h": "#include <stdint.h>\n" +
			"typedef int16_t spx_int16_t;\ntypedef uint16_t spx_uint16_t;\ntypedef int32_t spx_int32_t;\ntypedef uint32_t spx_uint32_t;\n"},
	},
	{
		Name: "libgsm", Rounds: 50000, folders: []string{"src", "inc"}, shared: true,
		sources: inFolder("src", "add code decode long_term lpc preprocess rpe short_term table gsm_create gsm_decode gsm_destroy gsm_encode"),
		flags:   "-Iinc -DSASR -DWAV49 -DNeedFunctionPrototypes=1 -fPIC",
	},
	{
		Name: "libimagequant", Rounds: 2, folders: []string{"."},
		sources: inFolder(".", "blur kmeans libimagequant mediancut mempool nearest pam"),
		flags:   "-I. -std=c99 -DNDEBUG -fno-math-errno",
	},
}

const makefile = `CC = %s
CFLAGS = -O2 -g
CPPFLAGS = %s
OBJECTS = %s

%s
clean:
	rm -f bench bench.o $(OBJECTS) libbench.so
`

const (
	linkStatic = "bench: bench.o $(OBJECTS)\n\t$(CC) $(CFLAGS) -o $@ $^ -lm\n"
	linkShared = "bench: bench.o libbench.so\n\t$(CC) $(CFLAGS) -o $@ bench.o -L. -lbench -lm -Wl,-rpath,'$$ORIGIN'\n\n" +
		"libbench.so: $(OBJECTS)\n\t$(CC) $(CFLAGS) -shared -o $@ $^\n"
)

// Command is the line that runs the workload for about that many seconds, in the program's folder.
func (p Program) Command(seconds int) string { return fmt.Sprint("./bench ", seconds*p.Rounds) }

// Sources returns the files that are compiled, from the program's folder.
func (p Program) Sources() []string { return append([]string{"bench.c"}, p.sources...) }

// Flags returns the macros and include folders of those files.
func (p Program) Flags() []string { return strings.Fields(p.flags) }

// Build fills a new folder with the sources, a Makefile and a compile database for a compiler, and runs make there.
func (p Program) Build(dir, compiler string) error {
	source, err := corpus.Source(p.Name)
	if err != nil {
		return err
	}
	for _, folder := range p.folders {
		if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(source, folder))); err != nil {
			return err
		}
	}
	files, err := p.ownFiles(dir, compiler)
	if err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	_, err = corpus.Time(exec.Command("make", "-C", dir, "-j2"))
	return err
}

func (p Program) ownFiles(dir, compiler string) (map[string]string, error) {
	workload, err := workloads.ReadFile("workloads/" + p.Name + ".c")
	if err != nil {
		return nil, err
	}
	header, err := workloads.ReadFile("workloads/workload.h")
	if err != nil {
		return nil, err
	}
	database, err := json.Marshal(lists.Map(p.Sources(), func(file string) map[string]string {
		return map[string]string{"directory": dir, "file": file, "command": compiler + " -O2 -g " + p.flags + " -c " + file}
	}))
	objects, link := strings.ReplaceAll(strings.Join(p.sources, " "), ".c", ".o"), linkStatic
	if p.shared {
		link = linkShared
	}
	files := map[string]string{
		"bench.c": string(workload), "workload.h": string(header), "compile_commands.json": string(database),
		"Makefile": fmt.Sprintf(makefile, compiler, p.flags, objects, link),
	}
	maps.Copy(files, p.made)
	return files, err
}
