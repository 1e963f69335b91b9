package main

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"
)

//go:embed testdata/harness.h
var harness string

const runnerParameters = "(unsigned *a, const unsigned *b, unsigned *c, long n_, long s_, long t_)"

// driver returns a C program that runs the kernels, and prints a sample for each set of arguments.
func driver(kernels []kernel, answers map[string]answer) string {
	var code, calls strings.Builder
	for i, k := range kernels {
		a := answers[k.name]
		p, _ := a.plan()
		guard, watches := asC(p.Guard)
		fmt.Fprintf(&code, "%s;\nstatic unsigned optimized%d%s { return %s(a, b, c, n_, s_, t_); }\n", k.signature(), i, runnerParameters, k.name)
		fmt.Fprintf(&code, "static unsigned plain%d%s\n", i, k.plain(watches, "unsigned char"))
		unbounded := "0"
		if a.Trip.IfNoWrap != "" {
			wide := k
			wide.bound, wide.offset, wide.counter = "long", "long", "long"
			unbounded = fmt.Sprint("unbounded", i)
			fmt.Fprintf(&code, "static unsigned %s%s\n", unbounded, wide.plain("", "long"))
		}
		// Arithmetic in a claim is unbounded, which long is for these values.
		fmt.Fprintf(&code, "static void claims%d(long n, long s, long t) { long i = 0, j = s & 255; printf(\" %%d %%ld %%ld\\n\", !!(%s), (long)(%s), (long)(%s)); }\n",
			i, guard, orElse(a.Trip.Expr, "0"), orElse(a.Trip.IfNoWrap, "0"))
		mostN := 1 << 15
		if k.bound == "unsigned char" {
			mostN = 255
		}
		fmt.Fprintf(&calls, "run(%[1]d, (struct loop){optimized%[1]d, plain%[1]d, %[2]s, claims%[1]d, %[3]d, %[4]t, %[5]t, %[6]t, %[7]t, %[8]t});\n",
			i, unbounded, mostN, k.uses("n"), k.uses("s"), k.uses("t"), !strings.HasPrefix(k.offset, "unsigned"), k.decided || a.warns("wrong-code"))
	}
	return "#include <stdbool.h>\n" + harness + code.String() + "int main(void) {\nfill();\n" + calls.String() + "}\n"
}

func orElse(text, fallback string) string {
	if text == "" {
		return fallback
	}
	return text
}

// asC returns a guard as C, and the statements that watch the accesses of which it says that they do not wrap.
func asC(guard string) (condition, watches string) {
	conditions := strings.Split(strings.ReplaceAll(orElse(guard, "1"), unnamedCheck, "1"), " && ")
	watched := 0
	for i, c := range conditions {
		subject, isWrap := strings.CutSuffix(c, " does not wrap")
		if !isWrap {
			continue
		}
		position := "&" + subject
		if subject == "the counter" {
			position = "i"
		}
		watches += fmt.Sprintf("watch(%d, (long)%s);", watched, position)
		conditions[i] = fmt.Sprintf("!watched[%d].wraps", watched)
		watched++
	}
	return strings.Join(conditions, " && "), watches
}

var element = regexp.MustCompile(`\b([abc])\[([^\]]*)\]`)

// plain returns the parameters and the body of a copy that counts its iterations, and notes where it would be undefined.
func (k kernel) plain(watches, narrow string) string {
	start := "if (++count > MOST_ITERATIONS) return invalid = 1; " + watches
	code := strings.NewReplacer("START", start, "COUNTER", k.counter, "NARROW", narrow).Replace(element.ReplaceAllString(k.code, "$1[at($2)]"))
	return fmt.Sprintf("%s { %s n = n_; %s s = s_, t = t_; unsigned sum = 0; %s return sum; }", runnerParameters, k.bound, k.offset, code)
}
