package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"loopls/analysis"
	"loopls/loop"
	"loopls/report"
	"loopls/toolchain"
	"loopls/toolchain/process"
)

func newDoctorCommand() *cobra.Command {
	var options compilerOptions
	c := &cobra.Command{
		Use:   "doctor [FILE] [-- FLAGS]",
		Short: "Show the compiler, tools, headers and command in use, and what is missing",
		RunE: func(c *cobra.Command, args []string) error {
			files := options.operands(c, args)
			if len(files) > 1 {
				return errors.New("doctor takes one file at most")
			}
			d := doctor{out: c.OutOrStdout(), options: options, analyzer: options.analyzer()}
			d.row("loopls", buildName())
			if !options.noCache {
				d.row("cache", cmp.Or(analysis.DefaultCacheDir(), "none"))
			}
			if len(files) == 0 {
				return d.examineMachine(c.Context())
			}
			return d.examineFile(c.Context(), files[0])
		},
	}
	options.register(c)
	return c
}

type doctor struct {
	out      io.Writer
	options  compilerOptions
	analyzer *analysis.Analyzer
}

// row prints a label and its values, one on each line.
func (d doctor) row(label string, values ...string) {
	for _, value := range values {
		_, _ = fmt.Fprintf(d.out, "%-12s %s\n", label, report.Printable(value)) // execute reports a failed write.
		label = ""
	}
}

func (d doctor) showCompiler(c toolchain.Command) {
	describe := func(c *toolchain.Compiler) string { return c.Path + " (" + c.Name + ")" }
	d.row(string(c.Compiler.Family), describe(c.Compiler))
	reader, err := c.ForFacts()
	switch {
	case err != nil:
		d.row("clang", "missing, so verdicts lack trip counts, causes in the source's names and most fixes", err.Error())
		d.row("llvm-mca", "missing, so there are no cycle estimates; it comes with clang")
		return
	case reader.Compiler != c.Compiler:
		d.row("clang", describe(reader.Compiler)+", only for names, trip counts and dependences")
	default:
		d.row("opt", "not needed: clang runs the optimizer, and loopls reads its output")
	}
	missing := fmt.Sprintf("missing, so there are no cycle estimates (Debian, Ubuntu: apt install llvm-%d)", reader.Compiler.Major)
	d.row("llvm-mca", cmp.Or(c.Compiler.MCA, missing))
}

// examineMachine examines the compilers that the user names, or else the newest clang and the system's GCC. Either of those is enough.
func (d doctor) examineMachine(ctx context.Context) error {
	dir, remove, err := process.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	file, settings := filepath.Join(dir, "doctor.c"), d.options.settings
	settings.Workspace, settings.Flags = ".", append([]string{"-O2"}, settings.Flags...)
	if err := os.WriteFile(file, []byte("#include <stdint.h>\n#include <stdio.h>\n#include <math.h>\n"), 0o600); err != nil {
		return err
	}
	if settings.GCC != "" || settings.Clang != "" {
		for _, one := range settings.EachCompiler() {
			if err := d.examineCompiler(ctx, file, one); err != nil {
				return err
			}
		}
		return nil
	}

	noClang := d.examineCompiler(ctx, file, settings)
	if noClang != nil && !errors.Is(noClang, toolchain.ErrNoCompiler) {
		return noClang
	}
	settings.GCC = "gcc"
	noGCC := d.examineCompiler(ctx, file, settings)
	switch {
	case noGCC != nil && noClang != nil:
		return noClang
	case noGCC != nil:
		d.row("gcc", "only a GCC build needs it: "+noGCC.Error())
	case noClang != nil:
		d.row("note", "without clang, a file gets verdicts only from a compile_commands.json that names GCC, or with --gcc")
	}
	return nil
}

// examineCompiler compiles a use of the C library for the host and for each target.
func (d doctor) examineCompiler(ctx context.Context, file string, settings toolchain.Settings) error {
	targets := d.options.targets
	if targets == nil {
		targets = []string{""}
		for _, preset := range toolchain.Presets() {
			targets = append(targets, preset.Name)
		}
	}
	for i, target := range targets {
		label := cmp.Or(target, "host")
		in, err := d.analyzer.Freeze(ctx, analysis.Request{File: file, Target: target, Settings: settings})
		if err != nil && i == 0 {
			return err
		} else if err != nil {
			d.row(label, err.Error())
			continue
		}
		if i == 0 {
			d.showCompiler(in.Command)
		}
		result, err := d.analyzer.Analyze(ctx, in)
		if err != nil {
			return err
		}
		lines := []string{result.Unit.Target + ", " + result.Unit.CPU}
		for _, note := range result.Unit.Notes {
			if note.Code == loop.SubstituteHeaders {
				lines = append(lines, note.Message)
			}
		}
		for _, e := range result.Unit.Errors {
			lines = append(lines, "code that uses the C library does not compile: "+e.Message)
		}
		d.row(label, lines...)
	}
	return nil
}

// examineFile shows the file's command for each target, and tries it.
func (d doctor) examineFile(ctx context.Context, name string) error {
	file, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	var units []loop.Unit
	var requests []analysis.Request
	for _, request := range d.options.requests(file) {
		requests = append(requests, d.analyzer.EachBuild(ctx, request)...)
	}
	for _, request := range requests {
		in, err := d.analyzer.Freeze(ctx, request)
		if err != nil {
			return err
		}
		d.showCommand(in.Command)
		result, err := d.analyzer.Analyze(ctx, in)
		if err != nil {
			return err
		}
		unit := result.Unit.Relative()
		for _, note := range unit.Notes {
			d.row("note", string(note.Code)+": "+note.Message)
		}
		for _, e := range unit.Errors {
			d.row("error", fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message))
		}
		if len(unit.Errors) == 0 {
			d.row("result", "compiles, with "+report.Count(len(unit.Loops), "loop"))
		}
		units = append(units, unit)
	}
	return failure(units)
}

func (d doctor) showCommand(c toolchain.Command) {
	d.showCompiler(c)
	d.row("root", c.Root)
	d.row("flags from", c.Origin)
	d.row("flags", strings.Join(c.Flags(), " "))
	d.row("target", c.Triple+", "+c.CPU)
	var folders []string
	for _, folder := range c.Includes {
		if folder.System {
			folder.Path += " (system)"
		}
		folders = append(folders, folder.Path)
	}
	d.row("headers", folders...)
	d.row("run in", c.Dir)
	d.row("command", shellquote.Join(append(append([]string{c.Compiler.Path}, c.Args.List()...), "-c", c.File)...))
}
