package hexagon

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"loopls/internal/testkit"
)

// printed is an instruction as LLVM would print it, with what the reader must find in it.
type printed struct {
	text, opcode, result, location string
	registers, clobbers            []string
}

func drawInstruction(t *rapid.T, number int) printed {
	p := printed{opcode: rapid.SampledFrom([]string{"A2_addi", "PHI", "C2_cmpgtui", "V6_vL32Ub_pi", "INLINEASM"}).Draw(t, "opcode")}
	var fields []string
	if p.opcode == "INLINEASM" {
		text := rapid.SampledFrom([]string{"nop", `"r0 = %1; lc0 = r0, $sa0 :: \22"`}).Draw(t, "assembly")
		fields = append(fields, "&"+text+" [sideeffect] [attdialect]")
	} else {
		p.result = fmt.Sprint("%", number)
		p.text = p.result + ":intregs = " + rapid.SampledFrom([]string{"", "nsw ", "nuw nsw ", "disjoint "}).Draw(t, "flags")
	}
	for _, n := range rapid.SliceOfN(rapid.IntRange(0, 9999), 0, 4).Draw(t, "registers") {
		p.registers = append(p.registers, fmt.Sprint("%", n))
		form := rapid.SampledFrom([]string{"%%%d:intregs", "killed %%%d:predregs", "%%%d.isub_lo:doubleregs", "%%%d:intregs(tied-def 1)"})
		fields = append(fields, fmt.Sprintf(form.Draw(t, "form"), n), "-4")
	}
	p.clobbers = rapid.SliceOfN(rapid.SampledFrom([]string{"lc0", "sa1", "usr"}), 0, 2).Draw(t, "clobbers")
	for _, register := range p.clobbers {
		fields = append(fields, "implicit-def early-clobber $"+register, "implicit $r29")
	}
	p.location = rapid.SampledFrom([]string{"a.c:3:5", "my dir/a; b = c.h:1:0 @[ a.c:9:3 @[ a.c:20:1 ] ]"}).Draw(t, "location")
	p.text += p.opcode + " " + strings.Join(append(fields, "debug-location !7"), ", ") +
		rapid.SampledFrom([]string{"", " :: (load (s32) from %ir.p, align 2, !tbaa !9)"}).Draw(t, "memory") + "; " + p.location
	return p
}

func TestReadDumpFindsWhatWasPrinted(t *testing.T) {
	testkit.Seed(t)
	rapid.Check(t, func(t *rapid.T) {
		// Blocks are not printed in the order of their numbers.
		numbers := rapid.SliceOfNDistinct(rapid.IntRange(0, 200), 1, 6, rapid.ID).Draw(t, "numbers")
		names, succs, bodies := make([]string, len(numbers)), make([][]int, len(numbers)), make([][]printed, len(numbers))
		var text strings.Builder
		text.WriteString("remark: a.c:1:1: Unable to find schedule [-Rpass=pipeliner]\n# Machine code for function f: IsSSA\nFrame Objects:\n  fi#0: size=8\n")
		for i, number := range numbers {
			names[i] = rapid.SampledFrom([]string{"", "for.body", "if.then.i.7"}).Draw(t, "name")
			succs[i] = rapid.SliceOfNDistinct(rapid.IntRange(0, len(numbers)-1), 0, 3, rapid.ID).Draw(t, "successors")
			var list []string
			for _, succ := range succs[i] {
				list = append(list, fmt.Sprintf("%%bb.%d(0x40000000)", numbers[succ]))
			}
			label := strings.TrimSuffix(fmt.Sprintf("bb.%d.%s", number, names[i]), ".") + rapid.SampledFrom([]string{"", " (align 16)"}).Draw(t, "marks")
			fmt.Fprintf(&text, "\n%s:\n; predecessors: %%bb.0\n  successors: %s; %%bb.0(50.00%%)\n  liveins: $r0\n", label, strings.Join(list, ", "))
			for j := range rapid.IntRange(0, 4).Draw(t, "size") {
				bodies[i] = append(bodies[i], drawInstruction(t, i*10+j))
				fmt.Fprintf(&text, "  %s\n", bodies[i][j].text)
			}
		}
		if cut := readDump(text.String()); len(cut) > 0 {
			t.Fatal("a dump without its end was read")
		}
		text.WriteString("\n# End machine code for function f.\n")
		f := readDump(strings.ReplaceAll(text.String(), "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")))[0]
		if f.name != "f" || len(f.remarks) != 1 || len(f.blocks) != len(numbers) {
			t.Fatalf("read %q with %d remarks and %d blocks", f.name, len(f.remarks), len(f.blocks))
		}
		for i, b := range f.blocks {
			sameSuccessor := func(got *block, want int) bool { return got.index == want }
			if b.name != names[i] || !slices.EqualFunc(b.succs, succs[i], sameSuccessor) || !slices.EqualFunc(b.instructions, bodies[i], readAsPrinted) {
				t.Fatalf("block %d was misread in:\n%s", i, text.String())
			}
		}
	})
}

func readAsPrinted(in *instruction, p printed) bool {
	var registers []string
	for _, o := range in.operands {
		if o.register != "" {
			registers = append(registers, o.register)
		}
	}
	return in.opcode == p.opcode && in.result() == p.result && in.location == p.location &&
		slices.Equal(registers, p.registers) && slices.Equal(in.clobbers, p.clobbers) &&
		len(frames(in.location)) == strings.Count(p.location, "@[")+1
}

func FuzzReadDump(f *testing.F) {
	f.Add(`remark: a.c:3:3: Failed to pipeline loop [-Rpass-missed=pipeliner]
# Machine code for function f: IsSSA
bb.0.entry:
  successors: %bb.1(0x80000000); %bb.1(100.00%)
  %5:intregs = COPY $r0
  %6:doubleregs = REG_SEQUENCE %5:intregs, %subreg.isub_lo, %5:intregs, %subreg.isub_hi
bb.1.for.body (address-taken):
  successors: %bb.2(0x04000000), %bb.1(0x7c000000)
  %0:intregs = PHI %5:intregs, %bb.0, %1:intregs, %bb.1
  %1:intregs = nsw A2_addi %0:intregs, -3, debug-location !2; a.c:3:21 @[ a.c:9:1 ]
  %2:predregs = C2_cmpeq %1:intregs, %6.isub_hi:doubleregs
  J2_jumpf killed %2:predregs, %bb.1, implicit-def dead $pc
bb.2:
  successors: %bb.2(0x04000000)
  ENDLOOP0 %bb.2, implicit-def $lc0
# End machine code for function f.
`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, function := range readDump(text) {
			loops, nests := function.loops()
			found := map[*machineLoop]obstacle{}
			for _, nest := range nests {
				obstacles(nest, found)
			}
			function.schedules()
			function.refusals(loops, found)
			for _, l := range loops {
				if _, refused := found[l]; refused == (l.register != "") || l.prologues() > len(function.blocks) {
					t.Fatalf("the loop at block %d has no one verdict", l.header.index)
				}
			}
		}
	})
}
