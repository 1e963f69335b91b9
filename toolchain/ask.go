package toolchain

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"loopls/toolchain/clang"
	"loopls/toolchain/flags"
	"loopls/toolchain/internal/paths"
	"loopls/toolchain/internal/verbose"
	"loopls/toolchain/process"
)

// A question is a short run in which a tool tells about itself.
type question struct {
	program, identity string
	args              []string
	// inputs, if not nil, names from the standard error the paths that the answer depends on.
	inputs func(stderr string) []string
	// readConfig, if not nil, finds from the output where the tool takes more flags from.
	readConfig func(program, text string) verbose.Configuration
}

// answerFormat keeps apart the stored answers of releases that watch different things.
const answerFormat = 2

func (q question) key() string {
	host, _ := os.Hostname() // -march=native differs between machines that share a home folder.
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d %q %q %q %q", answerFormat, host, q.identity, q.args, clang.Environment(q.program))))
}

// An answer is what the tool said. Starting clang takes as long as
// analyzing a small file, so answers are kept, in memory and on disk.
type answer struct {
	process.Output
	Watched map[string]string // The stamps of the paths that it depends on.

	Configuration verbose.Configuration
}

// stamp changes when a folder's entries or a file's text do. A flag can be changed without changing a file's size or time.
func stamp(path string) string {
	const largest = 1 << 20 // Files of flags have a few lines.
	if text, err := paths.ReadText(path, largest); err == nil {
		return fmt.Sprintf("%x", sha256.Sum256(text))
	}
	return paths.Stamp(path)
}

func (a *answer) current() bool {
	for path, was := range a.Watched {
		if stamp(path) == was {
			continue
		}
		// Other programs come and go beside a compiler.
		if !slices.Contains(a.Configuration.Folders, path) || len(a.Configuration.Unlisted(path)) > 0 {
			return false
		}
	}
	return true
}

// ask runs the tool, unless its answer is known.
func (r *Resolver) ask(ctx context.Context, q question) (*answer, error) {
	key := q.key()
	if known := r.recall(key); known != nil {
		return known, nil
	}
	out, err := clang.Ask(ctx, q.program, q.args)
	if err != nil {
		return nil, err
	}
	fresh := &answer{Output: out, Watched: map[string]string{}}
	if q.readConfig != nil {
		fresh.Configuration = q.readConfig(q.program, out.Stdout+out.Stderr)
		for _, path := range slices.Concat(fresh.Configuration.Files, fresh.Configuration.Folders) {
			fresh.Watched[path] = stamp(path)
		}
	}
	if q.inputs != nil {
		for _, path := range q.inputs(out.Stderr) {
			fresh.Watched[path] = stamp(path)
		}
	} else if out.ExitCode != 0 {
		return fresh, nil // A broken installation may be mended without touching the program.
	}
	r.remember(key, fresh)
	return fresh, nil
}

func (r *Resolver) answerFile(key string) string { return filepath.Join(r.CacheDir, "probes", key) }

// recall returns an answer that still holds, or nil.
func (r *Resolver) recall(key string) *answer {
	if known, ok := r.answers.Load(key); ok && known.(*answer).current() {
		return known.(*answer)
	}
	if r.CacheDir == "" {
		return nil
	}
	stored := new(answer)
	if data, err := os.ReadFile(r.answerFile(key)); err != nil || json.Unmarshal(data, stored) != nil || !stored.current() {
		return nil
	}
	r.answers.Store(key, stored)
	return stored
}

// remember ignores failures: the file is only for speed, and a torn one fails to parse.
func (r *Resolver) remember(key string, a *answer) {
	r.answers.Store(key, a)
	if r.CacheDir == "" {
		return
	}
	file := r.answerFile(key)
	if data, err := json.Marshal(a); err == nil && os.MkdirAll(filepath.Dir(file), 0o700) == nil {
		_ = os.WriteFile(file, data, 0o600)
	}
}

// askSetup has a compiler compile an empty file, aloud. Macros and include folders are left out, so that one answer serves a whole project.
func (r *Resolver) askSetup(ctx context.Context, c *Compiler, args flags.Args) (*answer, error) {
	words := append(args.Without(flags.Preprocessor, flags.Input, flags.Substitute).List(), "-fsyntax-only", "-v", "-")
	return r.ask(ctx, question{c.Path, c.Identity, words, families[c.Family].setupInputs, families[c.Family].readConfig})
}

// setup returns what a compiler makes of some arguments. Its objections to them are in the Setup.
func (r *Resolver) setup(ctx context.Context, c *Compiler, args flags.Args) (verbose.Setup, error) {
	answer, err := r.askSetup(ctx, c, args)
	if err != nil {
		return verbose.Setup{}, err
	}
	s := families[c.Family].readSetup(answer.Stderr)
	s.Configuration = answer.Configuration
	if len(s.Errors) == 0 && (answer.ExitCode != 0 || s.Triple == "") {
		return s, fmt.Errorf("%s cannot compile an empty file (exit status %d): %.200s", c.Path, answer.ExitCode, answer.Stderr)
	}
	return s, nil
}
