//@ flags: -O2 -march=x86-64-v3
// complex_fast.cpp shows which of these fast math cures.
#include <complex>

void product(std::complex<float> *__restrict a, const std::complex<float> *b, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:value lacks:fast-math
    a[i] = a[i] * b[i];
  for (int i = 0; i < n; i++) //@ -vectorize:call says:value lacks:fast-math
    a[i] *= b[i] + b[i + 1];
  for (int i = 0; i < n; i++) //@ -vectorize:call says:-ffast-math
    a[i] *= b[i];
}

void product(std::complex<double> *__restrict a, const std::complex<double> *b, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call says:-ffast-math
    a[i] = a[i] * b[i];
}
