package vector

import (
	"cmp"
	"slices"
	"strings"

	"loopls/llvm/ir"
	"loopls/loop"
)

// The functions of <math.h>, by their name for double: those that can be one instruction, and the rest.
var (
	instructionMath = strings.Fields("sqrt fabs floor ceil trunc round rint nearbyint roundeven fmin fmax fma copysign lrint llrint lround llround")
	libraryMath     = strings.Fields(`sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh sincos exp exp2 exp10 expm1
		log log2 log10 log1p pow cbrt hypot erf erfc fmod ldexp`)
)

// mathName returns the entry of a table for any precision of a function, or "".
func mathName(table []string, callee string) string {
	for _, suffix := range []string{"", "f", "l"} {
		if name, ok := strings.CutSuffix(callee, suffix); ok && slices.Contains(table, name) {
			return name
		}
	}
	return ""
}

// isMath reports whether in calls the C library's function of that name.
func isMath(in *ir.Instruction, table []string) bool {
	return mathName(table, in.Callee()) != "" && in.Block.Function.Module.Function(in.Callee()) == nil
}

// annotations are intrinsics that produce no code.
var annotations = strings.Fields("assume lifetime noalias dbg sideeffect pseudoprobe invariant")

func isAnnotation(in *ir.Instruction) bool {
	return in.IsCall() && slices.Contains(annotations, opcode(in))
}

// touchesNoMemory reports whether a call is free of effects, errno included.
func touchesNoMemory(in *ir.Instruction) bool {
	m := in.Block.Function.Module
	return slices.ContainsFunc([]string{in.Args, m.Global(in.Callee())}, func(line string) bool {
		return hasAttribute(m, line, "readnone") || hasAttribute(m, line, "memory(none)")
	})
}

func isPureIntrinsic(in *ir.Instruction) bool {
	return strings.HasPrefix(in.Callee(), "llvm.") && touchesNoMemory(in)
}

// probes are what instrumentation leaves in a loop before the vectorizer runs, with the flag that adds each.
var probes = []struct{ symbol, flag string }{
	{"@__ubsan_handle_", "-fsanitize"},
	{"@llvm.ubsantrap", "-fsanitize"},
	{"@__profc_", "-fprofile-instr-generate"},
	{"@__llvm_gcov_ctr", "--coverage"},
	{"@__cyg_profile_func_", "-finstrument-functions"},
}

func (s *study) instrumentation() *loop.Reason {
	if s.isLegal() {
		return nil
	}
	code := slices.Clone(s.code)
	for _, b := range s.Loop.Exiting() {
		for _, next := range b.Succs {
			if next.Terminator().Op == "unreachable" {
				code = append(code, next.Instructions...)
			}
		}
	}
	for _, in := range code {
		for _, probe := range probes {
			if !strings.Contains(in.Args, probe.symbol) || in.Op == "load" {
				continue
			}
			if probe.flag == "-fsanitize" {
				flag := cmp.Or(strings.Join(s.Flags.Sanitizers, " "), probe.flag)
				return s.blame(in, loop.Instrumentation, quote(flag)+" adds a check to each iteration", flag)
			}
			if in.IsCall() || s.symptom(loop.Dependence) != nil && s.isOnlyCounting() {
				return s.blame(in, loop.Instrumentation, quote(probe.flag)+" adds bookkeeping to each iteration", probe.flag)
			}
		}
	}
	return nil
}

// isOnlyCounting reports whether the loop has no obstacle that the user's own code would have too.
func (s *study) isOnlyCounting() bool {
	return s.symptom(loop.Call, loop.Uncountable, loop.EarlyExit) == nil && len(s.writtenDependences()) == 0
}

// lateProbes start the names of the calls that sanitizers add after the vectorizer has run.
var lateProbes = []string{"__asan_", "__tsan_", "__msan_", "__hwasan_", "__sanitizer_cov_"}

func (s *study) opaqueCall() *loop.Reason {
	if s.isLegal() {
		return nil
	}
	// A call that every iteration makes is a better answer than one on a rare path, and any
	// function a better one than a block move, which is often gone once that function is inlined.
	weight := func(in *ir.Instruction) int {
		return 2*count(alwaysRuns(in, s.Loop)) + count(!strings.HasPrefix(in.Callee(), "llvm.mem"))
	}
	var best *ir.Instruction
	for _, in := range s.code {
		if !s.isOpaque(in) {
			continue
		}
		if best == nil || weight(in) > weight(best) {
			best = in
		}
	}
	if best == nil {
		return nil
	}
	return s.describeCall(best)
}

func (s *study) isOpaque(in *ir.Instruction) bool {
	callee := in.Callee()
	switch {
	case !in.IsCall(), isAnnotation(in), isMath(in, instructionMath), isMath(in, libraryMath), s.isWrittenAsVector(in):
		return false
	case slices.ContainsFunc(lateProbes, func(prefix string) bool { return strings.HasPrefix(callee, prefix) }):
		return false
	case strings.HasPrefix(callee, "llvm."):
		_, _, isAccess := memoryOperation(in)
		return !touchesNoMemory(in) && !isAccess
	}
	return !hasVectorVariant(in)
}

func hasVectorVariant(call *ir.Instruction) bool {
	return strings.Contains(call.Block.Function.Module.Attributes(call.Args), "vector-function-abi-variant")
}

// scalarBuiltin finds an intrinsic without effects that clang named as having no vector form.
func (s *study) scalarBuiltin() *loop.Reason {
	for _, symptom := range s.Symptoms {
		matches := func(in *ir.Instruction) bool { return place(in) == symptom.Position && isPureIntrinsic(in) }
		if in := s.find(matches); in != nil && (symptom.Code == loop.Call || symptom.Code == loop.UnsupportedOperation) {
			return s.describeIntrinsic(in)
		}
	}
	// Older releases stop at the vector that is built for such an intrinsic.
	if in := s.find(func(in *ir.Instruction) bool { return firstLaneOnly.MatchString(in.Callee()) }); in != nil {
		return s.describeIntrinsic(in)
	}
	return nil
}

func (s *study) describeCall(in *ir.Instruction) *loop.Reason {
	symbol := in.Callee()
	switch {
	case in.CalledValue() == "asm":
		return s.blame(in, loop.UnsupportedOperation, "contains inline assembly")
	case symbol == "":
		pointer := s.name(in.CalledValue())
		if pointer == "" {
			return s.blame(in, loop.Call, either(s.expression(in), "it")+" makes an indirect call")
		}
		return s.blame(in, loop.Call, "calls through "+quote(pointer), pointer)
	case strings.HasPrefix(symbol, "llvm."):
		return s.describeIntrinsic(in)
	case strings.HasPrefix(symbol, "__mul") && strings.HasSuffix(symbol, "c3"):
		return s.blame(in, loop.Call, "complex multiplication calls "+quote(symbol)+" for NaNs, unless `-ffast-math` is on", symbol)
	case strings.HasPrefix(symbol, "__div") && strings.HasSuffix(symbol, "c3"):
		return s.blame(in, loop.Call, "complex division calls "+quote(symbol)+", unless `-ffast-math` is on", symbol)
	}
	return s.describeNamedCall(in)
}

func (s *study) describeIntrinsic(in *ir.Instruction) *loop.Reason {
	name := opcode(in)
	switch {
	case strings.HasPrefix(in.Callee(), "llvm.experimental.constrained."):
		return s.blame(in, loop.UnsupportedOperation, "strict floating point (`-ffp-model`, `-frounding-math` or `-ftrapping-math`) has no vector form")
	case name == "memcpy" || name == "memset" || name == "memmove":
		return s.describeBlockMove(in, name)
	case strings.Contains(in.Callee(), ".with.overflow."):
		return s.blame(in, loop.UnsupportedOperation, "arithmetic with an overflow test has no vector form")
	case name == "stacksave" || name == "stackrestore":
		return s.blame(in, loop.UnsupportedOperation, "declares a variable-length array")
	case name == "prefetch":
		return s.blame(in, loop.Call, "calls `__builtin_prefetch`, which has no vector form", "__builtin_prefetch")
	case name == "va_start" || name == "va_end" || name == "va_copy":
		return s.blame(in, loop.Call, "calls "+quote(name), name)
	}
	name, _, _ = strings.Cut(s.Text.ExpressionAt(place(in)), "(")
	name = cmp.Or(name, strings.TrimPrefix(in.Callee(), "llvm."))
	return s.blame(in, loop.Call, "uses "+quote(name)+", which has no vector form", name)
}

// describeBlockMove tells a call that the user wrote from one that clang made.
func (s *study) describeBlockMove(in *ir.Instruction, name string) *loop.Reason {
	written := blockMoveAt(s.Source, in)
	message := "calls " + quote(name)
	switch {
	case in.Attachment("tbaa.struct").Exists(), written != nil && written.Attachment("tbaa.struct").Exists():
		message = "copies a whole struct, which takes a call of " + quote(name)
	case written != nil && place(in).Line > 0 && !strings.Contains(s.Text.ExpressionAt(place(in)), "("):
		message = "sets a whole array or struct, which takes a call of " + quote(name)
	case written != nil || s.Start == s.End || s.Source == nil || s.Names.At(place(in), "store").String() == "":
	case slices.ContainsFunc(s.Source.Children, func(inner *ir.Loop) bool { return holdsPlace(inner, place(in)) }):
		message = "its inner loop became a call of " + quote(name)
	default:
		message = "clang turned some of its stores into a call of " + quote(name)
	}
	return s.blame(in, loop.Call, message, name)
}

// blockMoveAt returns the call of a lowered loop that a block move descends from, or nil.
func blockMoveAt(source *ir.Loop, move *ir.Instruction) *ir.Instruction {
	if source == nil {
		return nil
	}
	for in := range source.Instructions() {
		if opcode(in) == opcode(move) && (place(move).Line == 0 || place(in) == place(move)) {
			return in
		}
	}
	return nil
}

func holdsPlace(l *ir.Loop, at loop.Position) bool {
	return slices.ContainsFunc(slices.Collect(l.Instructions()), func(in *ir.Instruction) bool { return place(in) == at })
}

// mathCall finds a function of <math.h> that flags would turn into vector code.
func (s *study) mathCall() *loop.Reason {
	if s.symptom(loop.Call, loop.ControlFlow) == nil && !s.said("VectorizationNotBeneficial", "InvalidCost") {
		return nil
	}
	if in := s.find(s.needsVectorLibrary); in != nil {
		name := mathCallee(in)
		why := ", which has no vector form without `-fveclib`"
		if !touchesNoMemory(in) {
			why = ", which may set `errno` and has no vector form without `-fveclib`"
		}
		if s.Flags.VectorLibrary != "" {
			why = ", which has no vector form in " + quote(s.Flags.VectorLibrary)
		}
		if s.Flags.VectorLibrary == "" || touchesNoMemory(in) {
			return detailed(s.blame(in, loop.Call, "calls "+quote(name)+why, name), loop.NoVectorMath)
		}
	}
	in := s.find(func(in *ir.Instruction) bool {
		return (isMath(in, instructionMath) || isMath(in, libraryMath)) && !touchesNoMemory(in)
	})
	if in == nil || s.symptom(loop.Call, loop.ControlFlow) == nil {
		return nil
	}
	if attributes := s.Function.Module.Attributes(in.Args); strings.Contains(attributes, "nobuiltin") {
		return s.blame(in, loop.Call, "calls "+quote(in.Callee())+", which `-fno-builtin` or `-ffreestanding` makes an ordinary function", in.Callee())
	}
	return detailed(s.blame(in, loop.Call, "calls "+quote(in.Callee())+", which may set `errno`", in.Callee()), loop.SetsErrno)
}

// needsVectorLibrary reports whether in is math for which no target has an instruction.
func (s *study) needsVectorLibrary(in *ir.Instruction) bool {
	if hasVectorVariant(in) && !isVector(in) {
		return false
	}
	return in.Op == "frem" || isMath(in, libraryMath) || strings.HasPrefix(in.Callee(), "llvm.") && slices.Contains(libraryMath, opcode(in))
}

// mathCallee returns the C function behind a call, an intrinsic or frem.
func mathCallee(in *ir.Instruction) string {
	if in.IsCall() && !strings.HasPrefix(in.Callee(), "llvm.") {
		return in.Callee()
	}
	name := strings.Replace(opcode(in), "frem", "fmod", 1)
	if strings.Contains(in.Type(), "float") {
		name += "f"
	}
	return name
}
