package advice

import (
	"bytes"
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/loop"
)

func bodyPragma(text, promise string) step {
	return step{action: "add %s to the body", subjects: []string{"#pragma " + text}, bodyPragma: text, promise: promise}
}

// reorder returns two ways to let clang reorder a reduction. The loop hint touches nothing else
// in the body, but leaves a warning; the other says what it means.
func (s *site) reorder() []ladder {
	reassociate := bodyPragma("clang fp reassociate(on)", "the sum, and other floating-point arithmetic in the loop, may round differently")
	hint := addOptions("vectorize(enable)")
	hint.promise = reorderPromise
	// clang takes a sum under a condition for a reduction only with all of fast math.
	floats := &s.facts.floats
	return []ladder{{{hint}}, slices.Concat(only(plan{reassociate}, !floats.cancels()), only(plan{imprecise}, floats.allowsFastMath()))}
}

var imprecise = bodyPragma("float_control(precise, off)", "the loop must meet no NaN or infinity, and its arithmetic may round differently")

// extremum cures a minimum or maximum. No pragma does that for one written as a comparison:
// clang takes the permission for those from the flags alone.
func (s *site) extremum() ladder {
	calls, fast := s.extremumCalls(), s.facts.floats.allowsFastMath()
	noNaNs := addFlags("no code in the file may rely on NaNs or on the sign of a zero", "-fno-honor-nans", "-fno-signed-zeros")
	if s.facts.floats.testsNaN {
		return nil
	}
	return slices.Concat(only(calls, calls != nil), only(calls.with(plan{imprecise}), calls != nil && fast), only(plan{imprecise}, fast),
		only(plan{noNaNs}, !bytes.Contains(s.file.Text, []byte("isnan"))))
}

// extremumCalls rewrites the minima and maxima of all the loop's floating-point variables.
func (s *site) extremumCalls() plan {
	var p plan
	for _, store := range s.facts.stores {
		if suffix, known := map[int]string{32: "f", 64: ""}[store.bits]; known && store.float && isName(store.text) {
			if call := s.extremumCall(store.text, suffix); call.edits != nil && !p.covers(plan{call}) {
				p = append(p, call)
			}
		}
	}
	return p
}

// extremumCall rewrites each `if (x > m) m = x;`, `m = x > m ? x : m;` and `m = MAX(m, x);` of the loop as a call of fmax or fmin.
func (s *site) extremumCall(variable, suffix string) step {
	st := step{subjects: []string{variable}, promise: "the loop must meet no NaN, and a zero result may have either sign"}
	code := s.tokens()
	for i := 0; i < len(code); i++ {
		semicolon := i + max(slices.Index(code[i:].words(), ";"), 0)
		statement, last := code[i:semicolon], semicolon
		if brace := statement.until(0, "{"); brace < len(statement) && code.at(semicolon+1) == "}" {
			statement, last = slices.Concat(statement[:brace], statement[brace+1:]), semicolon+1
		}
		function, other, ok := readExtremum(statement, variable)
		if !ok {
			function, other, ok = readExtremumCall(statement, variable)
		}
		if ok && !code.isMember(i) && code.at(last+1) != "else" {
			text := variable + " = __builtin_" + function + suffix + "(" + variable + ", " + s.file.Source(other) + ");"
			st.action, st.edits, i = "compute %s with "+quote(function+suffix), append(st.edits, edit{code[i : last+1].span(), text}), last
		}
	}
	return st
}

// extremumNames are the macros and templates whose meaning is beyond doubt.
var extremumNames = map[string]string{
	"MAX": "fmax", "max": "fmax", "FFMAX": "fmax", "std::max": "fmax",
	"MIN": "fmin", "min": "fmin", "FFMIN": "fmin", "std::min": "fmin",
}

// readExtremumCall takes apart `m = MAX(m, x)`.
func readExtremumCall(statement tokens, variable string) (function string, other frontend.Span, ok bool) {
	open := statement.until(0, "(")
	if !statement.startsWith(0, variable, "=") || statement.until(open+1) != len(statement)-1 {
		return "", other, false
	}
	function, arguments := extremumNames[strings.Join(statement[2:open].words(), "")], statement.arguments(open)
	own := slices.IndexFunc(arguments, func(a tokens) bool { return len(a) == 1 && a.at(0) == variable })
	if function == "" || len(arguments) != 2 || own < 0 || !isPure(arguments[1-own]) {
		return "", other, false
	}
	return function, arguments[1-own].span(), true
}

// readExtremum takes apart a statement that keeps in a variable the larger or the smaller of it and another value.
func readExtremum(statement tokens, variable string) (function string, other frontend.Span, ok bool) {
	var test, taken, kept tokens // The variable becomes taken if the test holds, and else kept.
	switch {
	case statement.startsWith(0, "if", "("):
		end := statement.until(2)
		if !statement.startsWith(end+1, variable, "=") {
			return "", other, false
		}
		test, taken, kept = statement[2:end], statement[end+3:], statement[end+1:end+2]
	case statement.startsWith(0, variable, "="):
		question, colon := statement.until(2, "?"), statement.until(2, ":")
		if question >= colon || colon == len(statement) {
			return "", other, false
		}
		test, taken, kept = statement[2:question], statement[question+1:colon], statement[colon+1:]
	}
	if test.at(0) == "(" && test.until(1) == len(test)-1 {
		test = test[1 : len(test)-1]
	}
	condition := strings.Join(test.words(), "")
	first, second := strings.Join(taken.words(), ""), strings.Join(kept.words(), "")
	if first == variable {
		taken = kept
	}
	if first != variable && second != variable || !isPure(taken) {
		return "", other, false
	}
	for _, orEqual := range []string{"", "="} {
		switch condition {
		case first + ">" + orEqual + second, second + "<" + orEqual + first:
			return "fmax", taken.span(), true
		case first + "<" + orEqual + second, second + ">" + orEqual + first:
			return "fmin", taken.span(), true
		}
	}
	return "", other, false
}

// isPure reports whether an expression may be evaluated once instead of twice.
func isPure(code tokens) bool {
	for i, t := range code {
		calls := t.IsName() && code.at(i+1) == "(" && t.Text != "abs" && !strings.HasPrefix(strings.TrimPrefix(t.Text, "__builtin_"), "fabs")
		if calls || code.isOneOf(i, "+-") && code.at(i+1) == t.Text {
			return false
		}
	}
	return len(code) > 0 && !code.has("=", "?", ",", "&", "|")
}

// checksErrno reports whether the loop's function may want to hear of a math function's error.
func (s *site) checksErrno() bool {
	return s.function != nil && tokens(s.file.Lex(s.function.Body)).has("errno")
}

func withoutErrno() step {
	return addFlags("no code in the file may read `errno` after a math function", "-fno-math-errno")
}

// vectorLibraries lists, by parts of a triple, the libraries of vector math that are usual there, the likeliest first.
// Intel's SVML is not among them: at every level of x86-64, clang calls routines of it that are too wide.
var vectorLibraries = []struct {
	architecture, system, name, link string
	since                            int // An earlier clang takes the flag too, and calls the functions of x86.
}{
	{"", "apple", "Accelerate", "`-framework Accelerate`", 0},
	{"x86_64", "linux-gnu", "libmvec", "glibc's `-lmvec`", 0},
	{"aarch64", "linux-gnu", "libmvec", "`-lmvec` of glibc 2.40 or later", 21},
	{"aarch64", "linux", "SLEEF", "SLEEF's `-lsleefgnuabi`", 0},
	{"riscv64", "linux", "SLEEF", "SLEEF's `-lsleef`", 0},
}

func (s *site) vectorMath() ladder {
	var rungs ladder
	for _, library := range vectorLibraries {
		if !strings.HasPrefix(s.command.Triple, library.architecture) || !strings.Contains(s.command.Triple, library.system) ||
			s.command.Compiler.Major < library.since {
			continue
		}
		p := plan{addFlags("link with "+library.link+"; its results may differ in the last bits", "-fveclib="+library.name)}
		if !s.hasFlag("-fno-math-errno", "-ffast-math", "-Ofast") {
			if s.checksErrno() {
				return nil
			}
			p = append(plan{withoutErrno()}, p...)
		}
		rungs = append(rungs, p)
	}
	return rungs
}

// complexArithmetic cures the calls that C's rules on infinite complex numbers cause.
func complexArithmetic(r loop.Reason) ladder {
	if !slices.ContainsFunc(printed(r.Subjects), func(callee string) bool { return strings.HasPrefix(callee, "__") && strings.HasSuffix(callee, "c3") }) {
		return nil
	}
	const promise = "the loop must meet no NaN or infinity, no intermediate product may overflow, and results may round differently"
	return ladder{{bodyPragma("STDC CX_LIMITED_RANGE ON", promise)}}
}
