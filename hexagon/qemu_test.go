package hexagon_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loopls/frontend"
	"loopls/internal/testkit"
	"loopls/loop"
)

var runFlags = []string{"-O2", "--target=hexagon", "-mv67", "-ffreestanding", "-fno-pic", "-G0"}

// kernels holds a call of each function of the examples, by file, for testdata/runtime.c.
var kernels = map[string]map[string]string{
	"dot.c": {
		"dot_q15": "in, out, n", "dot_float": "samples, samples, n", "dot_float_reordered": "samples, samples, n",
	},
	"feedback.c": {"lowpass": "samples, n, 0.5f", "echo": "out, n, 99"},
	"fir.c":      {"fir": "out, in, n, coefficients, n / 2", "fir_fixed": "out, in, n, coefficients"},
	"mixer.c": {
		"mix": "sum, in, n, 99", "mix_into_bus": "&bus, in, 99", "average": "sum, n, 3", "saturate": "out, sum, n, on_clip",
	},
}

func example(t *testing.T, name string) string {
	t.Helper()
	return filepath.Join(testkit.Root(t), "examples", name)
}

// link builds a program that makes the calls once for each count.
func link(t *testing.T, source, calls, counts string) string {
	t.Helper()
	dir := t.TempDir()
	kernel, runtime, program := filepath.Join(dir, "kernel.o"), filepath.Join(dir, "runtime.o"), filepath.Join(dir, "program")
	flags := slices.Concat(runFlags, []string{"-c", "-I" + example(t, ""), "-o"})
	testkit.Output(t, testkit.Clangs[0], slices.Concat(flags, []string{kernel, source})...)
	testkit.Output(t, testkit.Clangs[0], slices.Concat(flags, []string{runtime, "testdata/runtime.c", "-DCALLS=" + calls, "-DCOUNTS=" + counts})...)
	testkit.Output(t, "ld.lld-22", "-static", "-o", program, runtime, kernel)
	return program
}

// withCounters makes each loop count its iterations, and add up its trip count each time it is reached.
func withCounters(t *testing.T, path string, loops []loop.Loop) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	written := frontend.Parse(path, text, false).Loops
	if len(written) != len(loops) {
		t.Fatalf("%d loops are written and %d reported", len(written), len(loops))
	}
	insertions := map[int]string{}
	for i, l := range written {
		if loops[i].Trip.Kind == loop.Exact {
			// The first clause declares the counter, so one more declarator runs once on entry.
			insertions[l.Init.End] = fmt.Sprintf(", reached = promised[%d] += %s", i, loops[i].Trip.Expr)
			insertions[l.Body.Start] = fmt.Sprintf("if (++iterations[%d]) ", i)
		}
	}
	var out strings.Builder
	out.WriteString("extern int iterations[], promised[];\n")
	out.WriteString("#define min(a, b) ((a) < (b) ? (a) : (b))\n#define max(a, b) ((a) > (b) ? (a) : (b))\n")
	for offset, b := range text {
		out.WriteString(insertions[offset])
		out.WriteByte(b)
	}
	return testkit.Write(t, t.TempDir(), "counted.c", out.String())
}

func TestExamplesRunTheirTripCounts(t *testing.T) {
	testkit.Slow(t)
	for file, functions := range kernels {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			loops := analyze(t, example(t, file), runFlags)
			var calls []string
			for name, arguments := range functions {
				calls = append(calls, name+"("+arguments+")")
			}
			output := testkit.Output(t, "qemu-hexagon", link(t, withCounters(t, example(t, file), loops), strings.Join(calls, ";"), "-3,0,1,7,48,65,200"))
			counts := make([]int32, len(output)/4)
			if _, err := binary.Decode([]byte(output), binary.LittleEndian, counts); err != nil {
				t.Fatal(err)
			}
			iterations, promised := counts[:len(counts)/2], counts[len(counts)/2:]
			for i, l := range loops {
				if exact := l.Trip.Kind == loop.Exact; exact != (l.Function != "mix_into_bus") {
					t.Errorf("%s: the trip count is %+v", l.Place(), l.Trip)
				} else if exact && (iterations[i] == 0 || iterations[i] != promised[i]) {
					t.Errorf("%s: ran %d iterations, and %s promised %d", l.Place(), iterations[i], l.Trip.Expr, promised[i])
				}
			}
		})
	}
}

// A kernel that is given more elements must execute the reported packets for each.
func TestExamplesRunTheirPackets(t *testing.T) {
	testkit.Slow(t)
	const fewer, more = 512, 1024
	for file, functions := range kernels {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			for _, l := range analyze(t, example(t, file), runFlags) {
				machine := l.MainCopies()[0].Machine
				if l.Depth > 0 || machine.Partial {
					continue
				}
				executed := func(n int) float64 {
					program := link(t, example(t, file), l.Function+"("+functions[l.Function]+")", fmt.Sprint(n))
					// Stepping logs one line for each packet.
					trace := testkit.Output(t, "qemu-hexagon", "-singlestep", "-d", "exec,nochain", "-D", "/dev/stdout", program)
					return float64(strings.Count(trace, "Trace "))
				}
				if got := (executed(more) - executed(fewer)) / (more - fewer); got != machine.PacketsPerElement() {
					t.Errorf("%s: ran %g packets per element, and %+v was reported", l.Place(), got, *machine)
				}
			}
		})
	}
}
