package records

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"regexp"
	"strings"

	"loopls/gcc/dump"
	"loopls/loop"
)

const gccRecordSuffix = ".opt-record.json.gz"

// gccReport matches the name of GCC's record, of its vectorizer's dump, and the usual ones for the file of -fopt-info.
var gccReport = regexp.MustCompile(`\.opt-record\.json\.gz$|\.\d+t\.vect$|\.opt-?info$`)

func isGCCs(path string) bool { return gccReport.MatchString(path) }

var gccMessage = regexp.MustCompile(`(?m)^\S.*:\d+:\d+: (optimized|missed): |^;; Function `)

// isTextReport recognizes GCC's messages in a file of any name, such as a build's log.
func isTextReport(text *bufio.Reader) bool {
	start, _ := text.Peek(text.Size()) // A shorter file is as good.
	return !strings.HasPrefix(string(start), "--- !") && gccMessage.Match(start)
}

// readGCCs reads GCC's record, or its messages as text.
func (r *Reader) readGCCs(ctx context.Context, from record, file *bufio.Reader) error {
	from.inBody = true
	paths := dump.NewPaths(func(name string) string { return name })
	var attempts dump.AttemptReader
	var function string
	flush := func() {
		for _, a := range attempts.All {
			r.note(from, a.Position, function, gccVerdict(a))
		}
		attempts = dump.AttemptReader{}
	}
	defer flush()
	add := func(symbol string, m dump.Message) error {
		if symbol, _, _ = strings.Cut(symbol, "."); symbol != function && symbol != "" {
			flush()
			function = symbol
		}
		if attempts.Add(m); m.Line > 0 {
			if effect := gccEffect(m); effect != nil {
				r.note(from, m.Position, function, loop.Apply(effect))
			}
		}
		return ctx.Err()
	}

	if strings.HasSuffix(from.path, gccRecordSuffix) {
		text, err := gzip.NewReader(file)
		if err != nil {
			return err
		}
		return dump.ReadRecord(text, paths, add)
	}
	lines := bufio.NewScanner(file)
	const longestLine = 16 << 20 // A statement of C++ can name very long types.
	for lines.Buffer(nil, longestLine); lines.Scan(); {
		if m, ok := dump.ReadMessage(lines.Text(), paths); ok {
			if err := add("", m); err != nil {
				return err
			}
		}
	}
	return lines.Err()
}

func gccEffect(m dump.Message) loop.Effect {
	switch event, _ := m.Event(); {
	case event.Kind == dump.FullyUnrolled:
		return loop.Unrolled{Full: true}
	case event.Kind == dump.Unrolled:
		return loop.Unrolled{Factor: event.Count + 1}
	case event.Kind == dump.Distributed && event.Calls > 0 && event.Count == 0:
		return loop.Idiom{Call: "memset or memcpy"}
	}
	return nil
}

// gccCauses says what each of the vectorizer's checks means, as far as that can be told without the code.
var gccCauses = map[dump.Check]loop.Reason{
	dump.Nest:        {Code: loop.OuterLoop, Message: "contains a loop"},
	dump.Branches:    {Code: loop.ControlFlow, Message: "contains a branch, a second exit or a loop"},
	dump.Uncountable: {Code: loop.Uncountable, Message: "the number of iterations cannot be computed"},
	dump.Clobber:     {Code: loop.Call, Message: "contains a call or inline assembly"},
	dump.Special:     {Code: loop.UnsupportedOperation, Message: "a statement is volatile, may throw, or works on no plain number"},
	dump.Address:     {Code: loop.NotAffine, Message: "an address does not move by a fixed step"},
	dump.Pattern:     {Code: loop.UnsupportedOperation, Message: "its accesses form a pattern that GCC cannot follow"},
	dump.Carried:     {Code: loop.Recurrence, Message: "each iteration needs a value from the one before"},
	dump.Idle:        {Code: loop.NotProfitable, Message: "it does no work that vectors could share"},
	dump.Gather:      {Code: loop.MayAlias, Message: "an irregular access may overlap another"},
	dump.Dependence:  {Code: loop.Dependence, Message: "an access may reach what another iteration writes"},
	dump.EarlyExit:   {Code: loop.EarlyExit, Message: "a test can end it early"},
	dump.Overlap:     {Code: loop.MayAlias, Message: "its pointers may overlap, and GCC cannot check that at run time"},
	dump.NoCheck:     {Code: loop.MayAlias, Message: "its pointers may overlap; the cost model of `-O2` allows no run-time check, as `-O3` does"},
	dump.Access:      {Code: loop.UnsupportedOperation, Message: "the target has no vector form of an access"},
	dump.Operation:   {Code: loop.UnsupportedOperation, Message: "the target has no vector form of an operation"},
	dump.Short:       {Code: loop.NotProfitable, Message: "too few iterations"},
	dump.NoRemainder: {Code: loop.NotProfitable, Message: "the cost model of `-O2` allows no scalar remainder, as `-O3` does"},
	dump.Cost:        {Code: loop.NotProfitable, Message: "GCC estimates no gain"},
}

func gccVerdict(a *dump.Attempt) loop.Result {
	if plan := a.Plan; plan != nil {
		return loop.Apply(loop.Vectorized{Width: plan.Width, Interleave: max(plan.Interleave, 1), Scalable: plan.Scalable, OverlapChecks: plan.OverlapChecks})
	}
	reason := gccCauses[a.Symptom.Check]
	// The last try has the narrowest vectors, which the target often lacks.
	if a.Terse && a.Symptom.Check.DependsOnSize() {
		reason = loop.Reason{Message: "the report has only GCC's last try; add `-internals` to `-fopt-info` for the cause"}
	}
	reason.Code, reason.Message = cmp.Or(reason.Code, loop.Other), cmp.Or(reason.Message, "GCC gave no reason")
	return loop.Refuse(loop.PassVectorize, reason)
}
