package target

// table has one row for each architecture. The first that matches a triple wins, so arm64 stands before arm.
//
// A compile command may name only these. GPUs must stay out: for them clang's driver
// runs helper programs, which a checkout could supply through --sysroot.
var table = []Target{
	{
		Name: "x86-64", Family: "x86", prefixes: []string{"x86_64", "amd64"},
		VectorFeatures: []string{"+sse"},
		VectorMath: []MathLibrary{
			{Name: "libmvec", Link: "glibc's `-lmvec`", system: "linux-gnu"},
			{Name: "SVML", Link: "Intel's `-lsvml`"},
		},
		StandInCPUs: []string{"haswell", "icelake-server"},
		Headers:     Headers{Debian: "amd64"},
	},
	{
		Name: "x86", Family: "x86", prefixes: []string{"i386", "i486", "i586", "i686"},
		VectorFeatures: []string{"+sse"},
		Headers:        Headers{Debian: "amd64"},
	},
	{
		Name: "AArch64", Family: "aarch64", prefixes: []string{"aarch64", "arm64"},
		VectorFeatures:   []string{"+neon", "+sve"},
		ScalableUnitBits: 128,
		VectorMath: []MathLibrary{
			{Name: "libmvec", Link: "`-lmvec` of glibc 2.40 or later", SinceClang: 21, system: "linux-gnu"},
			{Name: "SLEEF", Link: "SLEEF's `-lsleefgnuabi`", system: "linux"},
		},
		StandInCPUs: []string{"neoverse-n2"},
		Headers:     Headers{Debian: "arm64"},
	},
	{
		Name: "Armv8.1-M", Family: "arm", prefixes: []string{"thumbv8.1m", "armv8.1m"},
		cpus:          []string{"armv8.1-m", "cortex-m52", "cortex-m55", "cortex-m85"},
		HardwareLoops: true, LoopCounterBits: 32,
		VectorFeatures: []string{"+mve"}, VectorUnitName: "Helium",
		StandInCPUs: []string{"cortex-m55"}, CyclesPerInstruction: 1,
		Headers: Headers{GNU: "arm"},
	},
	{
		Name: "Arm", Family: "arm", prefixes: []string{"arm", "thumb"},
		VectorFeatures: []string{"+neon", "+mve"},
		Headers:        Headers{Debian: "armhf", GNU: "arm"},
	},
	{
		Name: "RISC-V 64", Family: "riscv", prefixes: []string{"riscv64"}, MarchSetsWidth: true,
		VectorFeatures:   []string{"+zve32x", "+v"},
		ScalableUnitBits: 64,
		VectorMath:       []MathLibrary{{Name: "SLEEF", Link: "SLEEF's `-lsleef`", system: "linux"}},
		StandInCPUs:      []string{"sifive-p670", "sifive-u74"},
		Headers:          Headers{Debian: "riscv64"},
	},
	{
		Name: "RISC-V 32", Family: "riscv", prefixes: []string{"riscv"}, MarchSetsWidth: true,
		VectorFeatures:   []string{"+zve32x", "+v"},
		ScalableUnitBits: 64,
		StandInCPUs:      []string{"sifive-e76"},
		Headers:          Headers{Debian: "riscv64"},
	},
	{
		Name: "Hexagon", Family: "hexagon", prefixes: []string{"hexagon"},
		HardwareLoops: true, LoopCounterBits: 32, Pipeliner: true, Packets: true,
		VectorizerOptIn: true, CoreVectorBits: 64,
		VectorUnitName: "HVX", VectorUnitFlag: "-mhvx",
		VectorUnitErrors: []string{"unknown type name 'HVX_", "needs target feature hvxv60"},
		Headers: Headers{
			SDK:          "install the Hexagon SDK and allow its hexagon-clang",
			NewlibMacros: []string{"__IEEE_LITTLE_ENDIAN", "_JBLEN=16"}, // The byte order, and the size of a jmp_buf.
		},
	},
	{Name: "WebAssembly", Family: "wasm", prefixes: []string{"wasm"}, VectorFeatures: []string{"+simd128"}},
	{Name: "PowerPC", Family: "powerpc", prefixes: []string{"powerpc", "ppc"}, Headers: Headers{Debian: "ppc64el"}},
	{Name: "IBM Z", Family: "s390x", prefixes: []string{"s390x"}, Headers: Headers{Debian: "s390x"}},
	{Name: "MIPS", Family: "mips", prefixes: []string{"mips"}},
	{Name: "SPARC", Family: "sparc", prefixes: []string{"sparc"}},
	{Name: "LoongArch", Family: "loongarch", prefixes: []string{"loongarch"}},
	{Name: "AVR", Family: "avr", prefixes: []string{"avr"}},
	{Name: "MSP430", Family: "msp430", prefixes: []string{"msp430"}},
	{Name: "Xtensa", Family: "xtensa", prefixes: []string{"xtensa"}},
	{Name: "BPF", Family: "bpf", prefixes: []string{"bpf"}},
	{Name: "68000", Family: "m68k", prefixes: []string{"m68k"}},
}

// onEveryArchitecture are the libraries that come with a system, whatever it runs on.
var onEveryArchitecture = []MathLibrary{{Name: "Accelerate", Link: "`-framework Accelerate`", system: "apple"}}
