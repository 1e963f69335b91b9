package dump

import "testing"

// The lines are from the dumps of releases that the marked cases do not run on.

func onlyAttempt(t *testing.T, lines string) *Attempt {
	t.Helper()
	text := ";; Function f (f, funcdef_no=7)\nt.c:6:3: note:  === analyze_loop_nest ===\n" + lines
	attempts := ReadVectorizer(text, NewPaths(func(name string) string { return name }))[7]
	if len(attempts) != 1 {
		t.Fatalf("got %d attempts", len(attempts))
	}
	return attempts[0]
}

func TestEpilogueOfGCC11(t *testing.T) {
	plan := onlyAttempt(t, `t.c:6:3: note:   vectorization factor = 8
t.c:6:3: note:  ***** Analysis succeeded with vector mode V8SF
t.c:6:3: note:   vectorization factor = 4
t.c:6:3: note:  ***** Analysis succeeded with vector mode V16QI
t.c:6:3: note:  ***** Choosing vector mode V8SF
t.c:6:3: optimized: loop vectorized using 32 byte vectors
t.c:6:3: optimized: loop vectorized using 16 byte vectors
`).Plan
	if plan == nil || plan.Width != 8 || plan.EpilogueWidth != 4 {
		t.Errorf("got %+v", plan)
	}
}

func TestNoMainExitOfGCC15(t *testing.T) {
	a := onlyAttempt(t, `t.c:6:3: missed:   not vectorized: could not determine main exit from loop with multiple exits.
t.c:6:3: missed:  bad loop form.
t.c:6:3: missed: couldn't vectorize loop
`)
	if a.Symptom.Check != Uncountable {
		t.Errorf("got %+v", a.Symptom)
	}
}
