//@ flags: -O2 -march=x86-64-v3
void whiten(unsigned char *restrict page, const unsigned char *restrict pad) {
  for (unsigned long p = 0; p < 8192; p++) //@ -vectorize:stride says:512 says:wraps fix:vectorize
    page[p] ^= pad[p % 512];
}

void whiten_in_parts(unsigned char *restrict page, const unsigned char *restrict pad) {
  for (unsigned long part = 0; part < 8192; part += 512)
    for (unsigned long p = 0; p < 512; p++) //@ +vectorize
      page[part + p] ^= pad[p];
}

void masked(int *restrict out, const int *restrict ring) {
  for (int i = 0; i < 4096; i++) //@ -vectorize:stride says:wraps
    out[i] = ring[i & 63];
}

void narrow(int *restrict out, const int *restrict ring) {
  unsigned char k = 5;
  for (int i = 0; i < 1000; i++) //@ -vectorize:stride says:wraps
    out[i] = ring[k++];
}

void by_hand(float *restrict out, const float *restrict ring, int n, int size) {
  int k = 0;
  for (int i = 0; i < n; i++) { //@ -vectorize:recurrence says:wraps
    out[i] = ring[k];
    if (++k == size)
      k = 0;
  }
}
