package sarif

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"loopls/loop"
	"loopls/report"
)

func (r *run) physical(u *loop.Unit, p loop.Position) object {
	location := object{"artifactLocation": r.artifact(u, p.File)}
	if p.Line < 1 {
		return location
	}
	region := object{"startLine": p.Line}
	if lines := r.sources.Of(report.Path(u, p.File)); p.Column > 0 && lines.Text != nil {
		before := strings.TrimPrefix(string(lines.Text[lines.Line(p.Line).Start:lines.Offset(p)]), "\ufeff")
		region["startColumn"] = len(utf16.Encode([]rune(before))) + 1
	}
	location["region"] = region
	return location
}

// artifact names a file from the repository's root, where code scanning looks for it. A project's root can lie deeper.
func (r *run) artifact(u *loop.Unit, file string) object {
	if _, known := r.repositories[u.Root]; !known {
		r.repositories[u.Root] = repositoryOf(u.Root)
	}
	file = loop.Unit{Root: r.repositories[u.Root]}.RelativePath(report.Path(u, file))
	if filepath.IsAbs(filepath.FromSlash(file)) {
		return object{"uri": (&url.URL{Scheme: "file", Path: path.Join("/", file)}).String()}
	}
	return object{"uri": (&url.URL{Path: file}).String(), "uriBaseId": "%SRCROOT%"}
}

// repositoryOf returns the checkout that holds a project, or else the project's root. Of nested
// ones, such as a submodule and its parent, the innermost that also holds the working directory is meant.
func repositoryOf(root string) string {
	checkouts := checkoutsAround(root)
	if len(checkouts) == 0 {
		return root
	}
	dir, _ := os.Getwd() // Without it, the innermost is taken.
	current := checkoutsAround(dir)
	isCurrent := func(checkout string) bool {
		return slices.ContainsFunc(current, func(other string) bool { return sameFolder(checkout, other) })
	}
	return checkouts[max(slices.IndexFunc(checkouts, isCurrent), 0)]
}

// checkoutsAround lists the innermost first.
func checkoutsAround(folder string) (checkouts []string) {
	for ; filepath.IsAbs(folder); folder = filepath.Dir(folder) {
		for _, mark := range []string{".git", ".hg"} {
			if _, err := os.Lstat(filepath.Join(folder, mark)); err == nil {
				checkouts = append(checkouts, folder)
			}
		}
		if folder == filepath.Dir(folder) {
			break
		}
	}
	return checkouts
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
