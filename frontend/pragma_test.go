package frontend

import (
	"fmt"
	"strings"
	"testing"
)

func parsePragma(text string) (Pragma, bool) {
	return readPragma(phraseOf([]byte(text), Span{0, len(text)}))
}

func options(p Pragma) string {
	var list []string
	for _, o := range p.Options {
		list = append(list, o.Name+"="+o.Value)
	}
	return strings.Join(list, " ")
}

func TestOptions(t *testing.T) {
	for text, want := range map[string]string{
		"clang  loop vectorize_width( 4, scalable ) unroll_count(N * (2))": "vectorize_width=4, scalable unroll_count=N * (2)",
		"unroll":                                 "unroll=",
		"unroll(4)":                              "unroll=4",
		"unroll (A) * (B)":                       "unroll=(A) * (B)",
		"GCC unroll 8":                           "unroll=8",
		"nounroll_and_jam":                       "nounroll_and_jam=",
		"omp for simd simdlen(8)":                "simd= simdlen=8",
		"omp simd reduction(+:s), aligned(p:64)": "simd= reduction=+:s aligned=p:64",
	} {
		if p, _ := parsePragma(text); options(p) != want || p.Likely != "" {
			t.Errorf("%s: got %q and the spelling %q, want %q", text, options(p), p.Likely, want)
		}
	}
}

func TestLikelySpelling(t *testing.T) {
	for text, want := range map[string]string{
		"clang vectorize(disable)":     "clang loop vectorize(disable)",
		"loop unroll(full)":            "clang loop unroll(full)",
		"clang lop vectorize_width(4)": "clang loop vectorize_width(4)",
		"clnag loop unroll(4)":         "clang loop unroll_count(4)",
		"clang loop vectorise(enabel)": "clang loop vectorize(enable)",
		"clang unroll 4":               "unroll 4",
		"unrol 4":                      "unroll 4",
		"UNROLL(4)":                    "unroll(4)",
		"no_unroll":                    "nounroll",
		"gcc unroll 2":                 "GCC unroll 2",
		"omp smid simdlen(4)":          "omp simd simdlen(4)",
		"gcc ivdep":                    "clang loop vectorize(assume_safety)",
		"clang loop_vectorize(enable)": "clang loop vectorize(enable)",
		"vectorize":                    "clang loop vectorize(enable)",
		"clang vectorize disable":      "clang loop vectorize(disable)",
		"vectorize_width 8":            "clang loop vectorize_width(8)",
		"clang nounroll":               "nounroll",
		"no unroll":                    "nounroll",
		"unroll4":                      "unroll 4",
		"openmp simd simdlen(4)":       "omp simd simdlen(4)",
		"GCC ivdep":                    "clang loop vectorize(assume_safety)",

		"once": "", "loop_count(8)": "", "pack(4)": "", "omp parallel": "", "omp single": "", "omp declare simd": "", "GCC optimize(\"unroll-loops\")": "",
		"clang fp reassociate(on)": "", "clang diagnostic push": "", "HLS pipeline II=1": "", "STDC FP_CONTRACT ON": "", "": "",
	} {
		if p, ok := parsePragma(text); p.Likely != want || ok != (want != "") {
			t.Errorf("%s: got %q, %v, want %q", text, p.Likely, ok, want)
		}
	}
}

func TestMeaningTellsTheOptionFromThePragma(t *testing.T) {
	for value, want := range map[string]string{"disable": "Do not unroll", "4": "Unroll by the given count", "": "Unroll by the given count"} {
		if got := Meaning("unroll", value); !strings.HasPrefix(got, want) {
			t.Errorf("unroll(%s) means %q", value, got)
		}
	}
}

func TestComplete(t *testing.T) {
	for prefix, want := range map[string]string{
		"#pragma cl":                                "[clang loop] 2",
		" # pragma GCC ":                            "[unroll nounroll] 0",
		"#pragma clang loop vectorize_":             "[vectorize_width vectorize_predicate] 10",
		"#pragma clang loop unroll(":                "[enable disable full] 0",
		"#pragma clang loop unroll(full) \\\r\n un": "[unroll_count] 2",
		"#pragma clang loop vectorize_width(4, ":    "[fixed scalable] 0",
		"#pragma unroll ":                           "[2 4 8] 0",
		"#define V _Pragma(\"omp simd s":            "[simdlen safelen] 1",
		"#pragma nounroll ":                         "[] 0",
		"_Pragma(\"unroll\") f":                     "[] 0",
		"#pragma clang loop unroll(full) // v":      "[] 0",
		"int unr":                                   "[] 0",
	} {
		completions, typed := Complete(prefix)
		labels := []string{}
		for _, c := range completions {
			labels = append(labels, c.Label)
		}
		if got := fmt.Sprint(labels, typed); got != want {
			t.Errorf("%q: got %s, want %s", prefix, got, want)
		}
	}
}
