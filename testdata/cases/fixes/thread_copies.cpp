//@ flags: -O2 -fopenmp
#include <vector>

// Each thread changes a copy of `work`, so the caller's elements stay as they were.
void copied(std::vector<unsigned char> &work, const std::vector<unsigned char> &in, unsigned char *out, int n) {
#pragma omp parallel for firstprivate(work)
  for (int i = 0; i < n; i++) { //@ never:work.data()
    work[i] ^= in[i];
    out[i] = work[i] + 1;
  }
}

void copied_by_default(std::vector<unsigned char> &work, const std::vector<unsigned char> &in, unsigned char *out, int n) {
#pragma omp parallel for default(firstprivate) shared(in, out)
  for (int i = 0; i < n; i++) { //@ never:work.data()
    work[i] ^= in[i];
    out[i] = work[i] + 1;
  }
}

void shared(std::vector<char> &out, const std::vector<char> &in, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) //@ fix:vectorize offers:out.data()
    out[i] = in[i] + 1;
}
