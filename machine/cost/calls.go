package cost

import (
	"regexp"
	"strings"
)

// unknownCall is the cycles of a small function, with its entry and return.
const unknownCall = 15

// routines has rough cycles for one call among many that do not wait for each other, as glibc's take on a desktop CPU.
// A vector routine takes about as long for all its lanes as the scalar one for one. The first row that matches wins.
var routines = []struct {
	names         *regexp.Regexp // Without the f of the float form.
	float, double float64
}{
	{regexp.MustCompile(`^(floor|ceil|trunc|round|rint|nearbyint|l?lrint|l?lround|fmin|fmax|fabs|copysign|fma)$`), 7, 7},
	{regexp.MustCompile(`^sqrt$`), 8, 12},
	{regexp.MustCompile(`^(exp|exp2|log|log2)$`), 12, 18},
	{regexp.MustCompile(`^(sin|cos|sincos|hypot|exp10|log10)$`), 18, 35},
	{regexp.MustCompile(`^(pow|asin|acos|atan|cbrt|erf|log1p|expm1|fmod)$`), 25, 45},
	{regexp.MustCompile(`^(tan|atan2|a?(sin|cos|tan)h|erfc|[lt]gamma)$`), 50, 60},
	{regexp.MustCompile(`^(aeabi_|hexagon_)?u?[ils]?(div|mod)`), 30, 30},
}

// vectorForm matches the names of the vector function ABI and of SVML, around the scalar function's.
var vectorForm = regexp.MustCompile(`^ZGV[a-z][NM](?:\d+|x)[a-z\d]+_(\w+)$|^svml_([a-z\d]*?[a-z]|\w+[a-z]\d)\d+$`)

// callCycles prices a call of a symbol, which is "" for an indirect one.
func callCycles(symbol string) float64 {
	name := strings.TrimLeft(symbol, "_")
	if m := vectorForm.FindStringSubmatch(name); m != nil {
		name = m[1] + m[2]
	}
	for _, r := range routines {
		if r.names.MatchString(name) {
			return r.double
		}
		if double, isFloat := strings.CutSuffix(name, "f"); isFloat && r.names.MatchString(double) {
			return r.float
		}
	}
	return unknownCall
}
