package ir

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"loopls/internal/testkit"
)

const source = `static int table[8];
__attribute__((noinline)) static int pick(int k) { return table[k & 7]++; }
static inline int twice(int v) { return 2 * v; }
int walk(const int *a, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    switch (a[i]) {
    case 1: sum += pick(i); break;
    case 5: sum ^= twice(a[i + 1]); break;
    case 9: return -1;
    }
  return sum;
}
int unrelated(void) { return 7; }
`

func compile(t testing.TB, clang string, flags ...string) string {
	t.Helper()
	file := testkit.Write(t, t.TempDir(), "a b.c", source)
	return testkit.Output(t, clang, append(flags, "-O2", "-g", "-S", "-emit-llvm", "-fno-discard-value-names", "-o", "-", file)...)
}

func TestParseAndExtract(t *testing.T) {
	for _, clang := range testkit.Clangs {
		m, err := Parse(compile(t, clang))
		if err != nil {
			t.Fatal(err)
		}
		walk := m.Function("walk")
		if len(walk.Loops) != 1 || len(walk.Loops[0].Exiting()) != 2 {
			t.Fatalf("%s: want one loop with two exits, got %d loops", clang, len(walk.Loops))
		}
		var facts []string
		for in := range walk.Loops[0].Instructions() {
			if in.Callee() != "" {
				facts = append(facts, fmt.Sprint("calls ", in.Callee(), " at ", in.Location.Line, ":", in.Location.Column))
			} else if in.Location != nil && in.Location.InlinedAt != nil {
				facts = append(facts, fmt.Sprint(in.Op, " of ", in.Location.Function.Name, " at ", in.Location.InlinedAt.Line))
			}
		}
		if got, want := strings.Join(facts, "; "), "calls pick at 8:20; shl of twice at 9"; got != want {
			t.Errorf("%s: got %s, want %s", clang, got, want)
		}
		part := testkit.Write(t, t.TempDir(), "part.ll", m.Extract([]*Function{walk}))
		if assembly := testkit.Output(t, clang, "-S", "-o", "-", part); !strings.Contains(assembly, "walk:") || strings.Contains(assembly, "unrelated:") {
			t.Errorf("%s: the extract must define walk alone:\n%s", clang, assembly)
		}
	}
}

func TestOperandsComeBackAsWritten(t *testing.T) {
	testkit.Seed(t)
	types := rapid.SampledFrom([]string{"i32", "ptr", "<4 x float>", "<vscale x 2 x i64>", "{ i64, [2 x i8] }", `%"struct.a<b, c>"`})
	attributes := rapid.SampledFrom([]string{"", "noundef ", "align 8 ", "range(i32 0, 9) "})
	values := rapid.SampledFrom([]string{"%x.1", `%"a, b"`, "@g", "-7", "null", "splat (i32 1)", "<i32 0, i32 1>", "getelementptr (i8, ptr @g, i64 4)"})
	rapid.Check(t, func(t *rapid.T) {
		var want []Operand
		var texts []string
		for range rapid.IntRange(0, 4).Draw(t, "count") {
			o := Operand{Type: types.Draw(t, "type"), Value: values.Draw(t, "value")}
			o.Text = o.Type + " " + attributes.Draw(t, "attribute") + o.Value
			want, texts = append(want, o), append(texts, o.Text)
		}
		m, err := Parse("define void @f() {\n  tail call void @\"g(\"(" + strings.Join(texts, ", ") + ") #1, !tbaa !1\n  ret void\n}\n")
		if err != nil {
			t.Fatal(err)
		}
		call := m.Functions[0].Blocks[0].Instructions[0]
		if got := call.Operands(); call.Callee() != "g(" || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%s reads as a call of %q with %q", call.Text, call.Callee(), got)
		}
	})
}

// FuzzParse checks that no text makes a reader panic, and that loops hold their own blocks.
func FuzzParse(f *testing.F) {
	f.Add(compile(f, testkit.Clangs[0], "-gline-tables-only"))
	f.Add("define i32 @f(i32 %n) !dbg !1 {\na:\n  %p = phi i32 [ 0, %a ]\n    #dbg_value(i32 %n, !1, !2)\n  br label %a, !llvm.loop !3\n}\n" +
		"!1 = distinct !DISubprogram(name: \"f\")\n!2 = !DILocation(line: 1, scope: !1, inlinedAt: !2)\n!3 = !{!3, !2, !{!\"a\", i32 1}}\n")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := Parse(text)
		if err != nil {
			return
		}
		m.Extract(m.Functions)
		for _, fn := range m.Functions {
			_, _, _, _ = fn.Params(), fn.Bindings(), fn.Attribute("a"), fn.Def("%p")
			for _, b := range fn.Blocks {
				for _, in := range b.Instructions {
					_, _, _, _ = in.Operands(), m.Bits(in.Type()), in.CalledValue(), in.Has("nsw")
				}
			}
			for _, l := range fn.Loops {
				l.Metadata().Property("a")
				for _, b := range l.Blocks {
					if !l.Contains(b) || !l.Header.Dominates(b) {
						t.Fatalf("block %q is not in its loop", b.Name)
					}
				}
			}
		}
	})
}
