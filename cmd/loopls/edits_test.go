package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"loopls/internal/testkit"
	"loopls/loop"
)

// A kernel is a generated function: loops with the same header, which only their bodies tell apart.
type kernel struct {
	name, counter string
	bodies        []string
	target        int // The vectorized loop that an edit aims at.
	above, space  string
}

var (
	vectorBodies = []string{"a[@] = b[@] * # + 1;", "a[@] += b[@] >> 2 ^ #;", "s += b[@] & #;", "a[@] = b[@] > # ? b[@] : k;", "c[@] = c[@] * #.5f + 2;"}
	scalarBodies = []string{"report(b[@] + #);", "f += c[@] * #;", "s = s * 31 + (b[@] ^ #);", "if (b[@] == #) report(@);"}
)

func body(random *rand.Rand, from []string) string {
	return strings.ReplaceAll(from[random.IntN(len(from))], "#", fmt.Sprint(3+random.IntN(90)))
}

func newKernel(random *rand.Rand, number int) kernel {
	k := kernel{name: fmt.Sprint("kernel", number), counter: "i", space: " ", target: random.IntN(2)}
	k.bodies = slices.Insert([]string{body(random, slices.Concat(vectorBodies, scalarBodies))}, k.target, body(random, vectorBodies))
	return k
}

func (k *kernel) text() string {
	text := k.above + "int " + k.name + "(int *restrict a, const int *restrict b, float *restrict c, int n, int k) {\nunsigned s = 0; float f = 0;\n"
	for _, body := range k.bodies {
		text += strings.NewReplacer("@", k.counter, " ", k.space).Replace("for (int @ = 0; @ < n; @++) { "+body+" }") + "\nreport(0);\n"
	}
	return text + "return s + f;\n}\n"
}

func (k *kernel) insert(at int, body string) {
	if k.bodies = slices.Insert(k.bodies, at, body); at <= k.target {
		k.target++
	}
}

var harmlessEdits = []func(*kernel, *rand.Rand){
	func(k *kernel, r *rand.Rand) { k.above = strings.Repeat("// A comment.\n", 1+r.IntN(9)) },
	func(k *kernel, _ *rand.Rand) { k.space = "\r\n\t" },
	func(k *kernel, _ *rand.Rand) { k.counter = "index" },
	func(k *kernel, _ *rand.Rand) { k.name += "_renamed" },
	func(k *kernel, _ *rand.Rand) {
		k.bodies[k.target] = strings.Replace(k.bodies[k.target], ";", " + k;", 1)
	},
	func(k *kernel, r *rand.Rand) { k.insert(r.IntN(3), body(r, scalarBodies)) },
	func(k *kernel, r *rand.Rand) { k.insert(r.IntN(3), body(r, vectorBodies)) },
	func(k *kernel, _ *rand.Rand) { slices.Reverse(k.bodies); k.target = 1 - k.target },
	func(k *kernel, _ *rand.Rand) { k.bodies, k.target = k.bodies[k.target:k.target+1], 0 },
}

// Each of these, added to a vectorized body, costs the loop its vector code, its width or its freedom from a guard.
var harmfulStatements = []string{"report(@);", "f += c[@];", "s = s * 33 + b[@];", "a[@ + 1] = a[@] * 7 + 1;", "if (b[@] < 0) break;", "flag = @;"}

func program(kernels []kernel) string {
	text := "void report(int);\nvolatile int flag;\n"
	for _, k := range kernels {
		text += k.text()
	}
	return text
}

// Every function gets an edit of its own, so two compiles judge them all.
func TestSeededEdits(t *testing.T) {
	testkit.Slow(t)
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { judgeEdits(t, seed) })
	}
}

var seeds = flag.Int("seeds", 2, "how many programs TestSeededEdits edits")

func judgeEdits(t *testing.T, seed uint64) {
	const harmless, harmful = 200, 50
	enter(t)
	random := rand.New(rand.NewPCG(seed, 1))
	kernels := make([]kernel, harmless+harmful)
	for i := range kernels {
		kernels[i] = newKernel(random, i)
	}
	args := strings.Fields("--clang clang-22 k.c -- --target=x86_64-linux-gnu -O2 -march=x86-64-v3 -fno-unroll-loops")
	write(t, "k.c", program(kernels))
	saveBaseline(t, args...)

	harmed := map[string]bool{}
	for i := range kernels {
		k := &kernels[i]
		harmlessEdits[i%len(harmlessEdits)](k, random)
		if i >= harmless {
			k.bodies[k.target] += " " + harmfulStatements[random.IntN(len(harmfulStatements))]
			harmed[k.name] = true
		}
	}
	random.Shuffle(len(kernels), func(i, j int) { kernels[i], kernels[j] = kernels[j], kernels[i] })
	write(t, "k.c", program(kernels))

	lost := map[string]string{}
	for _, c := range invoke(t, append([]string{"check", "--format", "json", "--baseline", "old.json"}, args...)...).expect(t, exitGate).report(t).Comparison.Changes {
		if c.Direction == loop.Lost {
			lost[c.Function] = c.Message
		}
	}
	for _, k := range kernels {
		if message, found := lost[k.name]; found != harmed[k.name] {
			t.Errorf("harmed: %t, but the gate says %q of\n%s", harmed[k.name], message, k.text())
		}
	}
}
