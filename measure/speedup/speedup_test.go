package speedup

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// A machine drifts, jitters, and now and then takes three times as long.
type machine struct {
	random        *rand.Rand
	jitter, drift float64
}

func (m *machine) timer(seconds float64) Timer {
	return func() (time.Duration, error) {
		m.drift += m.jitter / 2 * m.random.NormFloat64()
		slowdown := math.Exp(m.drift + m.jitter*m.random.NormFloat64())
		if m.random.IntN(30) == 0 {
			slowdown *= 3
		}
		return time.Duration(seconds * slowdown * float64(time.Second)), nil
	}
}

func always() bool { return true }

var usual = Test{Risk: 0.05, Margin: 1, Worthwhile: 1.015}

func TestRatesOfError(t *testing.T) {
	const trials = 1000
	for name, c := range map[string]struct {
		gain, jitter            float64
		leastFaster, mostFaster int
	}{
		"equal on a quiet machine": {1, 0.02, 0, trials / 20},
		"equal on a busy machine":  {1, 0.3, 0, trials / 20},
		"slower":                   {0.8, 0.1, 0, trials / 100},
		"twice as fast":            {2, 0.1, trials * 99 / 100, trials},
		"a tenth faster":           {1.1, 0.02, trials * 85 / 100, trials},
	} {
		faster, missed := 0, 0
		for seed := range trials {
			m := &machine{random: rand.New(rand.NewPCG(uint64(seed), 1)), jitter: c.jitter}
			shuffled = m.random.Perm
			e, err := usual.Compare(m.timer(1), m.timer(1/c.gain), always)
			if err != nil {
				t.Fatal(err)
			}
			if e.Verdict == Faster {
				faster++
			}
			if c.gain < e.Low || c.gain > e.High {
				missed++
			}
		}
		t.Logf("%s: %d faster, and %d intervals miss the gain", name, faster, missed)
		if faster < c.leastFaster || faster > c.mostFaster || missed > trials/20 {
			t.Errorf("%s: want %d to %d faster, and at most %d misses", name, c.leastFaster, c.mostFaster, trials/20)
		}
	}
}

// The far tail is where a t-test on times that are not normal could go wrong.
func TestASmallRiskHolds(t *testing.T) {
	const trials = 4000
	strict := Test{Risk: 0.005, Margin: 1, Worthwhile: 1.015, LeastPairs: 9}
	faster := 0
	for seed := range trials {
		m := &machine{random: rand.New(rand.NewPCG(uint64(seed), 2)), jitter: 0.1}
		shuffled = m.random.Perm
		if e, err := strict.Compare(m.timer(1), m.timer(1), always); err != nil || e.Verdict == Faster {
			faster++
		}
	}
	if t.Logf("%d false gains in %d", faster, trials); float64(faster) > strict.Risk*trials {
		t.Error("that is more than the risk")
	}
}

func constant(d time.Duration) Timer { return func() (time.Duration, error) { return d, nil } }

func TestTheLeastPairsAreRunWithoutTime(t *testing.T) {
	test := usual
	test.LeastPairs = 9
	e, err := test.Compare(constant(time.Second), constant(time.Second/4), func() bool { return false })
	if err != nil || e.Verdict != Faster || e.Pairs != 9 || math.Abs(e.Factor-4) > 1e-9 {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestAFailedRunEndsTheTest(t *testing.T) {
	crash := errors.New("crash")
	if _, err := usual.Compare(constant(time.Second), func() (time.Duration, error) { return 0, crash }, always); !errors.Is(err, crash) {
		t.Errorf("got %v", err)
	}
}
