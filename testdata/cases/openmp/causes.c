//@ flags: -O2 -march=x86-64-v3 -fopenmp
float shape(float);
#pragma omp declare simd
float smooth(float);

void steps(float *v, int n, int times) {
  for (int t = 0; t < times; t++) { //@ says:region lacks:kmpc
#pragma omp parallel for
    for (int i = 0; i < n; i++) //@ -vectorize:call says:shape
      v[i] = shape(v[i]);
  }
  for (int i = 0; i < n; i++) { //@ says:tasks lacks:kmpc
#pragma omp task
    v[i] = shape(v[i]);
  }
#pragma omp parallel for
  for (int i = 0; i < n; i++) { //@ says:critical lacks:kmpc
#pragma omp critical
    v[0] += i;
  }
}

void variants(float *v, int n) {
#pragma omp simd
  for (int i = 0; i < n; i++) //@ -vectorize:call says:declare
    v[i] = smooth(v[i]);
}

void count(const unsigned char *v, int n, int *bins) { //@ loops=0
#pragma omp parallel for reduction(+ : bins[:256])
  for (int i = 0; i < n; i++) //@ loops=1 !vectorize warn:none
    bins[v[i]]++;
}

// The loop that combines the threads' maxima is not the user's.
float peak(const float *v, int n) {
  float most = 0;
#pragma omp parallel for reduction(max : most)
  for (int i = 0; i < n; i++) //@ loops=1 says:most lacks:atomic
    if (v[i] > most)
      most = v[i];
  return most;
}
