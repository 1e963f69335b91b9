//@ gcc: 12 16
//@ flags: -O3 -march=x86-64-v3

void bytes(int *restrict a, int n) {
  for (unsigned char i = 0; i < n; i++) //@ +vectorize shows:255
    a[i] += 1;
}

void halves(int *restrict a, long n) {
  for (unsigned short i = 0; n > i; i++) //@ +vectorize shows:65535
    a[i] += 1;
}

void inclusive(int *restrict a, int n) {
  for (unsigned char i = 0; i <= n; i++) //@ +vectorize shows:254
    a[i] += 1;
}

void fours(int *restrict a, int n) {
  for (unsigned short i = 0; i < n; i += 4) //@ +vectorize shows:65532
    a[i] += 1, a[i + 1] += 2, a[i + 2] += 3, a[i + 3] += 4;
}

void beside_an_overlap_check(int *a, const int *b, int n) {
  for (unsigned short i = 0; i < n; i++) //@ +vectorize shows:65535
    a[i] += b[i];
}

void same_type(int *restrict a, unsigned char n) {
  for (unsigned char i = 0; i < n; i++) //@ +vectorize hides:only
    a[i] += 1;
}

void wide(int *restrict a, unsigned n) {
  for (unsigned i = 0; i <= n; i++) //@ +vectorize hides:only
    a[i] += 1;
}
