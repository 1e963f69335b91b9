package program

import (
	"crypto/md5"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

const kernels = `void packed_floats(float *restrict a, float *restrict b) { for (int i = 0; i < 4096; i++) a[i] += b[i] * 3; }
void packed_bits(int *restrict a, int *restrict b) { for (int i = 0; i < 4096; i++) a[i] ^= b[i]; }
void packed_widen(float *restrict a, short *restrict b) { for (int i = 0; i < 4096; i++) a[i] = b[i]; }
float scalar_floats(float *a, float s) { for (int i = 0; i < 4096; i++) s = __builtin_fabsf(s * a[i]) > 1 ? -s : a[i] / s; return s; }
double scalar_convert(int *a, double s) { for (int i = 0; a[i]; i++) s = s * a[i] + (float)s; return s; }
unsigned scalar_shifts(unsigned *a, unsigned s) { for (int i = 0; i < 4096; i++) s = (s << a[i] | s >> 3 | s << 29) & ~a[s & 7]; return s; }
static inline int inner(int x) { return x * 77 / 13; }
int outer(int x) {
  return inner(x);
}
void use(float *);
void aligned(int n) { _Alignas(64) float fixed[16]; float any[n]; use(fixed); use(any); }
`

func build(t *testing.T, compiler, text string) *File {
	t.Helper()
	testkit.Slow(t)
	source := testkit.Write(t, t.TempDir(), "kernels.c", text)
	words := append(strings.Fields(compiler+" -O3 -g -shared -fPIC -nostdlib"), source, "-o", source+".so")
	testkit.Output(t, words[0], words[1:]...)
	f, err := Open(source + ".so")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.Close)
	return f
}

func functions(t *testing.T, f *File) map[string]addresses {
	t.Helper()
	symbols, err := f.elf.Symbols()
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]addresses{}
	for _, s := range symbols {
		byName[s.Name] = addresses{s.Value, s.Value + s.Size}
	}
	return byName
}

var listedAddress = regexp.MustCompile(`(?m)^ +([0-9a-f]+):\s+(\S+)`)

// listing returns the names of a function's instructions, by their addresses, as llvm-objdump reads them.
func listing(t *testing.T, f *File, function string) map[uint64]string {
	t.Helper()
	names := map[uint64]string{}
	text := testkit.Output(t, "llvm-objdump-22", "--no-show-raw-insn", "--disassemble-symbols="+function, f.Path)
	for _, match := range listedAddress.FindAllStringSubmatch(text, -1) {
		address, _ := strconv.ParseUint(match[1], 16, 64)
		names[address] = match[2]
	}
	return names
}

func TestVectorCode(t *testing.T) {
	for _, compiler := range []string{
		"gcc -fcf-protection", "gcc -march=x86-64-v4 -mprefer-vector-width=512", "clang-22", "clang-22 -march=x86-64-v3",
		"aarch64-linux-gnu-gcc", "aarch64-linux-gnu-gcc -march=armv8-a+sve", "clang-22 --target=aarch64-linux-gnu -fuse-ld=lld",
	} {
		t.Run(compiler, func(t *testing.T) {
			f := build(t, compiler, kernels)
			for name, code := range functions(t, f) {
				kind, _, _ := strings.Cut(name, "_")
				if kind != "packed" && kind != "scalar" {
					continue
				}
				listed, vector := listing(t, f, name), false
				for at := code.start; at < code.end; at += uint64(decoders[f.Machine()](f.code(addresses{at, code.end}), at).size) {
					if vector = vector || f.IsVectorCode(at); listed[at] == "" {
						t.Fatalf("%s: no instruction starts at %#x", name, at)
					}
				}
				if vector != (kind == "packed") {
					t.Errorf("%s: vector code is %v", name, vector)
				}
			}
		})
	}
}

func TestPlacesThroughInlining(t *testing.T) {
	for _, compiler := range []string{"gcc -gdwarf-4", "gcc -gdwarf-5", "clang-15 -gdwarf-4", "clang-22 -gdwarf-5"} {
		t.Run(compiler, func(t *testing.T) {
			f := build(t, compiler, kernels)
			places := f.Places(functions(t, f)["outer"].start + 8)
			var got []string
			for _, p := range places {
				got = append(got, fmt.Sprint(filepath.Base(p.Source.Path), ":", p.Line))
			}
			if want := []string{"kernels.c:7", "kernels.c:9"}; !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
			if sum := md5.Sum([]byte(kernels)); slices.Equal(places[0].Source.MD5, sum[:]) != (compiler == "clang-22 -gdwarf-5") {
				t.Errorf("the checksum is %x", places[0].Source.MD5)
			}
		})
	}
}

// GCC gives no place to the first additions of this sum, which it vectorizes in order.
func TestStartOfLoopIsPlacedInIt(t *testing.T) {
	f := build(t, "g++", `#include <vector>
template <class T> T sum(const std::vector<T> &v) {
  T s = 0;
  for (T x : v) s += x;
  return s;
}
template float sum(const std::vector<float> &);`)
	blocks := f.Blocks(functions(t, f)["_Z3sumIfET_RKSt6vectorIS0_SaIS0_EE"].start)
	first := blocks[slices.IndexFunc(blocks, func(b Block) bool { return b.startsLoop })]
	if line := f.Places(first.start)[0].Line; line != 4 {
		t.Errorf("it is on line %d", line)
	}
}

// Each word of the stack holds its own address, so a value shows where it was loaded from.
func TestCallerOfAlignedFrame(t *testing.T) {
	const top, fp = 0x1000, 0x1100
	stack := Stack{Start: top}
	for address := uint64(top); address < 2*top; address += wordSize {
		stack.Data = binary.LittleEndian.AppendUint64(stack.Data, address)
	}
	for _, compiler := range []string{"gcc", "clang-22", "aarch64-linux-gnu-gcc"} {
		t.Run(compiler, func(t *testing.T) {
			f, calls := build(t, compiler, kernels), 0
			for address, name := range listing(t, f, "aligned") {
				if name != "callq" && name != "bl" {
					continue
				}
				calls++
				caller, ok := f.Caller(address, Frame{SP: top, FP: fp}, stack)
				if !ok || caller.FP != fp || caller.PC < fp-0x40 || caller.PC >= caller.SP {
					t.Errorf("at %#x: %v, %+x", address, ok, caller)
				}
			}
			if calls == 0 {
				t.Error("there is no call")
			}
		})
	}
}
