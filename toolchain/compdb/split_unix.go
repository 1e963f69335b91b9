//go:build unix

package compdb

import "github.com/kballard/go-shellquote"

func splitCommand(line string) ([]string, error) { return shellquote.Split(line) }
