// Package gcc makes GCC's runs. One compile gives all the evidence: the commented assembly, with the
// passes' messages printed between its functions, and the dump of the loop vectorizer. Nothing that
// is added to the user's flags changes the code, and all outputs go to a pipe or a scratch folder.
//
// Its subpackages only read text. dump reads what the passes claim, assembly reads the final code, and
// trace gives both to the source's loops.
package gcc

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"loopls/codegen"
	"loopls/toolchain"
	"loopls/toolchain/process"
)

// An Input is what one compile reads, besides the headers on disk.
type Input struct {
	Command toolchain.Command
	Files   map[string][]byte // Text that replaces files on disk, by path.
	// Header is the name by which output is to call the file at Command.IncludedAs, or "".
	Header string
	// Preamble is the output of Precompile that stands for the start of the file, or "".
	Preamble string
	// Operands asks for the names of operands in the assembly, which tell spills from other stores.
	Operands bool
}

// Output is what a run printed.
type Output struct {
	Text       string   // The assembly with the passes' messages, or the preprocessed source.
	Vectorizer string   // The dump of the loop vectorizer.
	Headers    []string // All that it read, in order.
	// Path returns the user's absolute path for one that the texts spell.
	Path func(spelled string) string
}

var (
	plainDiagnostics = []string{"-w", "-fdiagnostics-plain-output", "-fdiagnostics-column-unit=byte"}

	// positions asks for line tables and inlined calls, under the files' own names. GCC makes the same code at each -g level.
	positions = []string{
		"-gdwarf-5", "-g1", "-gcolumn-info", "-gno-split-dwarf", "-fno-debug-types-section", "-fdebug-prefix-map==",
		"-fno-lto", // With it, the compile would stop before the loop passes.
	}

	// listing comments the assembly with its blocks and its instructions' patterns. The messages name no function,
	// but GCC finishes one function after the other, so in one stream each function follows its own messages.
	listing = []string{
		"-S", "-dAp", "-fopt-info-loop-optimized=stdout", "-fopt-info-vec-optimized=stdout",
		"-fopt-info-ipa-optimized=stdout", "-fopt-info-inline-optimized-missed=stdout",
	}
)

// Compile compiles the file to assembly. If GCC rejects it, the error is a *codegen.CompileError.
func Compile(ctx context.Context, in Input) (Output, error) {
	return withJob(in, func(j *job) (Output, error) {
		// The notes hold the number of lanes, and tell the first try, which has the true cause, from the later ones.
		action := slices.Concat(positions, listing, []string{"-fdump-tree-vect-optimized-missed-note=" + j.path("vect")})
		if in.Operands {
			action = append(action, "-fverbose-asm")
		}
		out, err := j.run(ctx, action)
		if err != nil {
			return out, err
		}
		if !strings.Contains(out.Text, "\t.") {
			return out, fmt.Errorf("%s reported success, but wrote no assembly", in.Command.Compiler.Path)
		}
		dump, _ := os.ReadFile(j.path("vect")) // There is none if the pass saw no loop.
		out.Vectorizer = string(dump)
		return out, nil
	})
}

// Preprocess returns the source after preprocessing, with the user's paths in its line markers.
func Preprocess(ctx context.Context, in Input) (string, error) {
	return withJob(in, func(j *job) (string, error) {
		out, err := j.run(ctx, []string{"-E"})
		return j.mirror.hide(out.Text), err
	})
}

// A job is one run of GCC on an Input, with a folder for its outputs.
type job struct {
	Input
	scratch string
	mirror  *mirror
}

func withJob[T any](in Input, work func(*job) (T, error)) (result T, err error) {
	scratch, remove, err := process.Scratch()
	if err != nil {
		return result, err
	}
	defer remove()
	return work(&job{Input: in, scratch: scratch, mirror: newMirror(in)})
}

func (j *job) path(name string) string { return filepath.Join(j.scratch, name) }

// run runs GCC with the user's flags and then action. It runs a second time if an #include got round the mirror.
func (j *job) run(ctx context.Context, action []string) (Output, error) {
	out, err := j.runIn(ctx, j.path("first"), action)
	if missed := j.mirror.bypassed(out.Headers); missed != "" {
		j.mirror.widen(out.Headers)
		out, err = j.runIn(ctx, j.path("second"), action)
		if j.mirror.bypassed(out.Headers) != "" {
			err = fmt.Errorf("GCC reads %s from the disk, since an #include names it by an absolute path; save it", missed)
		}
	}
	out.Path = j.usersPath
	for i, header := range out.Headers {
		out.Headers[i] = j.usersPath(header)
	}
	out.Headers = slices.DeleteFunc(out.Headers, func(path string) bool { return path == j.Command.File || path == os.DevNull })
	return out, err
}

// runIn runs GCC once, with a mirror in root if it needs one. It returns the headers as GCC found them.
func (j *job) runIn(ctx context.Context, root string, action []string) (Output, error) {
	if err := j.mirror.build(root); err != nil {
		return Output{}, err
	}
	outputs := []string{"-o", "-", "-dumpdir", j.scratch + string(filepath.Separator), "-MD", "-MF", j.path("headers"), "-MT", "t"}
	args := slices.Concat(j.mirror.flags(withPreamble(j.Input)), plainDiagnostics, action, outputs, []string{j.mirror.source(j.Command)})
	printed, err := j.Command.Run(ctx, args, nil)
	if err != nil {
		return Output{}, err
	}
	rule, _ := os.ReadFile(j.path("headers")) // A missing header stops GCC before it writes the rule.
	out := Output{Text: printed.Stdout, Headers: codegen.Prerequisites(string(rule))}
	if printed.ExitCode != 0 {
		printed.Stderr = j.mirror.hide(printed.Stderr)
		return out, codegen.ReadErrors(j.Command, printed)
	}
	return out, nil
}

func (j *job) usersPath(spelled string) string {
	path := codegen.FileAt(j.Command.Dir, j.mirror.hide(spelled))
	if j.Header != "" && path == j.Command.IncludedAs {
		return j.Header
	}
	return path
}
