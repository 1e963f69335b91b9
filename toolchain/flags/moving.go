package flags

import "loopls/machine/target"

// Summarize is replaced by Args.Summary.
func Summarize(words []string, t target.Target) Summary {
	args, _ := Parse(words, "")
	return args.Summary(t)
}
