//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
struct buffer { unsigned char *bytes; int size; float sum; int pos; };

void bound(int *a, const int *n) {
  for (int i = 0; i < *n; i++) //@ -vectorize:may-alias says:bound says:*n says:a[i]
    a[i] ^= 5;
}

void pointer(struct buffer *b, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:may-alias says:change says:`b->bytes`
    b->bytes[i] ^= 0x20;
}

int limit;
void global_bound(int *a) {
  for (int i = 0; i < limit; i++) //@ -vectorize:may-alias says:limit
    a[i] += i;
}

void lookup(float *out, const float *table, const int *index, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:may-alias says:out[i] says:table[index[i]]
    out[i] = table[index[i]] * 2;
}

void scatter(float *out, const float *in, const int *index, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:may-alias says:out[index[i]] says:in[i]
    out[index[i]] = in[i];
}

void accumulate(struct buffer *b, const float *x, float *y, int n) {
  for (int i = 0; i < n; i++) { //@ -vectorize:may-alias says:b->sum says:y[i]
    b->sum += x[i];
    y[i] = 1;
  }
}

void append(struct buffer *b, const unsigned char *from, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:may-alias says:b->
    b->bytes[b->pos++] = from[i];
}

void conditional_bound(int *restrict keep, int *out, const int *n) {
  for (int i = 0; i < *n; i++) //@ -vectorize:may-alias says:*n
    if (keep[i])
      out[i] = 1;
}
