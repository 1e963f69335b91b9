//go:build unix

package main

import (
	"os"
	"regexp"
	"strconv"
	"strings"

	"loopls/tools/bench/corpus"
)

// A kind is an input that can be made at any size.
type kind struct {
	name         string
	small, large int
	text         func(size int) (string, error)
}

// Each loop has a bound of its own. With a shared one, clang itself needs minutes.
const each = "for (int i = 0, n = count(); i < n; i++) "

var kinds = []kind{
	function("flat", 1, "", each+"a[i] += #;", each+"use(a[i] + #);", each+"b[i + 1] += b[i] * #;", each+"a[i] ^= a[#];"),
	function("shared", 1, "", "for (k = 0; k < a[#]; k++) b[k + 1] += b[k];", "for (k = count(); k > 0; k--) use(k);", "k = count(); while (k--) b[k] *= #;"),
	function("folded", 1, "static inline __attribute__((always_inline)) void add(int *a) { for (int i = 0; i < 80; i++) a[i] += 3; }",
		"add(a + count());", "use(#); for (int i = 0; i < 80; i++) a[i] += #;"),
	function("nested", 2, "", "for (int j = 0, m = count(); j < m; j++) "+each+"a[j * n + i] += #;", "for (int j = 0, m = count(); j < m; j++) "+each+"use(j + #);"),
	function("hinted", 1, "",
		"#pragma clang loop vectorize_width(8)\n"+each+"a[i] += #;",
		"#pragma unroll 2\n"+each+"use(#);",
		"#pragma clang loop vectorize(enable)\n"+each+"b[i + 1] += b[i] * #;"),
	function("inlined", 1, `
static inline __attribute__((always_inline)) void add(int *a, int k) { `+each+`a[i] += k; }
static inline __attribute__((always_inline)) void tell(int k) { `+each+`use(i + k); }
static inline __attribute__((always_inline)) void thrice(int k) { for (int i = 0; i < 3; i++) use(i + k); }`,
		"add(a, #);", "tell(#);", "thrice(#);"),
	function("vanished", 1, "", "for (int i = 0; i < 3; i++) use(i + #);", each+"a[i + #] = 0;", each+"{}", "while (a[#]) { use(0); break; }"),
	{"macro", 100, 400, oneMacro},
	{"stb_image", 1, 10, images},
}

// function makes one function of as many loops as the size says. It repeats statements
// that hold the given number of loops each, with a new number for #.
func function(name string, loops int, prefix string, statements ...string) kind {
	number := regexp.MustCompile(`#\B`)
	return kind{name, 500, 2000, func(size int) (string, error) {
		lines := []string{"void use(int); int count(void);", prefix, "void f(int *a, float *b, int k) {"}
		for i := range size / loops {
			lines = append(lines, number.ReplaceAllString(statements[i%len(statements)], strconv.Itoa(i+1)))
		}
		return strings.Join(append(lines, "}\n"), "\n"), nil
	}}
}

// oneMacro makes all loops in one use of a macro, as a table of cases does. They then have the same position.
func oneMacro(loops int) (string, error) {
	table := strings.Repeat(each+"a[i] += n; "+each+"use(i); ", loops/2)
	return "void use(int); int count(void);\n#define TABLE " + table + "\nvoid f(int *a) { TABLE }\n", nil
}

// images joins copies of stb_image, each under names of its own.
func images(copies int) (string, error) {
	file, err := corpus.Named("stb_image")
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(file.Path)
	var all strings.Builder
	for i := range copies {
		n := strconv.Itoa(i)
		all.WriteString(strings.NewReplacer("stbi", "stbi"+n, "STBI", "STBI"+n,
			"load_jpeg_image", "load_jpeg_image"+n, "resample_row_", "resample_row_"+n, "first_row_filter", "first_row_filter"+n,
			"validate_uint32", "validate_uint32"+n).Replace(string(text)))
	}
	return all.String(), err
}
