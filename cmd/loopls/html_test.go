package main

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"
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
	tab := rod.New().ControlURL(control).Timeout(time.Minute).WithPanic(func(cause any) { t.Fatal(cause) }).MustConnect().MustPage()
	go tab.EachEvent(func(e *proto.RuntimeExceptionThrown) { t.Error(e.ExceptionDetails.Exception.Description) })()
	return browser{tab.MustNavigate((&url.URL{Scheme: "file", Path: path}).String()).MustWaitLoad(), t}
}

// sees waits until a visible element shows text.
func (b browser) sees(selector, text string) *rod.Element {
	b.t.Helper()
	found, err := b.ElementByJS(rod.Eval(`(s, text) => [...document.querySelectorAll(s)].find((e) => e.checkVisibility() && e.innerText.includes(text)) ?? null`, selector, text))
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
	b.sees("#columns button", "Function").MustClick().MustClick()
	b.sees("#rows a:first-child", "src/trace.c:10").MustClick()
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
	b.sees("#rows a:last-child", "src/199.c:105")
	if rows := len(b.MustElements("#rows a")); rows > 100 {
		t.Errorf("%d rows are drawn", rows)
	}
	b.MustElement("#search").MustInput("src/123")
	b.sees("#count", "100 of 20,000 loops")
}
