package codegen

import (
	"bytes"
	"context"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"loopls/internal/lists"
)

// A Batch lets one clang process do a run for several small files, since starting clang takes as long as
// compiling one of them. The first file that needs a run starts it for all that have the same command.
// Unless all of it goes well, each file gets a run of its own, so one file's error or crash touches no other.
// It is safe for concurrent use, and a nil Batch holds nothing.
type Batch struct {
	members func() []Input
	runs    sync.Map // Of func() map[string]share, by command and action.
}

// NewBatch returns a batch that asks for its members when one of them first needs the compiler.
func NewBatch(members func() []Input) *Batch { return &Batch{members: sync.OnceValue(members)} }

// A share is one file's part of a run's output.
type share struct {
	text   string
	record string
	rule   string // The Makefile rule that lists its headers.
}

// A sharedAction is a run whose standard output can be cut into files.
type sharedAction struct {
	flags []string
	start string // Begins the first line, or nearly the first, of each file's output.
}

// errorStream takes the records and the rules. clang would write a file anew for each input. Unlike
// /dev/stderr, this name cannot be deleted, which clang tries with its outputs after an error.
const errorStream = "/dev/fd/2"

// shareOf returns the input's part of a shared run. ok is false if it needs a run of its own.
func (b *Batch) shareOf(ctx context.Context, in Input, action sharedAction) (s share, ok bool) {
	if b == nil || !canShare(in) {
		return s, false
	}
	peers := lists.Filter(b.members(), func(other Input) bool { return canShare(other) && commandKey(other) == commandKey(in) })
	isMember := slices.ContainsFunc(peers, func(other Input) bool {
		return other.Command.File == in.Command.File && maps.EqualFunc(other.Files, in.Files, bytes.Equal)
	})
	if !isMember || len(peers) < 2 {
		return s, false
	}
	key := commandKey(in) + strings.Join(action.flags, "\x00")
	run, _ := b.runs.LoadOrStore(key, sync.OnceValue(func() map[string]share { return runShared(ctx, peers, action) }))
	s, ok = run.(func() map[string]share)()[in.Command.File]
	return s, ok
}

// canShare leaves out what goes by the name of the one main file, as a profile does.
func canShare(in Input) bool {
	isPlain := in.Header == "" && in.Preamble == "" && !in.ForBackend && len(in.Files) == 1
	return isPlain && in.Command.Input() == in.Command.File && len(in.Command.Summary.InputFiles) == 0
}

func commandKey(in Input) string {
	return strings.Join(append([]string{in.Command.Compiler.Path, in.Command.Dir}, in.Command.Args.List()...), "\x00")
}

// runShared returns the shares by file, or nil if anything is amiss.
func runShared(ctx context.Context, peers []Input, action sharedAction) map[string]share {
	if _, err := os.Stat(errorStream); err != nil {
		return nil
	}
	all := Input{Command: peers[0].Command, Files: map[string][]byte{}}
	var files []string
	for _, in := range peers {
		maps.Copy(all.Files, in.Files)
		files = append(files, in.Command.File)
	}
	args := append(slices.Clone(action.flags), "-MF", errorStream, "-MT", "t")
	// The driver would start a front end for each input that it knew of. The front end takes these first.
	for _, file := range files[1:] {
		args = append(args, "-Xclang", file)
	}
	files = append(files[1:], files[0])
	shares, _ := withJob(all, func(j job) (map[string]share, error) { // Each file's own run will meet the error.
		out, err := j.run(ctx, args...)
		if err != nil {
			return nil, err
		}
		return cutShares(files, action.start, out.Stdout, out.Stderr), nil
	})
	return shares
}

// cutShares gives each file, in the order of the run, its part of the two streams.
func cutShares(files []string, start, stdout, stderr string) map[string]share {
	texts := strings.Split("\n"+stdout, "\n"+start)[1:]
	if len(texts) != len(files) {
		return nil
	}
	shares := map[string]share{}
	for i, file := range files {
		s := share{text: start + texts[i] + "\n"}
		if s.record, s.rule, stderr = cutReport(stderr, file); s.rule == "" {
			return nil
		}
		shares[file] = s
	}
	return shares
}

// cutReport takes one file's remarks and its rule off the error stream. The rule is "" if anything else is there.
// After a file's own rule, clang repeats those of the files before it:
//
//	--- !Passed
//	...
//	t: second.c common.h
//	t: first.c common.h
func cutReport(stream, file string) (record, rule, rest string) {
	for rest = stream; strings.HasPrefix(rest, "t:") || strings.HasPrefix(rest, "--- !"); {
		remarks := rest
		for strings.HasPrefix(rest, "--- !") {
			_, rest, _ = strings.Cut(rest, "\n...\n")
		}
		record += remarks[:len(remarks)-len(rest)]
		if rule, rest = cutRule(rest); slices.Index(Prerequisites(rule), file) == 0 {
			return record, rule, rest
		}
	}
	return "", "", ""
}

// cutRule takes a rule, with its continued lines, off the start of a text. It is "" if none is there.
func cutRule(text string) (rule, rest string) {
	if !strings.HasPrefix(text, "t:") {
		return "", text
	}
	length := 0
	for line := range strings.Lines(text) {
		if length += len(line); !strings.HasSuffix(line, "\\\n") {
			break
		}
	}
	return text[:length], text[length:]
}
