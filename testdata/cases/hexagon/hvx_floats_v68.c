//@ flags: -O2 --target=hexagon -mv68 -mhvx -fvectorize
//@ clang: 15 19 22
void add(float *restrict a, const float *restrict b, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:disabled shows:-mv69
    a[i] += b[i];
}

typedef short vector __attribute__((vector_size(128)));
void written(vector *restrict a, const vector *restrict b, int n) {
  for (int i = 0; i < n; i++) //@ +simd:by=source,hvx=true
    a[i] += b[i];
}

void register_pairs(short *restrict a, const short *restrict b, int n) {
#pragma clang loop vectorize_width(4)
  for (int i = 0; i < n; i++) //@ +vectorize:width=4,hvx=false
    a[i] += b[i];
}
