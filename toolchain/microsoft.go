package toolchain

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"loopls/machine/target"
	"loopls/toolchain/compdb"
	"loopls/toolchain/flags"
	"loopls/toolchain/internal/verbose"
)

var ignoredByClangCL = regexp.MustCompile(`unknown argument ignored in clang-cl:? '([^']*)'`)

// ignoredInMicrosoftMode asks the driver which of clang's own options in a command of clang-cl's it passes over.
// It is shown only words that the allow-list admits unchanged.
func (r *Resolver) ignoredInMicrosoftMode(ctx context.Context, c *Compiler, build compdb.Command) ([]string, error) {
	if !build.Driver.Microsoft || c.Family != flags.Clang {
		return nil, nil
	}
	var doubtful, unasked []string
	flags.Microsoft{Ignores: func(word string) bool {
		args, _ := flags.Parse([]string{word}, build.Dir)
		for f := range args.Without(flags.Triple, flags.Hidden, flags.Input).All() {
			if f.String() == word {
				doubtful = append(doubtful, word)
			} else { // GCC's spellings, and its options for paths.
				unasked = append(unasked, word)
			}
		}
		return false
	}}.Translate(build.Words)
	if doubtful == nil {
		return unasked, nil
	}
	args := slices.Concat([]string{"--driver-mode=cl", "-###", "/Zs"}, doubtful, []string{"/TC", "-"})
	answer, err := r.ask(ctx, question{program: c.Path, identity: c.Identity, args: args})
	if err != nil {
		return nil, err
	}
	return append(unasked, verbose.All(ignoredByClangCL, answer.Stderr)...), nil
}

// fromMicrosoft returns clang's words for those of cl or clang-cl, which compile for Windows wherever they run.
func fromMicrosoft(build compdb.Command, chosen choice) (words, dropped []string) {
	reader := flags.Microsoft{Ignores: func(word string) bool { return slices.Contains(chosen.ignores, word) }}
	if chosen.compiler.Family == flags.Clang {
		reader.Major = chosen.compiler.Major
	}
	words, dropped = reader.Translate(build.Words)
	architecture, _, _ := strings.Cut(cmp.Or(build.Driver.Triple, chosen.compiler.defaultTriple), "-")
	words = append([]string{"--target=" + architecture + "-pc-windows-msvc"}, words...)
	// On x86, volatile accesses are atomic by default. Older drivers conclude so only under the name clang-cl.
	if args, _ := flags.Parse(words, build.Dir); target.Of(args.Triple()).Family == target.Of("x86_64").Family && !args.Has("-fno-ms-volatile") {
		words = append(words, "-Xclang", "-fms-volatile")
	}
	return words, dropped
}
