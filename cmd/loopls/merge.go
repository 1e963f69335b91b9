package main

import (
	"os"

	"github.com/spf13/cobra"

	"loopls/loop"
	"loopls/report"
)

func newMergeCommand() *cobra.Command {
	var o outputOptions
	c := &cobra.Command{
		Use:   "merge [flags] REPORT...",
		Short: "Join JSON reports, or print one in another format, without compiling",
		Long:  "Join JSON reports, or print one in another format, without compiling.\nRun it in the project's root, where the reports' paths start.",
		Example: `  loopls merge shard-*.json > loops.json
  loopls merge --format html --baseline old.json loops.json > loops.html`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(c *cobra.Command, paths []string) error {
			if err := o.prepare(c); err != nil {
				return err
			}
			units, err := readReports(paths)
			if err != nil {
				return err
			}
			report.NoteChanged(units)
			return o.finish(c, report.Merge(units))
		},
	}
	o.register(c, "json")
	return c
}

func readReports(paths []string) ([]loop.Unit, error) {
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	var units []loop.Unit
	for _, path := range paths {
		shard, err := report.ReadJSON(path)
		if err != nil {
			return nil, err
		}
		for _, u := range shard {
			u.Root = root
			units = append(units, u)
		}
	}
	return units, nil
}
