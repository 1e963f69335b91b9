//@ flags: -O2 -march=x86-64-v3 -ffast-math
// The loops of complex.cpp, with the cure that it names or withholds.
#include <complex>

void product(std::complex<float> *__restrict a, const std::complex<float> *b, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:unsupported-operation
    a[i] = a[i] * b[i];
  for (int i = 0; i < n; i++) //@ -vectorize:unsupported-operation
    a[i] *= b[i] + b[i + 1];
  for (int i = 0; i < n; i++) //@ +vectorize
    a[i] *= b[i];
}

void product(std::complex<double> *__restrict a, const std::complex<double> *b, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize
    a[i] = a[i] * b[i];
}
