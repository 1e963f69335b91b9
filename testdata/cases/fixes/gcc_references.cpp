//@ gcc: 12
//@ flags: -O2 -march=x86-64-v3
// A reference is no variable of the loop's own, so `omp simd` cannot vouch for it.
void far(int *v, int n) {
  for (int i = 0; i < n; i++) { //@ never:simd
    int &later = v[i + 8];
    later = v[i] + 1;
  }
}

void into(int &sum, const int *a, int n) {
  for (int i = 0; i < n; i++) //@ never:simd
    sum += a[i];
}

void into(float &sum, const int *a, int n) {
  for (int i = 0; i < n; i++) //@ never:clang
    sum += a[i];
}
