package test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

// A markedCase is what the `//@` comments of a source and its header say.
type markedCase struct {
	path         string
	clangs, gccs []string
	flags        []string
	notOnNewest  []string // The reason why, in words.
	expectations []expectation
}

// An expectation is a marker, with the place where it is written.
type expectation struct {
	marker
	file string
	line int
}

func (e expectation) String() string { return fmt.Sprintf("%s:%d: want %s", e.file, e.line, e.text) }

func (c markedCase) needsFixes() bool {
	return slices.ContainsFunc(c.expectations, func(e expectation) bool { return e.needsFixes })
}

func headerOf(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + ".h" }

// anyMark finds what was meant to be `//@`, however it was typed.
var anyMark = regexp.MustCompile(`/[/*][/*\s]*@`)

// readCase refuses whatever it does not understand, since a marker that is skipped is a check that passes.
func readCase(path string) (markedCase, error) {
	c := markedCase{path: path}
	for _, file := range []string{path, headerOf(path)} {
		text, err := os.ReadFile(file)
		if err != nil && (file == path || !errors.Is(err, fs.ErrNotExist)) {
			return c, err
		}
		for i, line := range strings.Split(string(text), "\n") {
			if err := c.readLine(file, i+1, line); err != nil {
				return c, fmt.Errorf("%s:%d: %w", filepath.Base(file), i+1, err)
			}
		}
	}
	if len(c.expectations) == 0 {
		return c, errors.New("the case has no markers")
	}
	if c.flags == nil {
		c.flags = []string{"-O2"}
	}
	if c.clangs == nil && c.gccs == nil {
		c.clangs = testkit.Clangs[:1]
	}
	return c, nil
}

func (c *markedCase) readLine(file string, number int, line string) error {
	if !anyMark.MatchString(line) {
		return nil
	}
	code, comment, _ := strings.Cut(line, "//@ ")
	words := strings.Fields(comment)
	switch {
	case len(words) == 0 || anyMark.MatchString(code):
		return errors.New("write `//@ `, and then a setting or markers")
	case strings.TrimSpace(code) == "" && file != c.path:
		return errors.New("settings belong in the case, and markers on a loop's line")
	case strings.TrimSpace(code) == "":
		return c.set(words[0], words[1:])
	}
	for _, word := range words {
		m, err := parseMarker(word)
		if err != nil {
			return fmt.Errorf("%s: %w", word, err)
		}
		c.expectations = append(c.expectations, expectation{m, filepath.Base(file), number})
	}
	return nil
}

func (c *markedCase) set(name string, values []string) error {
	setting := map[string]*[]string{"flags:": &c.flags, "clang:": &c.clangs, "gcc:": &c.gccs, "not-on-23:": &c.notOnNewest}[name]
	switch {
	case setting == nil:
		return fmt.Errorf("%q is no setting, and a marker belongs on its loop's line", name)
	case *setting != nil || len(values) == 0:
		return fmt.Errorf("give %q once, with a value", name)
	}
	*setting = values
	if setting != &c.clangs && setting != &c.gccs {
		return nil
	}
	for i, version := range values {
		values[i] = strings.Replace(name, ":", "-", 1) + version
	}
	return oneOf("compiler", slices.Concat(testkit.Clangs, gccs), values...)
}

func TestMistakesInACaseAreErrors(t *testing.T) {
	const marked = "for (;;) {} //@ "
	read := func(text string) error {
		_, err := readCase(testkit.Write(t, t.TempDir(), "t.c", text+"\n"+marked+"+vectorize\n"))
		return err
	}
	if err := read("//@ clang: 15 22\n//@ gcc: 12 16\n//@ flags: -O3\n" + marked + "+vectorize@f:width=8,tail=masked,hvx=false -unroll:call|other hint:simd=partly"); err != nil {
		t.Fatal(err)
	}
	mistakes := []string{
		"//@ flag: -O3", "//@ flags -O3", "//@ flags:", "//@ flags: -O2\n//@ flags: -O3", "//@ clang: 2", "//@ gcc: 22", "//@ not-on-23:", "//@ +vectorize",
		"for (;;) {} //@", "for (;;) {} //@+vectorize", "for (;;) {} // @ +vectorize", "for (;;) {} /*@ +vectorize */",
	}
	for word := range strings.FieldsSeq(`vectorize show:x sam bit_exact same:x says: hides: lacks never: metadata:
		+vectorise !vectorise -vectorise:call -vectorize -vectorize:cal -vectorize:call|alias !vectorize:call !vectorize@
		+vectorize: +vectorize:wdth=8 +vectorize:scalabel=false +vectorize:width +vectorize:width=x +vectorize:hvx=no
		+vectorize:tail=mask +unroll:width=8 warn:wrongcode warn:non hint:unrol=honored hint:unroll=honoured hint:unroll
		fix:vectorise fix: loops=x loops=-1 trip= trip<=? trip>=n trip=n|`) {
		mistakes = append(mistakes, marked+word)
	}
	for _, text := range mistakes {
		if read(text) == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestMarkersThatSayNothingFail(t *testing.T) {
	c, err := readCase(testkit.Write(t, t.TempDir(), "t.c", `void g(void);
void f(int n) { //@ !vectorize warn:none hides:x loops=0
  while (n--) g(); //@ !vectorize@typo !vectorize@f lacks:calls lacks:memset
}`))
	if err != nil {
		t.Fatal(err)
	}
	got := c.failures(t, testkit.Clangs[0])
	want := []string{"2: want !vectorize,", "2: want warn:none,", "2: want hides:x,", "3: want !vectorize@typo,", "3: want lacks:calls,"}
	if !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("got %q", got)
	}
}
