//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
#include <assert.h>
struct node { struct node *next; int value; };

int find(const int *a, int n, int key) {
  for (int i = 0; i < n; i++) //@ -vectorize:early-exit says:key
    if (a[i] == key)
      return i;
  return -1;
}

int prefix(const char *a, const char *b, int n) {
  int i = 0;
  while (i < n && a[i] == b[i]) //@ -vectorize:early-exit says:b[i]
    i++;
  return i;
}

void upper(char *s) {
  for (; *s; s++) //@ -vectorize:uncountable says:*s
    *s &= 0x5f;
}

int total(const struct node *p) {
  int sum = 0;
  for (; p; p = p->next) //@ -vectorize:uncountable says:p
    sum += p->value;
  return sum;
}

void checked(int *restrict a, int n) {
  for (int i = 0; i < n; i++) { //@ -vectorize:early-exit says:assert
    assert(a[i] > 0);
    a[i] *= 3;
  }
}

void ramp(float *a, float end) {
  for (float x = 0; x < end; x += 0.5f) //@ -vectorize:uncountable says:`x` says:floating
    *a++ = x;
}

void doubling(int *a, int n) {
  for (int i = 1; i < n; i *= 2) //@ -vectorize:uncountable says:`i` says:step
    a[i] += 1;
}
