package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

// A few loops of each family. `make figures` runs many more.
func TestFixesKeepResults(t *testing.T) {
	testkit.Slow(t)
	var kernels []kernel
	for _, family := range []string{"nest", "statements", "range", "idiom"} {
		kernels = append(kernels, generate(parseGrammar(shapes), family, setups[0], 0, 12)...)
	}
	found, err := trial{loopls: testkit.Binary(t), setup: setups[0]}.run(kernels)
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range found.faults {
		t.Error(fault)
	}
	if found.fixes < 20 || found.unpromised < 5 {
		t.Errorf("too few fixes ran:\n%s", found)
	}
}

// withoutCheck builds a loopls whose rewrites take every dependence to be respected.
func withoutCheck(t *testing.T) string {
	t.Helper()
	const check = "return respects(d) || p.excuses(d, respects)"
	dir, file := t.TempDir(), filepath.Join(testkit.Root(t), "advice", "rewrite", "dependences.go")
	source, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(source), check) {
		t.Fatalf("%s lacks the check that is to be removed: %v", file, err)
	}
	edited := testkit.Write(t, dir, "dependences.go", strings.Replace(string(source), check, "return true", 1))
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{file: edited}})
	if err != nil {
		t.Fatal(err)
	}
	loopls := filepath.Join(dir, "loopls")
	testkit.Output(t, "go", "build", "-overlay", testkit.Write(t, dir, "overlay.json", string(overlay)), "-o", loopls, "loopls/cmd/loopls")
	return loopls
}

func TestARewriteWithoutItsCheckIsCaught(t *testing.T) {
	testkit.Slow(t)
	kernels := generate(parseGrammar(shapes), "nest", setups[0], 0, 12)
	found, err := trial{loopls: withoutCheck(t), setup: setups[0]}.run(kernels)
	if err != nil {
		t.Fatal(err)
	}
	if found.wrong["move the loop over … inside"] == 0 {
		t.Errorf("no wrong interchange was found:\n%s", found)
	}
}

// Each edit breaks one of the terms. It must be caught, but not if its promise gives that term up.
func TestEachKindOfFaultIsCaught(t *testing.T) {
	testkit.Slow(t)
	cases := []struct{ before, after, fault, promise string }{
		{"a[i] = 1; a[i] += b[i];", "a[i] = 1 + b[i];", "memory differs", "`a` must not overlap `b`"},
		{"a[i] = 1; a[i] += c[i];", "a[i] = 1 + c[i];", "memory differs", "`a` must not overlap anything else"},
		{"keep(b[i] < 1 ? b[i] : 1);", "keep(b[i] >= 1 ? 1 : b[i]);", "a variable differs", "the loop must meet no NaN"},
		{"keep(b[i] / 3);", "keep(b[i] * (1.0f / 3));", "a variable differs", "it may round differently"},
		{"if (b[i] > 0) keep(a[i]);", "float x = a[i]; if (b[i] > 0) keep(x);", "it reads beyond", "`a[i]` must be readable"},
		{"if (a[i] > 0) a[i] = 1;", "a[i] = a[i] > 0 ? 1 : a[i];", "it writes", "`a[i]` must be writable"},
		{"keep_int((i64)k + i);", "keep_int(k + i);", "UBSan", "the sum must fit"},
		{"keep_int(i);", "int t[64]; int *p = t; p[i] = i; keep_int(p[i]);", "ASan", ""},
	}
	var variants []variant
	for _, c := range cases {
		of := func(body string) kernel {
			rules := "T: float\nN: int\nRestrict: «»\ncomment: «»\nloop: for (int i = 0; i < n; i++) { " + body + " }\n"
			return generate(parseGrammar(rules), "loop", setups[0], 0, 1)[0]
		}
		for _, promise := range []string{"", c.promise} {
			variants = append(variants, variant{fix{Title: c.after + promise, Promise: promise}, of(c.before), of(c.after).source})
		}
	}
	found, err := trial{setup: setups[0], dir: t.TempDir()}.compare(variants)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		faultOf := func(promise string) string {
			for _, fault := range found.faults {
				if headline, _, ok := strings.Cut(fault, "\nfix: "+c.after+promise+"\n"); ok {
					return headline
				}
			}
			return ""
		}
		if got := faultOf(""); !strings.Contains(got, c.fault) {
			t.Errorf("%s: got %q, want %q", c.after, got, c.fault)
		}
		if got := faultOf(c.promise); c.promise != "" && got != "" {
			t.Errorf("%s, where %s: %s", c.after, c.promise, got)
		}
	}
}
