package dump

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loopls/loop"
)

// An Attempt is the vectorizer's work on one copy of a loop.
type Attempt struct {
	loop.Position
	Plan    *Plan   // Nil if it was refused.
	Symptom Symptom // Of a refusal: that of the first try, as a rule.

	Stuck     []string        // The variables that carry a value which is no counter and no reduction. "" is one without a name.
	Irregular []loop.Position // The accesses whose addresses do not move by a fixed step.
	Unproven  []loop.Position // The accesses that may overlap another.
	Exits     int             // How many it has, if GCC got as far as counting them. Only those since version 14 do.
	Uncounted bool            // It has no count, and GCC went on anyway, as it does since version 16.
	Terse     bool            // The report has no internals, so the symptom is that of the last try.
	Nested    bool            // It held a loop when the vectorizer saw it.
	Gaps      bool            // A vector load would read past the last element, so some iterations are always left over.
	Lanes     int             // How many iterations a vector of the first try holds, or 0.
}

// A Plan is how the vectorizer says that a loop runs.
type Plan struct {
	Width, Interleave int
	Bytes             int // Of a vector; 0 if Scalable.
	Scalable          bool
	Masked            bool
	Remainder         bool
	EarlyExit         bool
	OverlapChecks     bool
	Versioned         bool // Some check chooses between it and a scalar loop.
	CounterChecked    bool // One of those is that its counter does not wrap.
	Outer             bool // The lanes run the loop inside it side by side.
	MinTrip           int
	EpilogueWidth     int
	Reductions        []string // The variables.
	Ordered           bool     // A floating-point reduction takes its lanes one by one.
}

// A try is the analysis for one vector size. GCC starts with the widest, and its last word is about the narrowest.
type try struct {
	plan    Plan
	symptom Symptom
	// fresh says that the last "missed" line was the symptom's.
	fresh    bool
	formSeen bool
	phi      string // The variable that is being classified.
}

// An AttemptReader reads the vectorizer's messages in order. It mirrors vect_analyze_loop:
//
//	t.c:2:21: note:   vectorization factor = 8
//	t.c:2:21: missed:  some scalar iterations would need to be peeled
//	t.c:2:21: note:  ***** Analysis failed with vector mode V8SF
type AttemptReader struct {
	All []*Attempt

	open      *Attempt // Nil between attempts.
	terse     *Attempt // The last one, in a report without internals.
	try       try
	succeeded map[string]Plan // By vector mode.
	chosen    []Plan          // The loop's plan, then those of its epilogues.

	counterChecked bool // It is said once, before the tries.
}

var (
	functionHeader = regexp.MustCompile(`^;; Function .*\(\S+, funcdef_no=(\d+)`)
	vectorizedLoop = regexp.MustCompile(`^(?:epilogue )?loop vectorized using (masked )?(?:(\d+) byte)?(?:.* unroll factor (\d+))?`)
	firstNumber    = regexp.MustCompile(`\d+`)
	// A source variable keeps its name before the version. GCC's own have none, or one of these.
	ssaName      = regexp.MustCompile(`^([A-Za-z]\w*)_\d+ `)
	madeVariable = regexp.MustCompile(`^(prephitmp|pretmp|iftmp|ivtmp|cstore|patt|ifc)$`)
)

// costOfCounterCheck starts a line without a place. In older releases it is the only word about that check.
const costOfCounterCheck = "cost model: Adding cost of checks for loop versioning niters"

// ReadVectorizer returns the attempts in the vectorizer's dump, by the number of their function.
func ReadVectorizer(text string, paths Paths) map[int][]*Attempt {
	all, number := map[int][]*Attempt{}, 0
	var r AttemptReader
	for line := range strings.Lines(text) {
		if line[0] == ' ' { // The code after the pass.
			continue
		}
		if line[0] == ';' {
			if header := functionHeader.FindStringSubmatch(line); header != nil {
				all[number], r = r.All, AttemptReader{}
				number, _ = strconv.Atoi(header[1])
			}
		} else if strings.HasPrefix(line, costOfCounterCheck) {
			r.try.plan.CounterChecked = true
		} else if m, ok := ReadMessage(line, paths); ok {
			r.Add(m)
		}
	}
	all[number] = r.All
	return all
}

// Add takes in the next message.
func (r *AttemptReader) Add(m Message) {
	switch {
	case m.Text == "=== analyze_loop_nest ===":
		*r = AttemptReader{All: r.All, open: &Attempt{Position: m.Position}, succeeded: map[string]Plan{}}
		r.All = append(r.All, r.open)
	case r.open == nil:
		r.addVerdict(m)
	case m.Kind == Missed:
		r.addObjection(m)
	case m.Kind == Optimized:
		r.addSuccess(m.Text)
	default:
		r.addNote(m.Text)
	}
}

// addVerdict reads a report without GCC's internals, which has only the verdict and the last try's objection.
func (r *AttemptReader) addVerdict(m Message) {
	last := r.terse
	said, vectorized := ReadSuccess(m.Text)
	switch {
	case vectorized && last != nil && last.Plan != nil && last.Position == m.Position && said.Bytes < last.Plan.Bytes: // Its epilogue.
	case vectorized, m.Text == refused:
		r.terse = &Attempt{Position: m.Position, Terse: true}
		if r.All = append(r.All, r.terse); vectorized {
			r.terse.Plan = &said
		}
	case last != nil && last.Plan == nil && last.Symptom.Check == 0 && m.Kind == Missed:
		last.Symptom, _ = ReadSymptom(m)
		r.terse = nil
	}
}

const refused = "couldn't vectorize loop"

func (r *AttemptReader) addObjection(m Message) {
	a, t := r.open, &r.try
	switch {
	case m.Text == refused:
		r.endTry()
		r.open = nil
		return
	case strings.HasPrefix(m.Text, "Unknown def-use cycle"):
		a.Stuck = addOnce(a.Stuck, t.phi)
	case strings.HasPrefix(m.Text, "Data access with gaps"):
		a.Gaps = true
	case strings.HasPrefix(m.Text, "failed: evolution of"):
		a.Irregular = addOnce(a.Irregular, m.Position)
	case strings.HasPrefix(m.Text, "versioning for alias required"):
		a.Unproven = addOnce(a.Unproven, m.Position)
		return
	case strings.HasPrefix(m.Text, "Build SLP"), strings.HasPrefix(m.Text, "can't operate on partial"):
		return // GCC goes on another way.
	}
	s, vague := ReadSymptom(m)
	switch {
	case s.Check == 0:
	case !vague || !t.fresh:
		t.symptom = s
	case t.symptom.Statement == "" && s.Statement != "":
		t.symptom.Position, t.symptom.Statement = s.Position, s.Statement
	}
	t.fresh = s.Check != 0
}

func addOnce[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// endTry keeps the first try's objection, unless other vectors got past that one.
func (r *AttemptReader) endTry() {
	known := r.open.Symptom.Check
	mayPass := known == 0 || known == Short || known.DependsOnSize()
	s := r.try.symptom
	// A narrower vector can fit within a dependence's distance. That counts where only the cost model of -O2 is left in its way.
	fitsDistance := known == Dependence && s.Check == NoRemainder
	if mayPass && s.Check > known || fitsDistance {
		r.open.Symptom, r.open.Lanes = s, r.try.plan.Width
	}
	r.try = try{}
}

func (r *AttemptReader) addNote(text string) {
	t := &r.try
	starts := func(prefix string) bool { return strings.HasPrefix(text, prefix) }
	number := func() int { n, _ := strconv.Atoi(firstNumber.FindString(text)); return n }
	mode := text[strings.LastIndexByte(text, ' ')+1:]
	switch {
	case starts("Analyze phi: "):
		t.phi = variableOf(text[len("Analyze phi: "):])
	case starts("Loop has ") && strings.HasSuffix(text, "exits."):
		r.open.Exits = number()
	case starts("Loop being analyzed as uncounted"):
		r.open.Uncounted = true
	case starts("Considering outer-loop vectorization"):
		r.open.Nested = true
	case starts("=== vect_analyze_loop_form"):
		// The check calls itself for the inner loop.
		r.open.Nested, t.formSeen = r.open.Nested || t.formSeen, true
	case starts("Detected reduction"):
		t.plan.Reductions = addOnce(t.plan.Reductions, t.phi)
	case starts("vectorization factor = "), starts("Updating vectorization factor to "):
		t.plan.Width = number()
	case starts("Runtime profitability threshold = "):
		t.plan.MinTrip = number()
	case starts("using an in-order"):
		t.plan.Ordered = true
	case starts("operating on partial vectors"):
		t.plan.Masked = true
	case starts("epilog loop required"):
		t.plan.Remainder = true
	case starts("=== vect_analyze_early_break_dependences"):
		t.plan.EarlyExit = true
	case starts("***** Analysis succeeded"):
		r.succeeded[mode], r.try = t.plan, try{}
	case starts("***** Analysis"):
		r.endTry()
	case starts("***** Choosing"):
		r.chosen = append(r.chosen, r.succeeded[mode])
	case starts("trying to apply versioning") && r.open.Plan != nil:
		r.open.Plan.Versioned = true
	case starts("Loop to be versioned with niter assumption"):
		r.counterChecked = true
	case starts("OUTER LOOP VECTORIZED") && r.open.Plan != nil:
		r.open.Plan.Outer = true
	}
}

// variableOf returns "state" for "state_12 = PHI <...>", and "" for a value that GCC made up.
func variableOf(phi string) string {
	found := ssaName.FindStringSubmatch(phi)
	if found == nil || madeVariable.MatchString(found[1]) {
		return ""
	}
	return strings.Clone(found[1])
}

func (r *AttemptReader) addSuccess(text string) {
	a := r.open
	if strings.HasPrefix(text, "loop versioned for vectorization because of possible aliasing") && a.Plan != nil {
		a.Plan.OverlapChecks = true
	}
	said, ok := ReadSuccess(text)
	if !ok {
		return
	}
	var plan Plan
	if len(r.chosen) > 0 {
		plan, r.chosen = r.chosen[0], r.chosen[1:]
	}
	plan.Width = cmp.Or(plan.Width, said.Width)
	if a.Plan != nil { // Before GCC 16, an epilogue is announced in the same words.
		if plan.Width == 0 && !a.Plan.Scalable { // GCC 11 does not say which try it chose for one.
			plan.Width = a.Plan.Width * said.Bytes / a.Plan.Bytes
		}
		a.Plan.EpilogueWidth = cmp.Or(a.Plan.EpilogueWidth, plan.Width)
		return
	}
	plan.Bytes, plan.Scalable, plan.Masked = said.Bytes, said.Scalable, plan.Masked || said.Masked
	plan.CounterChecked = plan.CounterChecked || r.counterChecked
	plan.Interleave = max(said.Width/max(plan.Width, 1), 1)
	a.Plan, a.Symptom = &plan, Symptom{}
}

// ReadSuccess reads the announcement of a vector loop. Only GCC 16 gives its Width.
func ReadSuccess(text string) (plan Plan, ok bool) {
	found := vectorizedLoop.FindStringSubmatch(text)
	if found == nil {
		return plan, false
	}
	plan.Bytes, _ = strconv.Atoi(found[2])
	plan.Width, _ = strconv.Atoi(found[3])
	plan.Masked, plan.Scalable = found[1] != "", plan.Bytes == 0
	return plan, true
}
