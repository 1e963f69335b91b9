//@ flags: -O2 -fopenmp
//@ clang: 15 19 22
#include <vector>

void nests(float *v, int n, int m, unsigned u) {
#pragma omp parallel for collapse(2)
  for (int r = 0; r < n; r++)      //@ trip=max(n,0)*(max(m,0)/2)
    for (int c = 1; c < m; c += 2) //@ trip=max(n,0)*(max(m,0)/2)
      v[r * 64 + c] += 1;
#pragma omp simd collapse(3)
  for (int r = n; r > 0; r--) //@ trip=7*u*max(n,0)
    for (int k = 0; k < 7; k++)
      for (unsigned c = 0; c < u; c++)
        v[r * 64 + c + k] += 1;
  // clang runs the rectangle around it, and skips the rest.
#pragma omp parallel for collapse(2)
  for (int r = 0; r < 8; r++) //@ trip=?
    for (int c = 0; c < r; c++)
      v[r * 8 + c] += 1;
}

void pointers(double *first, double *last) {
#pragma omp parallel for
  for (double *p = first; p <= last; p += 3) //@ trip=max(last-first+3,0)/3
    *p += 1;
}

void iterators(std::vector<float> &v) {
#pragma omp parallel for
  for (auto &x : v) //@ trip=v.size()
    x *= 2;
#pragma omp simd
  for (auto &x : v) //@ trip=v.size()
    x *= 2;
#pragma omp parallel for
  for (auto p = v.begin(); p != v.end(); ++p) //@ trip=v.size()
    *p *= 2;
#pragma omp parallel for
  for (auto p = v.begin() + 1; p != v.end(); ++p) //@ trip=?
    *p *= 2;
#pragma omp parallel for
  for (std::size_t i = 0; i < v.size(); i++) //@ trip=v.size()
    v[i] *= 2;
}

void tasks(float *v, int n) { //@ loops=0
#pragma omp taskloop
  for (int i = 0; i < 1000; i++) //@ trip=1000
    v[i] += 1;
#pragma omp parallel master taskloop simd
  for (long i = 0; i < n; i++) //@ trip=max(n,0) !delete
    v[i] += 1;
}
