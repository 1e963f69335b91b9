// Package codegen makes the compiler runs and returns their output: the IR before and after the
// optimizer, its remarks, the backend's assembly and llvm-mca's estimates. The user's flags come
// from a toolchain.Command. This package chooses the action and every output itself, and adds no
// flag that changes the code that it reports on. Unsaved text reaches clang through a scratch folder.
package codegen

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/toolchain"
	"loopls/toolchain/process"
)

// An Input is what one compile reads, besides the headers on disk.
type Input struct {
	Command toolchain.Command
	Files   map[string][]byte // Text that replaces files on disk, by path.
	// Header is the name by which output is to call the file at Command.IncludedAs, or "".
	Header string
	// Preamble is a precompiled header that stands for the start of the file, or "".
	Preamble string
	// ForBackend asks for optimized IR from which Backend makes exactly the code of the user's compile.
	ForBackend bool
	// Batch may hold the output for this input, from a run that it shares with others.
	Batch *Batch
}

// A job is one run of clang on an Input, with a folder for its outputs.
type job struct {
	Input
	scratch string
}

// withJob calls work with a job whose outputs are removed afterwards.
func withJob[T any](in Input, work func(job) (T, error)) (result T, err error) {
	scratch, remove, err := process.Scratch()
	if err != nil {
		return result, err
	}
	defer remove()
	return work(job{Input: in, scratch: scratch})
}

func (j job) path(name string) string { return filepath.Join(j.scratch, name) }

// compile runs clang on the source with the user's flags and then action, and returns its standard output.
func (j job) compile(ctx context.Context, action ...string) (string, error) {
	out, err := j.run(ctx, action...)
	return out.Stdout, err
}

// run is compile for those who need the standard error too.
func (j job) run(ctx context.Context, action ...string) (process.Output, error) {
	inputs, err := j.writeInputs()
	if err != nil {
		return process.Output{}, err
	}
	output := []string{"-fdebug-compilation-dir=" + unshared(j.Command.Dir), "-o", "-"}
	return run(ctx, j.Command, slices.Concat(j.Command.Args.List(), plainDiagnostics, preambleFlags(j.Input), action, output, inputs), nil)
}

// writeInputs puts the unsaved text in the scratch folder, and returns the arguments that make clang read it and the source.
func (j job) writeInputs() (args []string, err error) {
	for i, file := range slices.Sorted(maps.Keys(j.Files)) {
		buffer := j.path(strconv.Itoa(i))
		if err := os.WriteFile(buffer, withoutLineDirectives(j.Files[file]), 0o600); err != nil {
			return nil, err
		}
		// The option ends the path at a semicolon, but clang knows a file under any of its names.
		if strings.Contains(file, ";") {
			if err := os.Symlink(file, buffer+".link"); err != nil {
				return nil, err
			}
			file = buffer + ".link"
		}
		args = append(args, "-Xclang", "-remap-file", "-Xclang", file+";"+buffer)
	}
	if j.Header != "" && j.Header != j.Command.IncludedAs {
		if err := os.WriteFile(j.path("names"), renaming(j.Command.IncludedAs, j.Header), 0o600); err != nil {
			return nil, err
		}
		args = append(args, "-ivfsoverlay", j.path("names"))
	}
	if _, err := os.Stat(j.Command.File); err == nil {
		return append(args, j.Command.Input()), nil
	}
	// The driver insists that its input is on disk, which a new buffer is not.
	return append(args, "-include", j.Command.File, os.DevNull), nil
}

// renaming is a virtual file system in which a file is found under one name and reported under another.
func renaming(from, to string) []byte {
	file := map[string]string{"type": "file", "name": from, "external-contents": to}
	text, _ := json.Marshal(map[string]any{"version": 0, "roots": []any{file}}) // Strings always encode.
	return text
}

// unshared spells a folder as "/./a/b". clang cuts from each file's name the folders that it shares with the
// working one, and remarks print only the rest. This spelling shares none, so names stay as they were given.
func unshared(dir string) string {
	volume := filepath.VolumeName(dir)
	return volume + string(filepath.Separator) + "." + dir[len(volume):]
}

var lineDirective = regexp.MustCompile(`^[ \t]*#[ \t]*(line[ \t]+\w+|\d+)([ \t]+"[^"]*"[ \t\d]*)?`)

// withoutLineDirectives blanks each #line, so that positions are those of the text that the user sees.
func withoutLineDirectives(text []byte) []byte {
	out := make([]byte, 0, len(text))
	for line := range strings.Lines(string(text)) {
		blank := 0
		if strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") {
			blank = len(lineDirective.FindString(line))
		}
		out = append(append(out, strings.Repeat(" ", blank)...), line[blank:]...)
	}
	return out
}
