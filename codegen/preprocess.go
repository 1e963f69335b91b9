package codegen

import "context"

// Preprocess returns the output of `clang -E`, with its line markers.
func Preprocess(ctx context.Context, in Input) (string, error) {
	return withJob(in, func(j job) (string, error) { return j.compile(ctx, "-E") })
}
