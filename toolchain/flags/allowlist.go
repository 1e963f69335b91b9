package flags

import (
	"maps"
	"strings"
)

// A valued option takes a value of one kind.
type valued struct {
	class Class
	valid func(string) bool // Nil for a path, which is made absolute.
}

// shortOptions take their value joined or as the next word. Longer names come before their prefixes.
var shortOptions = []struct {
	name string
	valued
}{
	{"-D", valued{Preprocessor, isMacro}}, {"-U", valued{Preprocessor, isMacro}},
	{"-I", valued{Preprocessor, nil}}, {"-F", valued{Preprocessor, nil}},
	{"-iquote", valued{Preprocessor, nil}}, {"-isystem", valued{Preprocessor, nil}},
	{"-idirafter", valued{Preprocessor, nil}}, {"-iframework", valued{Preprocessor, nil}},
	{"-isysroot", valued{Platform, nil}},
	{"-x", valued{Language, func(name string) bool { return languages[name] != "" }}},
	{"-G", valued{Code, isNumber}},
}

// equalsOptions are clang's options that are written NAME=VALUE.
var equalsOptions = merge(
	each(valued{Machine, isWord}, `-march -mcpu -mtune -mfpu -mfloat-abi -mabi -mfpmath -mhvx -mcmodel -mregparm
		-mbranch-protection -msign-return-address -mfunction-return -mindirect-branch -mharden-sls -mtls-dialect -mtp
		-mstack-protector-guard -mstack-protector-guard-reg -mstack-protector-guard-offset -mstack-alignment
		-mmacosx-version-min -mmacos-version-min -miphoneos-version-min -mios-version-min -masm -mlong-double
		-msmall-data-limit -mnan -mmcu -mapx-features -mno-apx-features -fcf-protection`),
	each(valued{Platform, isWord}, `-stdlib`),
	each(valued{Platform, nil}, `--sysroot --gcc-toolchain --gcc-install-dir`),
	each(valued{Code, isWord}, `-std -mprefer-vector-width -msve-vector-bits -mrvv-vector-bits -mrecip -mhvx-length
		-msmall-data-threshold -ffp-contract -ffp-model -ffp-exception-behavior -ffp-eval-method -fexcess-precision
		-fdenormal-fp-math -fcomplex-arithmetic -fveclib -fopenmp -fopenmp-version -fvisibility -ftls-model
		-fsanitize -fno-sanitize -fsanitize-recover -fno-sanitize-recover -fsanitize-trap -fno-sanitize-trap
		-fsanitize-coverage -fno-sanitize-coverage -fsanitize-memory-track-origins -fsanitize-address-use-after-return
		-ftrivial-auto-var-init -fzero-call-used-regs -fstrict-flex-arrays -fpack-struct -falign-functions -falign-loops
		-fpatchable-function-entry -flax-vector-conversions -fprofile-update -fms-compatibility-version -fmsc-version
		-fgnuc-version -fclang-abi-compat -finput-charset -fexec-charset -ftemplate-depth -fconstexpr-depth
		-fconstexpr-steps -fbracket-depth -faligned-new -faligned-allocation -fnew-alignment -fmax-type-align
		-finline-max-stacksize -fextend-variable-liveness -fbasic-block-sections -ftrap-function -ftrapv-handler`),
	each(valued{Input, nil}, `-fprofile-use -fprofile-instr-use -fprofile-sample-use -fauto-profile -fprofile-remapping-file
		-fprofile-list -fsanitize-ignorelist -fsanitize-blacklist -fprebuilt-module-path`),
	// These name a file that the program writes when it runs, which it never does here.
	each(valued{Code, nil}, `-fprofile-generate -fprofile-instr-generate -fcs-profile-generate`),
	each(valued{LTO, isWord}, `-flto -flto-jobs -flto-partition`),
)

// switches are clang's -f options that take no value. Each may also be written -fno-NAME.
var switches = set(`
	fast-math math-errno finite-math-only unsafe-math-optimizations associative-math reciprocal-math signed-zeros
	trapping-math rounding-math honor-nans honor-infinities approx-func protect-parens cx-limited-range cx-fortran-rules
	strict-float-cast-overflow vectorize slp-vectorize tree-vectorize tree-slp-vectorize unroll-loops reroll-loops
	loop-interchange experimental-loop-fusion finite-loops inline inline-functions inline-hint-functions gnu89-inline
	strict-aliasing pointer-tbaa struct-path-tbaa strict-overflow wrapv wrapv-pointer trapv strict-enums strict-return
	strict-vtable-pointers delete-null-pointer-checks builtin freestanding hosted common jump-tables optimize-sibling-calls
	omit-frame-pointer pic PIC pie PIE plt semantic-interposition direct-access-external-data ropi rwpi
	function-sections data-sections unique-section-names unique-internal-linkage-names merge-all-constants
	zero-initialized-in-bss keep-static-consts align-functions split-machine-functions split-stack global-isel
	signed-char unsigned-char short-enums short-wchar signed-bitfields pack-struct pcc-struct-return reg-struct-return
	exceptions cxx-exceptions rtti threadsafe-statics use-cxa-atexit sized-deallocation aligned-new aligned-allocation
	elide-constructors access-control operator-names char8_t coroutines permissive check-new assume-sane-operator-new
	delayed-template-parsing experimental-library visibility-inlines-hidden unwind-tables asynchronous-unwind-tables
	stack-protector stack-protector-strong stack-protector-all stack-clash-protection stack-check emulated-tls
	openmp openmp-simd openmp-extensions blocks asm asm-blocks gnu-keywords ms-extensions ms-compatibility declspec
	dollars-in-identifiers trigraphs digraphs lax-vector-conversions enable-matrix fixed-point writable-strings
	instrument-functions instrument-functions-after-inlining xray-instrument profile-arcs profile-generate
	profile-instr-generate cs-profile-generate coverage-mapping profile-sample-accurate debug-info-for-profiling
	pseudo-probe-for-profiling standalone-debug sanitize-recover sanitize-trap sanitize-undefined-trap-on-error
	sanitize-address-use-after-scope sanitize-minimal-runtime sanitize-memory-track-origins
	sanitize-cfi-cross-dso sanitize-address-outline-instrumentation altivec zvector gnu-inline-asm heinous-gnu-extensions
	aapcs-bitfield-width aapcs-bitfield-load fine-grained-bitfield-accesses force-enable-int128 emit-all-decls
	experimental-strict-floating-point devirtualize-speculatively auto-profile-accurate sample-profile-use-profi
	coverage-mcdc keep-persistent-storage-variables instrument-function-entry-bare c++-static-destructors
	seh-exceptions sjlj-exceptions dwarf-exceptions wasm-exceptions ignore-exceptions rtti-data use-init-array
	double-square-bracket-attributes relaxed-template-template-args raw-string-literals defer-ts ms-volatile`)

// exact are the other flags that take no value.
var exact = merge(
	each(Level, `-O -O0 -O1 -O2 -O3 -O4 -Os -Oz -Og -Ofast`),
	each(Code, `-g -g0 -g1 -g2 -g3 -ggdb -ggdb0 -ggdb1 -ggdb2 -ggdb3 -glldb -gdwarf -gdwarf-2 -gdwarf-3 -gdwarf-4 -gdwarf-5
		-gline-tables-only -gmlt -gcodeview -pg -pthread -ansi -trigraphs -undef -mrecip -mieee-rnd-near`),
	each(Machine, `-fcf-protection`),
	each(Platform, `-nostdinc -nostdinc++ -nostdlibinc -nobuiltininc`),
	each(LTO, `-flto -fno-lto -ffat-lto-objects -fno-fat-lto-objects -fwhole-program-vtables -fsplit-lto-unit
		-fvirtual-function-elimination -funified-lto -fuse-linker-plugin`),
	each(inert, `-c -S -E -- --driver-mode=g++ --driver-mode=gcc -w -v -H -pipe -pedantic -pedantic-errors -M -MM -MD -MMD -MP -MG -Qunused-arguments -emit-llvm
		-fsyntax-only -static -shared -rdynamic -pie -no-pie -s -nostdlib -nostartfiles -nodefaultlibs -static-libgcc
		-static-libstdc++ -fcolor-diagnostics -fno-color-diagnostics -fansi-escape-codes -fno-ident -fverbose-asm
		-fpch-preprocess -fpch-instantiate-templates -fno-pch-timestamp -fintegrated-as -fno-integrated-as -no-canonical-prefixes
		-fno-canonical-system-headers -faddrsig -fno-addrsig -gcolumn-info -gno-column-info -gsplit-dwarf -gz -grecord-gcc-switches
		-gno-record-gcc-switches -frecord-gcc-switches -frecord-command-line -fstack-usage -ftest-coverage -fmodules-ts
		-fcaret-diagnostics -fno-caret-diagnostics -fdiscard-value-names -fno-discard-value-names -fdebug-macro
		-fdebug-types-section -fvar-tracking -fvar-tracking-assignments -fno-var-tracking -fno-var-tracking-assignments`),
)

// inertPrefixes start flags about messages, linking and side outputs. They only
// decide whether a flag that is left out gets a mention.
var inertPrefixes = strings.Fields(`-W -R -l -L -MF -MT -MQ -MJ -fdiagnostics- -fno-diagnostics- -fmessage-length= -fmax-errors=
	-ferror-limit= -ftemplate-backtrace-limit= -fmacro-backtrace-limit= -fdebug-prefix-map= -ffile-prefix-map= -fmacro-prefix-map=
	-fdebug-compilation-dir -ffile-compilation-dir -frandom-seed= -fuse-ld= -fdeps- -fmodule-mapper= -gz=`)

// separate are the options whose value is the next word, beyond shortOptions, and whether to mention leaving them out.
var separate = merge(
	each(inert, `-o -MF -MT -MQ -MJ -L -l -T -u -z -e -Xlinker -Xassembler -framework --serialize-diagnostics -dumpdir -dumpbase`),
	each(refused, `-B --config --param -specs -wrapper -ivfsoverlay -iprefix -iwithprefix -iwithprefixbefore -iwithsysroot -imultilib
		-resource-dir -working-directory -ccc-install-dir -ccc-gcc-name -Xanalyzer -Xopenmp-target -Xflang
		-mmlir -meabi -mthread-model -module-dependency-dir -aux-info -dependency-file -load -plugin -add-plugin`),
)

// spellings maps other ways to write an option that takes a value to the one that the tables know.
var spellings = map[string]string{
	"-target": "--target=", "--sysroot": "--sysroot=", "--std": "-std=", "--stdlib": "-stdlib=", "--language": "-x",
	"--include-directory": "-I", "--define-macro": "-D", "--undefine-macro": "-U", "-cxx-isystem": "-isystem",
	"--include-directory-after": "-idirafter",
}

// translations gives clang's equal of a flag, or what remains of it once its side output is gone.
var translations = map[string]string{
	"-ftree-loop-vectorize": "-fvectorize", "-fno-tree-loop-vectorize": "-fno-vectorize",
	"--coverage": "-fprofile-arcs", "-coverage": "-fprofile-arcs",
	"-fprofile-use": "-fprofile-use=default.profdata", "-fprofile-instr-use": "-fprofile-instr-use=default.profdata",
	"-O5": "-O3", "-O6": "-O3", "-O9": "-O3", "-fcoroutines-ts": "-fcoroutines",
	"-mfpmath=sse,387": "-mfpmath=sse", "-mveclibabi=svml": "-fveclib=SVML",
	// Every supported clang knows the provisional names.
	"-std=c23": "-std=c2x", "-std=gnu23": "-std=gnu2x", "-std=c++23": "-std=c++2b", "-std=gnu++23": "-std=gnu++2b",
}

// llvmOptions are the tuning options admitted after -mllvm. None names a file.
var llvmOptions = set(`
	polly polly-vectorizer polly-parallel polly-parallel-force polly-omp-backend polly-num-threads polly-scheduling
	polly-scheduling-chunksize polly-tiling polly-tile-sizes polly-default-tile-size polly-2nd-level-tiling
	polly-2nd-level-tile-sizes polly-2nd-level-default-tile-size polly-register-tiling polly-register-tile-sizes
	polly-register-tiling-default-tile-size polly-prevect-width polly-process-unprofitable polly-position polly-optimizer
	polly-invariant-load-hoisting polly-run-inliner polly-run-dce polly-ast-use-context polly-pattern-matching-based-opts
	polly-allow-nonaffine polly-allow-nonaffine-branches polly-allow-nonaffine-loops polly-ignore-aliasing
	polly-use-runtime-alias-checks polly-delinearize polly-loopfusion-greedy polly-opt-fusion polly-opt-maximize-bands
	polly-opt-outer-coincidence polly-opt-simplify-deps polly-dependences-computeout polly-dependences-analysis-type
	polly-detect-keep-going polly-reschedule polly-postopts polly-tc-opt polly-enable-delicm polly-enable-simplify
	polly-detect-profitability-min-per-loop-insts polly-rtc-max-parameters polly-rtc-max-arrays-per-group
	force-vector-width force-vector-interleave vectorize-loops vectorize-slp interleave-loops scalable-vectorization
	vectorizer-min-trip-count vectorizer-maximize-bandwidth vectorize-memory-check-threshold vectorize-scev-check-threshold
	pragma-vectorize-memory-check-threshold pragma-vectorize-scev-check-threshold runtime-memory-check-threshold
	prefer-predicate-over-epilogue prefer-inloop-reductions prefer-predicated-reduction-select force-tail-folding-style
	tail-folding-policy epilogue-tail-folding-policy sve-tail-folding-insn-threshold enable-histogram-loop-vectorization
	enable-early-exit-vectorization-with-side-effects force-partial-aliasing-vectorization vectorizer-consider-reg-pressure
	vectorizer-maximize-bandwidth-for-vector-calls enable-loadstore-runtime-interleave max-nested-scalar-reduction-interleave
	loop-vectorize-with-block-frequency slp-vectorize-non-power-of-2 mve-max-interleave-factor disable-loop-idiom-vectorize-all
	force-ordered-reductions hints-allow-reordering enable-epilogue-vectorization epilogue-vectorization-force-VF
	epilogue-vectorization-minimum-VF enable-interleaved-mem-accesses enable-masked-interleaved-mem-accesses
	enable-cond-stores-vec enable-if-conversion enable-mem-access-versioning enable-early-exit-vectorization
	enable-vplan-native-path extra-vectorizer-passes small-loop-cost max-interleave-group-factor max-dependences
	force-target-max-vector-interleave force-target-max-scalar-interleave force-target-instruction-cost
	force-target-supports-scalable-vectors store-to-load-forwarding-conflict-detection vectorize-num-stores-pred
	slp-threshold slp-max-reg-size slp-min-reg-size slp-max-vf slp-vectorize-hor slp-vectorize-hor-store
	unroll-threshold unroll-threshold-default unroll-threshold-aggressive unroll-count unroll-max-count unroll-runtime
	unroll-full-max-count unroll-allow-partial unroll-allow-remainder unroll-allow-peeling unroll-partial-threshold
	unroll-peel-count unroll-peel-max-count unroll-runtime-epilog unroll-runtime-multi-exit unroll-max-upperbound
	unroll-remainder unroll-optsize-threshold unroll-max-iteration-count-to-analyze pragma-unroll-threshold
	enable-unroll-and-jam allow-unroll-and-jam unroll-and-jam-count unroll-and-jam-threshold
	enable-loopinterchange loop-interchange-threshold enable-loop-distribute enable-loop-flatten enable-loop-versioning-licm
	enable-nontrivial-unswitch unswitch-threshold disable-loop-idiom-all disable-loop-idiom-memset disable-loop-idiom-memcpy
	disable-lsr disable-licm-promotion enable-gvn-hoist enable-gvn-sink enable-newgvn enable-dfa-jump-thread enable-matrix
	enable-constraint-elimination hot-cold-split enable-partial-inlining enable-misched enable-post-misched
	inline-threshold inlinehint-threshold inlinedefault-threshold inlinecold-threshold hot-callsite-threshold
	enable-pipeliner enable-pipeliner-opt-size pipeliner-max-mii pipeliner-max-stages pipeliner-force-ii window-sched
	force-hvx-float hexagon-autohvx hexagon-small-data-threshold hexagon-loop-range hexagon-hwloop-preheader
	hexagon-loop-prefetch hexagon-initial-cfg-cleanup disable-hexagon-hwloops disable-packetizer
	aarch64-sve-vector-bits-min aarch64-sve-vector-bits-max sve-tail-folding aarch64-enable-pipeliner
	riscv-v-vector-bits-min riscv-v-vector-bits-max riscv-v-register-bit-width-lmul riscv-v-fixed-length-vector-lmul-max
	tail-predication disable-arm-loloops x86-asm-syntax x86-cmov-converter align-all-functions align-all-blocks`)

func each[T any](value T, names string) map[string]T {
	table := map[string]T{}
	for name := range strings.FieldsSeq(names) {
		table[name] = value
	}
	return table
}

func set(names string) map[string]bool { return each(true, names) }

func merge[T any](tables ...map[string]T) map[string]T {
	for _, table := range tables[1:] {
		maps.Copy(tables[0], table)
	}
	return tables[0]
}
