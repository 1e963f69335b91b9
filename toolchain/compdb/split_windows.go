package compdb

import "golang.org/x/sys/windows"

func splitCommand(line string) ([]string, error) { return windows.DecomposeCommandLine(line) }
