package test

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"testing"

	"loopls/internal/testkit"
)

var (
	// foreignWords are those that no user wrote: reserved names, OpenMP's variables, a template's signature, a path.
	foreignWords = regexp.MustCompile(`\b_[A-Z_]\w*|\.omp[._]|\.capture_expr|\ba variable\b|std::allocator|\.operator|at /`)
	// toldOnPurpose are the helpers of complex arithmetic, which a user meets in every profile.
	toldOnPurpose = regexp.MustCompile(`__(mul|div)[sd]c3`)
)

// notWords are the fields of a report that hold a symbol, a path or clang's own remark.
var notWords = map[string]bool{"symbol": true, "block": true, "file": true, "clang": true}

func TestAnswersUseTheUsersWords(t *testing.T) {
	testkit.Slow(t)
	for _, folder := range []string{"cxx", "openmp"} {
		for _, path := range casePaths(t, filepath.Join(testkit.Root(t), "testdata", "cases", folder)) {
			t.Run(folder+"/"+filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				c, err := readCase(path)
				if err != nil {
					t.Fatal(err)
				}
				loops := build{path, testkit.Clangs[0], c.flags}.analyze(t)
				if len(loops) == 0 {
					t.Fatal("no loops")
				}
				for _, l := range loops {
					eachString(asJSON(t, l), func(text string) {
						if foreignWords.MatchString(toldOnPurpose.ReplaceAllString(text, "")) {
							t.Errorf("line %d: %s", l.Line, text)
						}
					})
				}
			})
		}
	}
}

func asJSON(t *testing.T, value any) (decoded any) {
	t.Helper()
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &decoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func eachString(value any, visit func(string)) {
	switch value := value.(type) {
	case string:
		visit(value)
	case []any:
		for _, element := range value {
			eachString(element, visit)
		}
	case map[string]any:
		for key, field := range value {
			if !notWords[key] {
				eachString(field, visit)
			}
		}
	}
}
