package main

import "strings"

// A library is sources from Debian with the programs that test them.
type library struct {
	name    string
	source  string   // The source package.
	sources []string // Patterns, from the package's folder.
	flags   string
	made    map[string]string // The files that the package's own build would make.
	// roundTrip is a program of ours, whose output must stay the same to the bit. Its arguments follow it.
	roundTrip string
	// tests are the package's own programs, each as its sources, which must succeed.
	tests []string
}

func inFolder(folder, names string) (paths []string) {
	for name := range strings.FieldsSeq(names) {
		paths = append(paths, folder+"/"+name+".c")
	}
	return paths
}

func speexdsp(name, flags, transforms string) library {
	const types = "#include <stdint.h>\n" +
		"typedef int16_t spx_int16_t;\ntypedef uint16_t spx_uint16_t;\ntypedef int32_t spx_int32_t;\ntypedef uint32_t spx_uint32_t;\n"
	return library{
		name: name, source: "speexdsp",
		sources:   inFolder("libspeexdsp", "mdf preprocess resample filterbank fftwrap "+transforms),
		flags:     "-Iinclude -Ilibspeexdsp -DVAR_ARRAYS -DEXPORT= " + flags,
		made:      map[string]string{"include/speex/speexdsp_config_types.h": types},
		roundTrip: workloads + "/speexdsp.c 500",
	}
}

// stb takes one header of the package as a library.
func stb(name, roundTrip string) library {
	text := "#define STB_" + strings.ToUpper(name) + "_IMPLEMENTATION\n#include \"stb_" + name + ".h\"\n"
	return library{
		name: "stb_" + name, source: "libstb", sources: []string{"library.c"}, flags: "-I.",
		made: map[string]string{"library.c": text}, roundTrip: roundTrips + "/" + roundTrip,
	}
}

const (
	workloads  = "tools/bench/programs/workloads"
	roundTrips = "tools/bench/patched/testdata"

	samplerateConfig = `#define PACKAGE "libsamplerate"
#define VERSION "0"
#define CPU_CLIPS_NEGATIVE 0
#define CPU_CLIPS_POSITIVE 0
#define CPU_IS_BIG_ENDIAN 0
#define CPU_IS_LITTLE_ENDIAN 1
#define ENABLE_SINC_BEST_CONVERTER 1
#define ENABLE_SINC_MEDIUM_CONVERTER 1
#define ENABLE_SINC_FAST_CONVERTER 1
#define HAVE_STDBOOL_H 1
#define HAVE_UNISTD_H 1
`
)

func samplerateTests(names string) (tests []string) {
	for name := range strings.FieldsSeq(names) {
		tests = append(tests, "tests/"+name+"_test.c tests/util.c")
	}
	return tests
}

var libraries = []library{
	{
		name: "libgsm", source: "libgsm",
		sources:   inFolder("src", "add code decode long_term lpc preprocess rpe short_term table gsm_create gsm_decode gsm_destroy gsm_encode"),
		flags:     "-Iinc -DSASR -DWAV49 -DNeedFunctionPrototypes=1",
		roundTrip: workloads + "/libgsm.c 2000",
	},
	speexdsp("speexdsp", "-DFLOATING_POINT -DUSE_SMALLFT", "smallft"),
	speexdsp("speexdsp-fixed", "-DFIXED_POINT -DUSE_KISS_FFT", "kiss_fft kiss_fftr"),
	{
		name: "zlib", source: "zlib", sources: []string{"*.c"}, flags: "-I. -DHAVE_UNISTD_H -Wno-deprecated-non-prototype",
		roundTrip: roundTrips + "/zlib.c", tests: []string{"test/example.c"},
	},
	{
		name: "libsamplerate", source: "libsamplerate", sources: []string{"src/*.c"},
		flags: "-I. -Iinclude -DHAVE_CONFIG_H", made: map[string]string{"config.h": samplerateConfig},
		roundTrip: roundTrips + "/libsamplerate.c",
		// The others need FFTW, or an alarm.
		tests: samplerateTests("misc termination downsample simple callback reset clone nullptr float_short"),
	},
	stb("image", "stb_image.c"),
	stb("truetype", "stb_truetype.c /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"),
	{
		name: "stb_vorbis", source: "libstb", sources: []string{"stb_vorbis.c"}, flags: "-I.",
		roundTrip: roundTrips + "/vorbis.c /usr/share/sounds/freedesktop/stereo/complete.oga /usr/share/sounds/freedesktop/stereo/audio-test-signal.oga",
	},
	{
		name: "opus", source: "opus",
		sources: append(
			inFolder("src", "opus opus_decoder opus_encoder opus_multistream* opus_projection* repacketizer mapping_matrix analysis mlp mlp_data"),
			append(inFolder("celt", "bands celt* cwrs ent* kiss_fft laplace mathops mdct modes pitch quant_bands rate vq"), "silk/*.c", "silk/float/*.c")...),
		flags:     "-I. -Iinclude -Icelt -Isilk -Isilk/float -DOPUS_BUILD -DVAR_ARRAYS -DHAVE_LRINTF",
		roundTrip: roundTrips + "/opus.c",
		// test_opus_encode is left out: it takes minutes for each batch, and draws its own seed.
		tests: inFolder("tests", "test_opus_api test_opus_decode test_opus_padding test_opus_projection"),
	},
}
