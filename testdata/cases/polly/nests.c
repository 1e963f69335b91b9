//@ flags: -O3 -mllvm -polly
//@ clang: 15 19 22
//@ not-on-23: conda-forge builds clang without Polly.
void report(int);
static inline float square(float x) { return x * x; }

// No check is needed, so nothing is left of the original loops.
void two_regions(int n, float a[restrict][512], float b[restrict][512], float c[restrict][512]) {
  for (int i = 0; i < 512; i++) //@ +polly:tiled=true,parallel=false loops=1
    for (int j = 0; j < 512; j++) a[i][j] = square(b[j][i]); //@ +polly !delete
  for (int i = 0; i < 512; i++) //@ +polly:tiled=true
    for (int j = 0; j < 512; j++) c[i][j] += a[j][i]; //@ +polly
  for (int t = 0; t < n; t++) { //@ -polly:call says:report(t)
    report(t);
    for (int i = 0; i < 512; i++) //@ +polly:tiled=true,vectorized=false
      for (int j = 0; j < 512; j++) b[i][j] = a[j][i]; //@ +polly !vectorize
  }
}

// The original stays behind a check, with vectorization switched off. It is not the answer.
void with_fallback(int n, float a[n][n], float b[n][n]) { //@ loops=0
  for (int i = 0; i < n; i++) //@ +polly:tiled=true
    for (int j = 0; j < n; j++) a[i][j] = b[j][i]; //@ +polly hides:disabled
  report(n);
  for (int i = 0; i < n; i++) //@ -polly:not-affine says:i
    for (int j = 0; j < i * n; j++) a[i][j] = b[j][i]; //@ !polly
}

void hashed(int n, int *restrict bins, const int *restrict weight) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) bins[i * j] += weight[j]; //@ -polly:not-affine says:bins[i
}

void rows(int n, float **a, float **b) {
  for (int i = 0; i < n; i++) //@ -polly:may-alias
    for (int j = 0; j < n; j++) a[i][j] = b[j][i];
}

// Polly models these, and then leaves them.
void unchanged(int n, float *restrict a, float *restrict b) {
  for (int i = 0; i < n; i++) a[i] += b[i]; //@ -polly:not-profitable +vectorize
  for (int i = 0; i < n; i++) b[i] *= a[i]; //@ !polly +vectorize
}

static inline float twice(float x) { return x + x; }
static inline void row(float *out, float in[][512], int i) {
  for (int j = 0; j < 512; j++) out[j] = twice(in[j][i]); //@ +polly@inlined !delete
}

// The region begins in one inlined function and ends here, with the inner loop in a third.
void inlined(float a[restrict][512], float b[restrict][512]) {
  for (int i = 0; i < 512; i++) row(a[i], b, i); //@ +polly:tiled=true
}

static inline void restricted_row(float *restrict out, float in[restrict][512], int i) {
  for (int j = 0; j < 512; j++) out[j] = in[j][i];
}

void marked(float a[restrict][512], float b[restrict][512]) {
  for (int i = 0; i < 512; i++) restricted_row(a[i], b, i); //@ -polly:call says:marker
}
