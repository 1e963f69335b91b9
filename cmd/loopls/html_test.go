package main

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"loopls/internal/testkit"
	"loopls/loop"
)

// A browser shows one report in Chromium.
type browser struct {
	*rod.Page
	t *testing.T
}

func browse(t *testing.T, page string) browser {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.html")
	write(t, path, page)
	chromium, err := exec.LookPath("chromium")
	must(t, err)
	process := launcher.New().Bin(chromium).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").Set("host-resolver-rules", "MAP * ~NOTFOUND")
	control, err := process.Launch()
	must(t, err)
	t.Cleanup(func() { process.Kill(); process.Cleanup() })
	tab := rod.New().ControlURL(control).Timeout(time.Minute).WithPanic(func(cause any) { t.Fatalf("%v\n%s", cause, debug.Stack()) }).MustConnect().MustPage()
	go tab.EachEvent(func(e *proto.RuntimeExceptionThrown) { t.Error(e.ExceptionDetails.Exception.Description) })()
	return browser{tab.MustNavigate((&url.URL{Scheme: "file", Path: path}).String()).MustWaitLoad(), t}
}

// sees waits until a visible element shows text.
func (b browser) sees(selector, text string) *rod.Element {
	b.t.Helper()
	found, err := b.ElementByJS(rod.Eval(`(s, text) => [...document.querySelectorAll(s)].find((e) => e.checkVisibility() && e.textContent.includes(text)) ?? null`, selector, text))
	if err != nil {
		b.t.Fatalf("no %s shows %q: %v", selector, text, err)
	}
	return found
}

func TestHTML(t *testing.T) {
	testkit.Slow(t)
	enterProject(t)
	saveBaseline(t, ".")
	loseMix(t)
	b := browse(t, invoke(t, "check", "--format", "html", "--baseline", "old.json", ".").expect(t, exitGate).out)

	b.sees("#since .lost", "1 lost")
	b.sees("#outcome-cards a", "3 refused")
	b.sees("#causes a", "call").MustClick()
	b.sees("#count", "2 of 4 loops")
	b.sees("#columns button", "Function").MustClick().MustType(input.Enter)
	b.sees("#rows a:first-child", "trace.c:10 src/").MustClick()
	b.sees(".line.chosen .keyword", "for")
	b.sees(".verdict:has(+ .chosen)", "not vectorized: calls log_sample")
	b.sees("#story", "Trip count: max(n, 0)")
	b.sees(".comment", `</script><img src=x onerror="document.title='broken'">`)
	if images := b.MustElements("img"); len(images) > 0 {
		t.Error("source text became markup")
	}

	b.sees("nav a", "Changes").MustClick()
	b.sees(".change.lost", "no longer vectorized: calls clip").MustClick()
	b.sees("#story h2", "src/mix.c:8 in mix")
}

func TestHTMLDrawsOnlyWhatIsInSight(t *testing.T) {
	testkit.Slow(t)
	enterProject(t)
	model := invoke(t, "check", "--format", "json", "--function", "mix", "src/mix.c").expect(t, 0).report(t).Units[0]
	large := loop.Report{Schema: loop.Schema}
	for file := range 200 {
		u := loop.MapFiles(model, func(string) string { return fmt.Sprintf("src/%03d.c", file) })
		for line := range 99 {
			l := u.Loops[0]
			l.Line += line + 1
			u.Loops = append(u.Loops, l)
		}
		large.Units = append(large.Units, u)
	}
	text, err := json.Marshal(large)
	must(t, err)
	write(t, "large.json", string(text))
	b := browse(t, invoke(t, strings.Fields("merge --format html large.json")...).expect(t, 0).out)

	b.sees("nav a", "Loops").MustClick()
	b.sees("#count", "20,000 of 20,000 loops")
	b.MustEval(`() => { document.getElementById("scroller").scrollTop = 1e9; }`)
	b.sees("#rows a:last-child", "199.c:105")
	if rows := len(b.MustElements("#rows a")); rows > 100 {
		t.Errorf("%d rows are drawn", rows)
	}
	b.MustElement("#search").MustInput("src/123")
	b.sees("#count", "100 of 20,000 loops")
}

// threeTargets is a report on which only the second target has lost something.
func threeTargets(t *testing.T, more ...string) string {
	t.Helper()
	enter(t)
	targets := strings.Fields("--target avx2 --target neon --target hexagon a.c")
	write(t, "a.c", gainLoop)
	saveBaseline(t, targets...)
	write(t, "a.c", "float clip(float);\nvoid first(int *v) { while (*v) v++; }\n"+strings.Replace(gainLoop, "*= by", "*= BY(i)", 1))
	edit(t, "a.c", "float clip", "#ifdef __aarch64__\n#define BY(i) clip(v[i])\n#else\n#define BY(i) by\n#endif\nfloat clip")
	return invoke(t, slices.Concat(strings.Fields("check --format html --baseline old.json"), more, targets)...).expect(t, exitGate).out
}

func TestHTMLLinksByLoopAndTarget(t *testing.T) {
	testkit.Slow(t)
	b := browse(t, threeTargets(t))
	b.sees("#headline", "2 loops in 1 file, 6 verdicts")
	b.sees("nav a", "Changes").MustClick()
	b.sees(".change.lost", "neon").MustClick()
	b.sees("#story", "aarch64")
	b.sees(".verdict:focus", "neon: not vectorized: calls clip")

	// The same address, in a report that lists other loops.
	address := b.MustEval(`() => location.hash`).Str()
	b = browse(t, threeTargets(t, "--outcome", "refused"))
	b.sees("#filter", "--outcome refused")
	b.MustEval(`(address) => { location.hash = address; }`, address)
	b.sees(".verdict:focus", "neon: not vectorized: calls clip")

	b = browse(t, threeTargets(t, "--outcome", "done"))
	b.MustEval(`(address) => { location.hash = address; }`, address)
	b.sees("#story .change", "no longer vectorized")
	b.sees("#story", "only the loops that pass --outcome done")
}

func TestHTMLLinkFollowsALoopAmongItsTwins(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	const adds, calls = "for (int i = 0; i < n; i++) v[i] += i; ", "for (int i = 0; i < n; i++) notify(i); "
	open := func(loops, address string) browser {
		write(t, "a.c", "void notify(int);\nvoid f(int *v, int n) { "+loops+"}\n")
		b := browse(t, invoke(t, "check", "--format", "html", "a.c", "--", "-O2").expect(t, 0).out)
		b.MustEval(`(address) => { location.hash = address; }`, address)
		return b
	}
	address := *open(calls, "loops").sees("#rows a", "calls notify").MustAttribute("href")
	open(adds+calls, address).sees(".verdict:focus", "column 64: not vectorized: calls notify")
	open(adds, address).sees("#story", "The linked loop has been edited or removed")
}

func TestHTMLQuotesNoSourceUnderAnOldShard(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	write(t, "a.c", gainLoop)
	saveBaseline(t, "--target", "neon", "a.c")
	write(t, "a.c", "int added_since;\n"+gainLoop)
	write(t, "new.json", invoke(t, "check", "--format", "json", "--target", "avx2", "a.c").expect(t, 0).out)
	write(t, "a.c", gainLoop)
	// The first verdict is of the text at hand, and the second is not.
	if page := invoke(t, "merge", "--format", "html", "old.json", "new.json").expect(t, 0, "has changed since").out; strings.Contains(page, "void gain") {
		t.Error("the source is shown under a verdict of another text")
	}
}

func TestHTMLNeverCountsWhatWasNotCompared(t *testing.T) {
	testkit.Slow(t)
	enterProject(t)
	saveBaseline(t, ".")
	b := browse(t, invoke(t, "check", "--format", "html", ".").out)
	b.MustEval(`() => { location.hash = "changes"; }`)
	b.sees("#changes", "Nothing was compared")

	write(t, "src/mix.c", "int broken(")
	b = browse(t, invoke(t, "check", "--format", "html", "--baseline", "old.json", ".").out)
	b.sees("#since .lost", "Losses not known")
	invoke(t, "check", "--baseline", "old.json", ".").expect(t, 2, "changed; not known for 1 file")
}

func TestHTMLTableByKeyboardAndOnAPhone(t *testing.T) {
	testkit.Slow(t)
	enter(t)
	const long = "a/very/long/path/that/leads/to/the/sources/many.c"
	must(t, os.MkdirAll(filepath.Dir(long), 0o750))
	text := "void fill(char *const *p, int n) { for (int i = 0; i < n; i++) (*p)[i] += 1; }\n"
	for i := range 80 {
		text += fmt.Sprintf("void call%d(void (*f)(void), int n) { while (n--) f(); }\n", i)
	}
	write(t, long, text)
	b := browse(t, invoke(t, "check", "--format", "html", "--fixes", long, "--", "-O2").expect(t, 0).out)
	b.sees("nav a", "Loops").MustClick()
	b.sees("#rows a", "many.c:1 ").MustFocus()
	for line := 2; line <= 70; line++ {
		b.Keyboard.MustType(input.Tab)
		b.sees("#rows a:focus", fmt.Sprintf("many.c:%d ", line))
	}
	b.Keyboard.MustType(input.Enter)
	b.sees("#story h2", "in call68")
	b.MustEval(`() => history.back()`)
	b.sees("#rows a:focus", "many.c:70 ")

	b.sees("#columns button", "Function").MustClick().MustType(input.Enter)
	b.MustReload().MustWaitLoad()
	b.sees("#rows a:first-child", "fill")

	b.MustSetViewport(390, 700, 1, true)
	b.MustElement("#mark").MustSelect("With a fix")
	b.sees("#count", "1 of 81")
	if width := b.sees("#rows a span", "not vectorized").MustShape().Box().Width; width < 300 {
		t.Errorf("the verdict is %v pixels wide", width)
	}
	b.sees("#rows a", "fill").MustClick()
	b.sees(".diff .removed", "(*p)[i] += 1")
	if width := b.MustElement("#code").MustShape().Box().Width; width < 380 {
		t.Errorf("the source is %v pixels wide", width)
	}
}
