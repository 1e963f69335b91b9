package analysis

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"loopls/loop"
)

func TestTripsAsWritten(t *testing.T) {
	const source = `#include <array>
#include <numeric>
#include <vector>
void use(int);
struct Filter { int n; float *taps; void run(); };
void Filter::run() { for (int i = 0; i < n; i++) taps[i] *= 2; }
void range(std::vector<float> &v) { for (float &x : v) x *= 2; }
void indexed(std::vector<float> &v) { for (std::size_t i = 0; i < v.size(); i++) v[i] *= 2; }
void grows(std::vector<int> &v) { for (std::size_t i = 0; i < v.size(); i++) if (v[i]) v.pop_back(); }
void plain(int (&a)[24]) { for (int x : a) use(x); }
template <int N> void fixed() { for (int i = 0; i < N; i++) use(i); }
void instances() { fixed<100>(); fixed<200>(); }
static inline void inner(int lo, int hi) { for (int i = lo; i <= hi; i++) use(i); }
static inline void middle(int n) { inner(1, 2 * n); }
void callers(int n) { middle(50); inner(n, 7); }
void once(int n) { int i = 0; do use(i); while (++i < n); }
void shadowed(int n) { int i = n; { int n = 100; for (; i < n; i++) use(i); } }
int library(const int *a) { return std::accumulate(a, a + 1000, 0); }
`
	want := []string{
		"6 exact max(this->n, 0) []",
		"7 exact v.size() []",
		"8 exact v.size() []",
		"9 unknown  []",
		"10 exact 24 []",
		"11 unknown  [100 200]",
		"13 exact max(hi - lo + 1, 0) [100]",
		"16 exact max(n, 1) []",
		"17 exact max(100 - i, 0) []",
		"18 exact 1000 []",
	}
	path := filepath.Join(t.TempDir(), "trips.cpp")
	var got []string
	for _, l := range analyzeText(t, path, map[string][]byte{path: []byte(source)}).Loops {
		var own []string
		for _, c := range l.Copies {
			if c.Trip != nil && c.Trip.Kind == loop.Exact {
				own = append(own, c.Trip.Expr.String())
			}
		}
		slices.Sort(own)
		got = append(got, fmt.Sprint(l.Line, " ", l.Trip.Kind, " ", l.Trip.Expr.String(), " ", slices.Compact(own)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestTripsThatOnlyWrappingHides(t *testing.T) {
	const source = `void use(int);
void pairs(unsigned long n) { for (unsigned long i = 0; i < n - 1; i++) use(i); }
void area(unsigned w, unsigned h) { for (unsigned i = 0; i < w * h; i++) use(i); }
void down(unsigned n) { do use(n); while (--n); }
void blocks(unsigned n) { for (unsigned i = 0; i < n; i += 10) use(i); }
void forever(unsigned n) { for (unsigned i = n; i >= 0; i--) use(i); }
void narrow(void) { for (unsigned char i = 0; i < 300; i++) use(i); }
void leaves(unsigned n, int *a) { for (unsigned i = 0; i < n; i += 10) if (a[i]) break; else use(i); }
void plain(unsigned n) { for (unsigned i = 0; i < n; i++) use(i); }
`
	want := []string{"unknown n - 1", "at-most w * h", "unknown n", "unknown (n + 9) / 10", "unknown ", "unknown ", "unknown ", "exact "}
	path := filepath.Join(t.TempDir(), "wraps.c")
	var got []string
	for _, l := range analyzeText(t, path, map[string][]byte{path: []byte(source)}).Loops {
		got = append(got, fmt.Sprint(l.Trip.Kind, " ", l.Trip.IfNoWrap))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
