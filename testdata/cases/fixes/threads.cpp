//@ flags: -O2 -fopenmp
//@ clang: 15 22
// A local that is made before a directive would give every thread what is the first one's own.
namespace dsp {
thread_local char *scratch;

void in_namespace(const char *in, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) //@ never:scratch
    scratch[i] = in[i] + 3;
}
} // namespace dsp

struct Lane { char *bytes; };

void in_function(const char *in, int n) {
  static Lane lane;
#pragma omp threadprivate(lane)
#pragma omp parallel for
  for (int i = 0; i < n; i++) //@ never:lane.bytes
    lane.bytes[i] = in[i] + 3;
}

char *rows[8];
extern __thread int me;

void in_subscript(const char *in, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) //@ never:rows[me]
    rows[me][i] = in[i] + 3;
}

void shared_by_all(Lane *lane, const char *in, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) //@ fix:vectorize offers:firstprivate(bytes,
    lane->bytes[i] = in[i] + 3;
}
