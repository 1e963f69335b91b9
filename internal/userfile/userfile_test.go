//go:build unix

package userfile

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"loopls/internal/testkit"
	"loopls/loop"
)

const before, after = "one\ntwo\n", "one\nnew\ntwo\n"

var insertion = []loop.Edit{{Start: 4, End: 4, Text: "new\n"}}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectText(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	if string(got) != want {
		t.Errorf("%s holds %q, want %q", path, got, want)
	}
}

func TestKeepsModeOwnerAndSymbolicLinks(t *testing.T) {
	target, link := testkit.Write(t, t.TempDir(), "t.c", before), filepath.Join(t.TempDir(), "link.c")
	must(t, os.Symlink(target, link))
	user, group := os.Getuid(), os.Getgid()
	if user == 0 {
		user, group = 1234, 5678
	}
	must(t, os.Chown(target, user, group))
	must(t, os.Chmod(target, 0o764))

	must(t, Edit(link, []byte(before), insertion))

	expectText(t, target, after)
	if to, err := os.Readlink(link); to != target {
		t.Errorf("the link leads to %q (%v)", to, err)
	}
	info, err := os.Stat(target)
	must(t, err)
	if status := info.Sys().(*syscall.Stat_t); info.Mode() != 0o764 || int(status.Uid) != user || int(status.Gid) != group {
		t.Errorf("the file has mode %v and owner %d:%d", info.Mode(), status.Uid, status.Gid)
	}
}

func TestLongestName(t *testing.T) {
	const longest = 255
	path := testkit.Write(t, t.TempDir(), strings.Repeat("n", longest-2)+".c", before)
	must(t, Edit(path, []byte(before), insertion))
	expectText(t, path, after)
}

func TestRefusals(t *testing.T) {
	for want, prepare := range map[error]func(path string) error{
		ErrChanged:    func(path string) error { return os.WriteFile(path, []byte("one\ntoo\n"), 0) },
		ErrReadOnly:   func(path string) error { return os.Chmod(path, 0o444) },
		ErrHardLinked: func(path string) error { return os.Link(path, path+".other") },
	} {
		path := testkit.Write(t, t.TempDir(), "t.c", before)
		must(t, prepare(path))
		held, err := os.ReadFile(path)
		must(t, err)
		if err := Edit(path, []byte(before), insertion); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		expectText(t, path, string(held))
	}
	if err := Edit(t.TempDir(), nil, nil); !errors.Is(err, ErrNotRegular) {
		t.Errorf("for a folder, got %v", err)
	}
}

// A limit on the size of files makes a write fail halfway, as a full disk does.
// It holds for a whole process, so the test runs itself again as a child.
func TestFailedWriteLeavesTheFileWhole(t *testing.T) {
	const variable = "LOOPLS_TEST_LIMITED_FILE"
	long := before + strings.Repeat("more\n", 10000)
	if path := os.Getenv(variable); path != "" {
		var limit syscall.Rlimit
		must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
		limit.Cur = uint64(len(long) / 2)
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
		t.Log(Edit(path, []byte(long), insertion))
		return
	}
	dir := t.TempDir()
	path := testkit.Write(t, dir, "t.c", long)
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", t.Name())
	child.Env = append(os.Environ(), variable+"="+path)
	out, err := child.CombinedOutput()
	if err != nil || !strings.Contains(string(out), path+" was not written: file too large") {
		t.Errorf("the child ended with %v, and printed:\n%s", err, out)
	}
	expectText(t, path, long)
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestLineEndsAndByteOrderMark(t *testing.T) {
	for _, c := range []struct {
		text   string
		offset int
		want   string
	}{
		{"a\nb\n", 2, "a\nx\ny\nb\n"},
		{"a\r\nb\r\n", 3, "a\r\nx\r\ny\r\nb\r\n"},
		{"a\r\nb", 3, "a\r\nx\r\ny\r\nb"},
		{"a\rb\r", 2, "a\rx\ry\rb\r"},
		{"a\nb\r\nc\n", 2, "a\nx\r\ny\r\nb\r\nc\n"},
		{"\ufeffa\r\n", 0, "\ufeffx\r\ny\r\na\r\n"},
		{"a", 0, "x\ny\na"},
	} {
		got, err := edited([]byte(c.text), []loop.Edit{{Start: c.offset, End: c.offset, Text: "x\ny\r\n"}})
		if string(got) != c.want {
			t.Errorf("%q became %q (%v), want %q", c.text, got, err, c.want)
		}
	}
}

func TestEditsMustFitTheText(t *testing.T) {
	for _, edits := range [][]loop.Edit{{{Start: 0, End: 3}, {Start: 2, End: 4}}, {{Start: 4, End: 99}}, {{Start: 4, End: 2}}} {
		if got, err := edited([]byte(before), edits); err == nil {
			t.Errorf("%v gave %q", edits, got)
		}
	}
}
