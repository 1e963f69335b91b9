package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"loopls/analysis"
	"loopls/internal/lists"
	"loopls/toolchain"
)

// compilerOptions are the flags of every command that compiles.
type compilerOptions struct {
	settings toolchain.Settings
	targets  []string
	noCache  bool
}

func (o *compilerOptions) register(c *cobra.Command) {
	flags := c.Flags()
	flags.StringVar(&o.settings.Clang, "clang", "", "answer with this clang `PROGRAM`: a name on PATH, or a path")
	flags.StringVar(&o.settings.GCC, "gcc", "", "answer with this GCC `PROGRAM`; with --clang too, both side by side")
	flags.StringSliceVar(&o.targets, "target", nil, "a preset or a triple, by `NAME`; repeatable")
	flags.StringVar(&o.settings.CompileCommands, "compile-commands", "", "the compile database, or its folder, by `PATH`")
	flags.StringArrayVar(&o.settings.AllowedCompilers, "allow-compiler", nil, "let the database name compilers outside PATH that match `PATTERN`")
	flags.BoolVar(&o.noCache, "no-cache", false, "neither read nor write stored results")
	var presets []string
	for _, p := range toolchain.Presets() {
		presets = append(presets, cobra.CompletionWithDesc(p.Name, p.Description))
	}
	completeWith(c, "target", presets)
}

// operands takes the compiler flags after "--" off the arguments.
func (o *compilerOptions) operands(c *cobra.Command, args []string) []string {
	dash := c.ArgsLenAtDash()
	if dash < 0 {
		return args
	}
	o.settings.Flags = append([]string{}, args[dash:]...)
	return args[:dash]
}

func (o *compilerOptions) analyzer() *analysis.Analyzer {
	if o.noCache {
		return analysis.New(analysis.Options{})
	}
	return analysis.New(analysis.Options{CacheDir: analysis.DefaultCacheDir()})
}

// requests returns one request for each target and compiler of an absolute path.
func (o *compilerOptions) requests(file string) []analysis.Request {
	targets := lists.Distinct(o.targets)
	if len(targets) == 0 {
		targets = []string{""}
	}
	var requests []analysis.Request
	for _, target := range targets {
		for _, settings := range o.settings.EachCompiler() {
			requests = append(requests, analysis.Request{File: file, Target: target, Settings: settings})
		}
	}
	return requests
}

func completeWith(c *cobra.Command, flag string, values []string) {
	cobra.CheckErr(c.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// choices is a flag whose values come from a fixed list.
type choices struct {
	allowed  []string
	chosen   []string
	multiple bool
}

func addChoice(c *cobra.Command, name, usage, initial string, allowed ...string) *choices {
	value := &choices{allowed: allowed, chosen: strings.Fields(initial), multiple: initial == ""}
	c.Flags().Var(value, name, usage+": "+strings.Join(allowed, ", "))
	completeWith(c, name, allowed)
	return value
}

func (c *choices) String() string { return strings.Join(c.chosen, ",") }

func (c *choices) Type() string {
	if c.multiple {
		return "LIST"
	}
	return "NAME"
}

func (c *choices) Set(text string) error {
	values := strings.Split(text, ",")
	if !c.multiple {
		values, c.chosen = []string{text}, nil
	}
	for _, value := range values {
		if !slices.Contains(c.allowed, value) {
			return fmt.Errorf("choose from %s", strings.Join(c.allowed, ", "))
		}
	}
	c.chosen = append(c.chosen, values...)
	return nil
}

func (c *choices) has(value string) bool { return slices.Contains(c.chosen, value) }
