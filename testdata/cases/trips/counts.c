//@ clang: 15 19 22
#include <assert.h>
#include <stddef.h>
#include <stdint.h>

struct table { int size; uint8_t *bytes; };
void use(int);
extern int limit;

void blocked(float *a, int n) {
  for (int i = 0; i < n; i += 48) { //@ trip=(max(n,0)+47)/48
    int end = i + 48 < n ? i + 48 : n;
    for (int j = i; j < end; j++) //@ trip=end-i|min(n-i,48)
      a[j] *= 2;
  }
}

void wide_blocks(size_t n) {
  for (size_t i = 0; i < n; i += 48) //@ trip=(n+47)/48
    use(0);
}

void main_and_tail(float *a, size_t n) {
  size_t i = 0;
  for (; i + 4 <= n; i += 4) //@ trip=n/4
    a[i] = a[i + 3];
  for (; i < n; i++) //@ trip=max(n-i,0)
    a[i] += 1;
}

void pointers(float *p, float *end, int n) {
  for (float *q = p; q < p + n; q++) //@ trip=max(n,0)
    *q *= 2;
  for (float *q = p; q != end; q++) //@ trip=max(end-p,0)
    *q *= 2;
}

void down(int *a, unsigned n, size_t m) {
  while (n--) //@ trip=n
    use(0);
  for (size_t i = m; i-- > 0;) //@ trip=m
    a[i] += 1;
}

void mixed_signs(int *a, size_t n, unsigned m) {
  for (int i = 0; i < n; i++) //@ trip=n
    a[i] += 1;
  for (int i = 0; i < m; i++) //@ trip=m
    a[i] += 1;
}

void wraps(int *a, size_t n, int m, unsigned k) {
  for (size_t i = 0; i < n - 1; i++) //@ trip=?
    a[i] += 1;
  for (uint8_t i = 0; i < m; i++) //@ trip=?
    a[i] += 1;
  do //@ trip=?
    use(0);
  while (--k);
  if (n > 0)
    for (size_t i = 0; i < n - 1; i++) //@ trip=n-1
      a[i] += 1;
}

void reloaded(struct table *t, uint8_t *restrict out) {
  for (int i = 0; i < t->size; i++) //@ trip=?
    t->bytes[i] = 0;
  for (int i = 0; i < t->size; i++) //@ trip=max(t->size,0)
    out[i] += 1;
  for (int i = 0; i < limit; i++) //@ trip=?
    use(i);
}

void both(int *a, int n, int m) {
  for (int i = 0; i < n && i < m; i++) //@ trip=min(max(n,0),max(m,0))
    a[i] += 1;
  for (int i = 0; i < n && a[i] > 0; i++) //@ trip<=max(n,0)
    use(i);
}

void others(int *a, int n, int step) {
  for (int i = 1; i < 256; i *= 2) //@ trip=8
    use(i);
  for (int i = 0; i < n / 2; i++) //@ trip=max(n,0)/2
    use(i);
  for (int i = 0; i < n; i += step) //@ trip=(max(n,0)+max(step,1)-1)/max(step,1)
    a[i] += 1;
  for (int i = 0; i < n; i++) { //@ trip=max(n,0)
    assert(a[i] > 0);
    use(i);
  }
  for (int i = n & ~3; i < n; i++) //@ trip<=3
    use(i);
  while (n > 1) //@ trip=?
    use(n >>= 1);
}

void stale_name(int n) {
  int count = n;
  n = 0;
  for (int i = 0; i < count; i++) //@ trip=max(count,0)
    use(i + n);
}

void by_goto(int n) {
  int i = 0;
again: //@ trip=max(n,1)
  use(i);
  if (++i < n)
    goto again;
}

static inline int least(int a, int b) { return a < b ? a : b; }

void ordinary(float *restrict a, const float *end, int n, unsigned count) {
  for (int i = 0; i < (n << 1); i++) //@ trip=max(2*n,0)
    a[i] += 1;
  for (unsigned i = 0; i < count; i += 48) //@ trip=(count+47)/48
    a[i] += 2;
  for (unsigned i = 0; i < count; i += 7) //@ trip=?
    a[i] += 3;
  for (int i = 0; i < least(n, 64); i++) //@ trip=max(min(n,64),0)
    a[i] += 4;
  for (; end - a >= 8; a += 8) //@ trip=max(end-a,0)/8
    *a += 5;
}

void in_chunks(int n, size_t size) {
  while (n > 0) { //@ trip=(max(n,0)+255)/256
    int chunk = n < 256 ? n : 256;
    use(chunk);
    n -= chunk;
  }
  while (size) { //@ trip=(size+63)/64
    size_t chunk = size > 64 ? 64 : size;
    use(chunk);
    size -= chunk;
  }
}
