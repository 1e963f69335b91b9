package flags

// The tables in this file come from `gcc --help=optimizers`, `=common`, `=c`, `=c++` and `=target`, of GCC 11 to 16.
// They leave out all that names a program, a plugin or an output, or that makes GCC write a file beside its output.

// gccOptions are GCC's part of the allow-list.
var gccOptions = options{
	switches: merge(gccOptimizations, gccDialects),
	equals: merge(
		each(valued{Triple, IsTriple}, `--target`), // GCC has no such flag. It tells which GCC is wanted.
		each(valued{Machine, isWord}, gccMachineValues),
		each(valued{Code, isWord}, gccCodeValues),
		each(valued{Code, isParameter}, `--param`),
		each(valued{Platform, nil}, `--sysroot`),
		each(valued{Input, nil}, `-fprofile-use -fauto-profile`),
		each(valued{Code, nil}, `-fprofile-generate`), // The program writes there when it runs, which it never does here.
		each(valued{LTO, isWord}, `-flto -flto-partition -flto-compression-level`),
	),
	translations: map[string]string{
		"--coverage": "-fprofile-arcs", "-coverage": "-fprofile-arcs", "-O5": "-O3", "-O6": "-O3", "-O9": "-O3",
		// For a clang build that GCC is asked about.
		"-fvectorize": "-ftree-loop-vectorize", "-fno-vectorize": "-fno-tree-loop-vectorize",
		"-fslp-vectorize": "-ftree-slp-vectorize", "-fno-slp-vectorize": "-fno-tree-slp-vectorize",
		"-gline-tables-only": "-g1", "-gmlt": "-g1", "-fopenmp=libomp": "-fopenmp", "-fopenmp=libgomp": "-fopenmp",
	},
}

// gccOptimizations are the switches of GCC's passes, without their -f.
var gccOptimizations = set(`
	aggressive-loop-optimizations align-functions align-jumps align-labels align-loops allocation-dce allow-store-data-races
	associative-math assume-sane-operators-new-delete asynchronous-unwind-tables auto-inc-dec auto-profile-inlining
	avoid-store-forwarding bit-tests branch-count-reg branch-probabilities caller-saves code-hoisting combine-stack-adjustments
	compare-elim conserve-stack cprop-registers crossjumping cse-follow-jumps cx-fortran-rules cx-limited-range dce defer-pop
	delayed-branch delete-dead-exceptions delete-null-pointer-checks dep-fusion devirtualize devirtualize-speculatively dse
	early-inlining exceptions expensive-optimizations ext-dce fast-math finite-loops finite-math-only float-store
	fold-mem-offsets fold-simple-inlines forward-propagate fp-int-builtin-inexact function-cse gcse gcse-after-reload gcse-las
	gcse-lm gcse-sm graphite graphite-identity guess-branch-probability hardcfr-check-exceptions hardcfr-check-returning-calls
	hardcfr-skip-leaf harden-compares harden-conditional-branches harden-control-flow-redundancy hoist-adjacent-loads
	if-conversion if-conversion2 indirect-inlining inline inline-atomics inline-functions inline-functions-called-once
	inline-small-functions inline-stringops ipa-bit-cp ipa-cp ipa-cp-clone ipa-icf ipa-icf-functions ipa-icf-variables
	ipa-modref ipa-profile ipa-pta ipa-pure-const ipa-ra ipa-reference ipa-reference-addressable ipa-reorder-for-locality
	ipa-sra ipa-stack-alignment ipa-strict-aliasing ipa-vrp ira-hoist-pressure ira-loop-pressure ira-share-save-slots
	ira-share-spill-slots isolate-erroneous-paths-attribute isolate-erroneous-paths-dereference ivopts jump-tables
	keep-gc-roots-live late-combine-instructions lifetime-dse limit-function-alignment live-patching live-range-shrinkage
	loop-interchange loop-nest-optimize loop-parallelize-all loop-unroll-and-jam lra-remat malloc-dce math-errno modulo-sched
	modulo-sched-allow-regmoves move-loop-invariants move-loop-stores non-call-exceptions nothrow-opt omit-frame-pointer
	optimize-crc optimize-sibling-calls optimize-strlen pack-struct partial-inlining pcc-struct-return peel-loops peephole
	peephole2 plt predictive-commoning prefetch-loop-arrays printf-return-value profile-partial-training
	profile-reorder-functions reciprocal-math ree reg-struct-return rename-registers reorder-blocks reorder-blocks-and-partition
	reorder-functions rerun-cse-after-loop reschedule-modulo-scheduled-loops rounding-math rtti sched-critical-path-heuristic
	sched-dep-count-heuristic sched-group-heuristic sched-interblock sched-last-insn-heuristic sched-pressure
	sched-rank-heuristic sched-spec sched-spec-insn-heuristic sched-spec-load sched-spec-load-dangerous sched-stalled-insns
	sched-stalled-insns-dep sched2-use-superblocks schedule-fusion schedule-insns schedule-insns2 section-anchors
	sel-sched-pipelining sel-sched-pipelining-outer-loops sel-sched-reschedule-pipelined selective-scheduling
	selective-scheduling2 semantic-interposition short-enums short-wchar shrink-wrap shrink-wrap-separate signaling-nans
	signed-zeros single-precision-constant speculatively-call-stored-functions split-ivs-in-unroller split-loops split-paths
	split-wide-types split-wide-types-early ssa-backprop ssa-phiopt stack-clash-protection stack-protector stack-protector-all
	stack-protector-explicit stack-protector-strong stdarg-opt store-merging strict-aliasing strict-enums
	strict-volatile-bitfields thread-jumps toplevel-reorder tracer trapping-math trapv tree-bit-ccp tree-builtin-call-dce
	tree-ccp tree-ch tree-coalesce-vars tree-copy-prop tree-cselim tree-dce tree-dominator-opts tree-dse tree-forwprop tree-fre
	tree-loop-distribute-patterns tree-loop-distribution tree-loop-if-convert tree-loop-im tree-loop-ivcanon tree-loop-optimize
	tree-loop-vectorize tree-lrs tree-partial-pre tree-phiprop tree-pre tree-pta tree-reassoc tree-scev-cprop tree-sink
	tree-slp-vectorize tree-slsr tree-sra tree-switch-conversion tree-tail-merge tree-ter tree-vectorize tree-vrp
	unconstrained-commons unreachable-traps unroll-all-loops unroll-completely-grow-size unroll-loops unsafe-math-optimizations
	unswitch-loops unwind-tables variable-expansion-in-unroller version-loops-for-strides vpt web wrapv wrapv-pointer`)

// gccDialects are the other switches that change the language or the code.
var gccDialects = set(`
	PIC PIE access-control aligned-new asm builtin char8_t check-new common concepts concepts-ts cond-mismatch
	condition-coverage constexpr-fp-except contracts coroutines data-sections declone-ctor-dtor dollars-in-identifiers
	elide-constructors enforce-eh-specs ext-numeric-literals extended-identifiers extern-tls-init freestanding function-sections
	gnu-keywords gnu-tm gnu-unique gnu89-inline hardened hosted immediate-escalation implement-inlines implicit-constexpr
	implicit-inline-templates implicit-templates instrument-functions instrument-functions-once keep-inline-functions
	keep-static-consts keep-static-functions lax-vector-conversions leading-underscore loop-block loop-strip-mine
	merge-all-constants merge-constants ms-extensions new-inheriting-ctors new-ttp-matching nonansi-builtins openmp openmp-simd
	openmp-target-simd-clone operator-names path-coverage permissive pic pie plan9-extensions profile-arcs profile-correction
	profile-generate profile-use profile-values range-for-ext-temps reflection sanitize-address-use-after-scope sanitize-recover
	sanitize-trap sanitize-undefined-trap-on-error signed-bitfields signed-char sized-deallocation split-stack stack-check
	stack-limit strict-flex-arrays strict-overflow strong-eval-order sync-libcalls threadsafe-statics trampolines
	tree-loop-linear tree-parallelize-loops unit-at-a-time unsigned-bitfields unsigned-char use-cxa-atexit
	use-cxa-get-exception-ptr vect-cost-model visibility-inlines-hidden visibility-ms-compat weak whole-program
	zero-initialized-in-bss`)

const gccCodeValues = `
	-std -mprefer-vector-width -msve-vector-bits -mrvv-vector-bits -mrvv-max-lmul -mrecip -mveclibabi -mautovec-preference
	-fabi-compat-version -fabi-version -falign-functions -falign-jumps -falign-labels -falign-loops -faligned-new
	-fasan-shadow-offset -fconstexpr-cache-depth -fconstexpr-depth -fconstexpr-loop-limit -fconstexpr-ops-limit
	-fcontract-evaluation-semantic -fcx-method -fexcess-precision -fexec-charset -ffp-contract -fhardcfr-check-noreturn-calls
	-finline-limit -finline-stringops -finput-charset -finstrument-functions-exclude-function-list -fira-algorithm -fira-region
	-flifetime-dse -flive-patching -fmalloc-dce -fmax-include-depth -fmin-function-alignment -fno-sanitize
	-fno-sanitize-coverage -fno-sanitize-recover -fno-sanitize-trap -fopenmp-target-simd-clone -fpack-struct
	-fpatchable-function-entry -fpermitted-flt-eval-methods -fprofile-update -freorder-blocks-algorithm -fsanitize
	-fsanitize-coverage -fsanitize-recover -fsanitize-trap -fsched-stalled-insns -fsched-stalled-insns-dep -fsimd-cost-model
	-fsso-struct -fstack-check -fstack-limit-register -fstack-limit-symbol -fstack-reuse -fstrict-flex-arrays
	-fstrong-eval-order -fstrub -ftemplate-depth -ftls-model -ftrampoline-impl -ftree-parallelize-loops -ftrivial-auto-var-init
	-fvect-cost-model -fvisibility -fwide-exec-charset -fzero-call-used-regs -fzero-init-padding-bits`

const gccMachineValues = `
	-fcf-protection -march -mcpu -mtune -mabi -mfpu -mfloat-abi -mfpmath -mfp16-format -mcmodel -mregparm -masm -mmcu -misa-spec
	-maddress-mode -malign-data -mapx-features -mbranch-cost -mbranch-protection -mcode-readable -mfentry-name -mfentry-section
	-mfunction-return -mharden-sls -mincoming-stack-boundary -mindirect-branch -minstrument-return -mlarge-data-threshold -mlam
	-mmemcpy-strategy -mmemset-strategy -mmove-max -mnan -moverride -mpic-register -mpreferred-stack-boundary
	-msign-return-address -msmall-data-limit -mstack-protector-guard -mstack-protector-guard-offset -mstack-protector-guard-reg
	-mstack-protector-guard-symbol -mstore-max -mstringop-strategy -mstructure-size-boundary -mtls-dialect -mtls-size -mtp
	-mtune-ctrl -mearly-ra -msimd -mmacosx-version-min -msdata -mtraceback -mstack-size -mstack-guard`
