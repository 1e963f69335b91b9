package gccvector

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"loopls/explain/vector"
	"loopls/gcc/assembly"
	"loopls/gcc/dump"
	"loopls/gcc/trace"
	"loopls/loop"
)

// obstacleWords complete "calls f, which ...".
var obstacleWords = map[loop.ObstacleKind]string{
	loop.Undefined:       "is not defined in this file",
	loop.TooLarge:        "GCC judged too large to inline",
	loop.MarkedNoInline:  "is marked `noinline`",
	loop.Weak:            "the linker may replace, so that it cannot be inlined; make it `static`, or build with `-fno-semantic-interposition`",
	loop.Recursive:       "is recursive and so was not inlined",
	loop.OtherFeatures:   "needs other CPU features and so was not inlined",
	loop.OtherAttributes: "is built with other attributes than its caller and so was not inlined",
	loop.OtherObstacle:   "was not inlined",
}

// probes start the names of the functions that instrumentation calls, with the flag that adds each.
var probes = []struct{ prefix, flag string }{
	{"__ubsan_", "-fsanitize=undefined"}, {"__asan_", "-fsanitize=address"}, {"__tsan_", "-fsanitize=thread"},
	{"__addv", "-ftrapv"}, {"__subv", "-ftrapv"}, {"__mulv", "-ftrapv"}, {"__cyg_profile_", "-finstrument-functions"},
}

func (e explainer) call() *loop.Reason {
	inCall := e.Check == dump.Operation && calledIn.MatchString(e.Statement)
	if !e.stoppedAtShape() && !e.failed(dump.Clobber, dump.Special, dump.Uncountable, dump.NoVectorType) && !inCall {
		return nil
	}
	if e.stoppedAtShape() {
		// A failed check never comes back, so its call lies outside the cycle.
		if r := e.instrumentation(); r != nil {
			return r
		}
	}
	calls := slices.DeleteFunc(slices.Clone(e.Body), func(in *assembly.Instruction) bool { _, isCall := in.Callee(); return !isCall })
	if len(calls) == 0 {
		return cmp.Or(e.innerBlockMove(), e.callWrittenOut())
	}
	// The call that GCC named is the best answer, and any function a better one than a block move.
	weight := func(in *assembly.Instruction) int {
		callee, _ := in.Callee()
		_, through := e.frame(in)
		return 4*count(in.Line == e.Line) + 2*count(!slices.Contains(blockMoves, callee)) + count(through == "")
	}
	return e.describeCall(slices.MaxFunc(calls, func(a, b *assembly.Instruction) int { return weight(a) - weight(b) }))
}

func (e explainer) instrumentation() *loop.Reason {
	for _, in := range e.Code {
		callee, _ := in.Callee()
		for _, probe := range probes {
			if strings.HasPrefix(callee, probe.prefix) {
				return e.blame(in, loop.Instrumentation, quote(probe.flag)+" adds a check to each iteration", "", loop.Verbatim(probe.flag))
			}
		}
	}
	return nil
}

var blockMoves = []string{"memset", "memcpy", "memmove"}

func (e explainer) innerLoopBecameCall() bool {
	return slices.ContainsFunc(e.Inner, func(c *trace.Copy) bool {
		return slices.ContainsFunc(c.Effects, func(effect loop.Effect) bool { return effect.Pass() == loop.PassIdiom })
	})
}

// innerBlockMove explains a statement that GCC put in place of an inner loop, and that is too short to stay a call.
func (e explainer) innerBlockMove() *loop.Reason {
	for _, c := range e.Inner {
		replaced := slices.ContainsFunc(c.Effects, func(effect loop.Effect) bool { return effect.Pass() == loop.PassIdiom })
		if replaced && !c.Repeats && e.failed(dump.Clobber, dump.NoVectorType) && e.Within(c.Source.First, c.Source.Last) {
			return reason(loop.OuterLoop, "its inner loop already handles a whole block at once", e.inLoop(c.Source.Position))
		}
	}
	return nil
}

// arithmeticHelper matches the functions of libgcc, whose names end in the machine modes that they work on.
var arithmeticHelper = regexp.MustCompile(`^__(aeabi_\w+|[a-z]+[sdtx][fi]\d?)$`)

// callWrittenOut explains a call that the vectorizer saw, and that the code generator then turned into instructions.
func (e explainer) callWrittenOut() *loop.Reason {
	called := calledIn.FindStringSubmatch(e.Statement)
	if called == nil || strings.HasPrefix(e.Statement, "__asm__") {
		return nil
	}
	name := called[1]
	if internal, ok := strings.CutPrefix(name, "."); ok { // GCC's own, such as .SQRT.
		name = strings.ToLower(internal)
	}
	if plain := strings.TrimPrefix(name, "__builtin_"); slices.Contains(blockMoves, plain) {
		name = plain
	}
	if instruction, _ := vector.MathFunction(strings.TrimPrefix(name, "__builtin_")); instruction {
		name = strings.TrimPrefix(name, "__builtin_")
		return e.blameStatement(loop.Call, "calls "+quote(name), ", which has no vector form with these flags", loop.Name(name))
	}
	return e.blameStatement(loop.Call, "uses "+quote(name), ", which has no vector form with these flags", loop.Name(name))
}

// inLibmvec matches the functions that glibc has vector forms of, in some release and on some target.
var inLibmvec = regexp.MustCompile(`^(__)?(a?(sin|cos|tan)(h|pi)?|atan2(pi)?|sincos|exp(2|10)?(m1)?|log(2|10)?(p1)?|log1p|pow|cbrt|rsqrt|erfc?|hypot)f?(_finite)?$`)

func (e explainer) describeCall(in *assembly.Instruction) *loop.Reason {
	const unlessFastMath = ", unless `-ffast-math` is on"
	symbol, _ := in.Callee()
	name := e.Demangle(symbol)
	written, _, isWritten := strings.Cut(e.Text.ExpressionAt(in.Position), "(")
	calls := func(rest string, detail loop.Detail) *loop.Reason {
		r := e.blame(in, loop.Call, "calls "+quote(name), rest, loop.Name(name))
		r.Detail = detail
		return r
	}
	instruction, library := vector.MathFunction(symbol)
	switch {
	case symbol == "" && isWritten && written != "":
		return e.blame(in, loop.Call, "calls through "+quote(written), "", loop.Verbatim(written))
	case symbol == "":
		return e.blame(in, loop.Call, "makes an indirect call", "")
	case library && !inLibmvec.MatchString(symbol):
		return calls(", which has no vector form, not even in glibc's `libmvec`", "")
	case library && e.FastMath:
		return calls(", which GCC finds no vector form of with this C library and target", "")
	case library:
		return calls(", which GCC has a vector form of only with `-ffast-math` and glibc's `libmvec`", loop.NoVectorMath)
	case instruction && !e.Flags.NoMathErrno && (strings.HasPrefix(symbol, "sqrt") || strings.HasPrefix(symbol, "l")):
		return calls(", which may set `errno`", loop.SetsErrno)
	case instruction:
		return calls(", which has no vector form with these flags", "")
	case strings.HasPrefix(symbol, "__mul") && strings.HasSuffix(symbol, "c3"):
		return e.blame(in, loop.Call, "complex multiplication calls "+quote(symbol)+" for NaNs", unlessFastMath, loop.Name(symbol))
	case strings.HasPrefix(symbol, "__div") && strings.HasSuffix(symbol, "c3"):
		return e.blame(in, loop.Call, "complex division calls "+quote(symbol), unlessFastMath, loop.Name(symbol))
	case arithmeticHelper.MatchString(symbol):
		return calls(", since the target has no instruction for this arithmetic", "")
	case slices.Contains(blockMoves, symbol) && !strings.Contains(written, "mem") && e.innerLoopBecameCall():
		return e.blame(in, loop.Call, "its inner loop became a call of "+quote(symbol), "", loop.Name(symbol))
	case slices.Contains(blockMoves, symbol):
		return calls("", "")
	}
	obstacle := e.WhyNotInlined(symbol, in.Position)
	rest := ", which " + obstacleWords[obstacle.Kind]
	if obstacle.Kind == loop.ForbiddenByFlag {
		rest = ", which " + quote(obstacle.Text) + " keeps from being inlined"
	} else if obstacle.Text != "" {
		rest += "; GCC says: " + obstacle.Text
	}
	r := calls(rest, "")
	if r.Obstacle = obstacle; obstacle.Kind.HasBody() {
		r.Detail = loop.NotInlined
	}
	return r
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
