//go:build unix

package clang

import (
	"strings"
	"testing"
)

func TestCrashes(t *testing.T) {
	for script, want := range map[string]string{
		"kill -s SEGV $$": "crashed (signal: segment",
		"echo 'fatal error: error in backend: Cannot select: t1' >&2; exit 70": "crashed: Cannot select: t1",
		"echo 'LLVM ERROR: out of memory' >&2; kill -s ABRT $$":                "ran out of memory",
		"echo 'Stack dump:' >&2; exit 1":                                       "crashed (exit status 1)",
	} {
		_, err := Run(t.Context(), Invocation{Path: "/bin/sh", Args: []string{"-c", script}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error is %v, want one with %q", err, want)
		}
	}
}
