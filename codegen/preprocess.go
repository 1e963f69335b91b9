package codegen

import "context"

// Preprocess returns the output of `clang -E`, with its line markers.
func Preprocess(ctx context.Context, in Input) (string, error) {
	if out, shared := in.Batch.shareOf(ctx, in, sharedAction{[]string{"-E", "-MMD"}, `# 1 "<built-in>" 1`}); shared {
		return out.text, nil
	}
	return withJob(in, func(j job) (string, error) { return j.compile(ctx, "-E") })
}
