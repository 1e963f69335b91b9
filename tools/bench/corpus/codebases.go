package corpus

import (
	"slices"
)

// CodeBases names sets of files. Each but the first stresses one way in which a loop can be lost from sight.
var CodeBases = []string{"libraries", "openmp", "c++", "macros"}

// speexTypes stands for the header that speexdsp's build makes.
const speexTypes = `#include <stdint.h>
#define _SPEEX_TYPES_H
typedef int16_t spx_int16_t; typedef uint16_t spx_uint16_t; typedef int32_t spx_int32_t; typedef uint32_t spx_uint32_t;
`

// eigenKernels uses Eigen, which is all templates, and so has no code until it is called.
const eigenKernels = `#include <Eigen/Core>
using namespace Eigen;
void multiply(VectorXf &y, const MatrixXf &a, const VectorXf &x) { y.noalias() += a * x; }
float dot(const VectorXf &a, const VectorXf &b) { return a.dot(b); }
void scale(ArrayXi &y, const ArrayXi &x, int k) { y += k * x; }
double largest(const ArrayXd &x) { return x.abs().maxCoeff(); }
void rowSums(VectorXd &y, const MatrixXd &a) { y = a.rowwise().sum(); }
`

var (
	speexFlags = []string{"-Ilibspeexdsp", "-Iinclude", "-DFIXED_POINT", "-DUSE_KISS_FFT", "-DEXPORT="}
	zopfliPNG  = []string{"-Isrc/zopflipng/lodepng"}

	codeBases = map[string][]recipe{
		"openmp": each("libimagequant", ".", []string{"-I.", "-fopenmp", "-DNDEBUG"}, "kmeans", "mediancut", "libimagequant"),
		"c++": {
			{name: "lodepng_cpp.cpp", source: "zopfli", files: []string{"src/zopflipng/lodepng/lodepng.cpp"}, flags: zopfliPNG},
			{name: "lodepng_util.cpp", source: "zopfli", files: []string{"src/zopflipng/lodepng/lodepng_util.cpp"}, flags: zopfliPNG},
			{name: "eigen.cpp", prefix: eigenKernels, flags: []string{"-I/usr/include/eigen3", "-DNDEBUG"}},
		},
		// speexdsp's arithmetic is all macros, and uthash's macros hold whole nests of loops.
		"macros": slices.Concat(
			withPrefix(speexTypes, each("speexdsp", "libspeexdsp", speexFlags, "kiss_fft", "mdf", "preprocess", "resample")),
			each("uthash", "tests", []string{"-Isrc"}, "test19", "test37", "test26", "test28", "test86"),
		),
	}
)

func withPrefix(prefix string, recipes []recipe) []recipe {
	for i := range recipes {
		recipes[i].prefix = prefix
	}
	return recipes
}

// CodeBase returns the files of one of the CodeBases, or else the one file that is so Named.
func CodeBase(name string) ([]File, error) {
	if name == CodeBases[0] {
		return Libraries()
	}
	if recipes, ok := codeBases[name]; ok {
		return makeAll(recipes)
	}
	file, err := Named(name)
	return []File{file}, err
}
