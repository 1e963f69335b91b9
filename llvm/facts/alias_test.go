package facts_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

const declarations = `
struct point { int x, y; };
int g[8], h[8], *saved;
void keep(int *);
static void clear(int *p) { *p = 0; }
`

func TestMayAlias(t *testing.T) {
	cases := []struct {
		params, body, stored, loaded string
		want                         bool
	}{
		{"int *p, int *q", "", "*p", "*q", true},
		{"int *p, float *q", "", "*p", "*q", false},
		{"char *p, float *q", "", "*p", "*q", true},
		{"struct point *p, struct point *q", "", "p->x", "q->y", false},
		{"struct point *p, int *q", "", "p->y", "*q", true},
		{"int *restrict p, int *q", "", "*p", "*q", false},
		{"int *restrict p, int *q", "q = p + 1;", "*p", "*q", true},
		{"int *restrict p, int **q", "", "*p", "**q", false},
		{"int *restrict p, int **q", "*q = p;", "*p", "**q", true},
		{"int i", "", "g[i]", "h[i]", false},
		{"int i", "int *p = i ? g : h;", "*p", "h[i]", true},
		{"int i", "int a[8], *p = a; clear(p);", "p[i]", "*saved", false},
		{"int i", "int a[8], *p = a; keep(p);", "p[i]", "*saved", true},
		{"int i", "int a[8]; saved = (int *)((long)a + 4);", "a[i]", "*saved", true},
	}
	var code strings.Builder
	for i, c := range cases {
		fmt.Fprintf(&code, "int f%d(%s) { %s %s = 1; return %s; }\n", i, c.params, c.body, c.stored, c.loaded)
	}
	for _, clang := range testkit.Clangs {
		m := compile(t, clang, declarations+code.String(), lowering...)
		for i, c := range cases {
			f := function(m, fmt.Sprint("f", i))
			store, load := access(t, m, f, "store", c.stored), access(t, m, f, "load", c.loaded)
			if f.MayAlias(store, load) != c.want || f.MayAlias(load, store) != c.want {
				t.Errorf("%s: (%s) { %s }: want %v for %s and %s", clang, c.params, c.body, c.want, c.stored, c.loaded)
			}
		}
	}
}

func TestAliasIsNoOtherGlobal(t *testing.T) {
	const code = `int g; extern int other __attribute__((alias("g"))); int f(void) { g = 1; return other; }`
	f := function(compile(t, testkit.Clangs[0], code, lowering...), "f")
	if store, load := f.Blocks[0].Instructions[0], f.Blocks[0].Instructions[1]; !f.MayAlias(store, load) {
		t.Errorf("%s and %s are kept apart", store.Text, load.Text)
	}
}

func TestObjectsGoThroughVariables(t *testing.T) {
	m := compile(t, testkit.Clangs[0], `
void f(float *image, float *spare, int y, int width) {
  float *row = image + y * width;
  if (y < 0) row = spare;
  row++;
  row[2] = 0;
}`, lowering...)
	f := function(m, "f")
	pointer := access(t, m, f, "store", "row[2]").Pointer()
	if got := f.Origins(pointer); len(got) != 1 || m.Names.Value(f.Function, got[0]).String() != "row" {
		t.Errorf("the origins are %q", got)
	}
	if got := slices.Sorted(slices.Values(f.Objects(pointer))); !slices.Equal(got, []string{"%image", "%spare"}) {
		t.Errorf("the objects are %q", got)
	}
}
