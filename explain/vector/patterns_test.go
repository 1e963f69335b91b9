package vector_test

import "testing"

// One wide instruction serves several accesses of the source.
func TestMergedAccessesAreListed(t *testing.T) {
	const code = `void swap(int *restrict out, const int *restrict in, long n) {
  for (long i = 0; i < n; i++) {
    out[2 * i] = in[2 * i + 1] * 3;
    out[2 * i + 1] = in[2 * i] + 5;
  }
}`
	eachClang(t, func(t *testing.T, clang string) {
		expect(t, "accesses", patterns(plan(t, analyze(t, clang, avx2, code)[2])),
			"in[2 * i + 1] strided", "in[2 * i] strided", "out[2 * i + 1] strided", "out[2 * i] strided")
	})
}
