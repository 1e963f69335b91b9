//@ flags: -O2 --target=hexagon -mv68 -fno-unroll-loops
//@ clang: 15 19 22
void *memcpy(void *to, const void *from, __SIZE_TYPE__ size);
_Noreturn void fail(void);
struct block { int words[40]; };
struct hooks { int (*filter)(int); };

void through_pointer(int *a, int n, const struct hooks *h) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:call says:h->filter -pipeline:no-hardware-loop
    a[i] = h->filter(a[i]);
}

// An intrinsic on the way, but the user wrote the call.
void written_memcpy(char *to, const char *from, int n, int size) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:call says:memcpy
    memcpy(to + i * 999, from, size);
}

void struct_copy(struct block *to, const struct block *from, int n) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:helper-call says:memcpy
    to[i] = from[n - i];
}

void rows_become_memset(char *a, int n, int m, int pitch) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:helper-call says:memset
    for (int j = 0; j < m; j++)
      a[i * pitch + j] = 0;
}

void remainder_of(unsigned *a, int n, unsigned by) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:helper-call says:__hexagon_umodsi3 shows:a[i]_%_by
    a[i] = a[i] % by;
}

void doubles(double *a, int n, double by) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:helper-call says:__hexagon_divdf3 shows:a[i]_/_by
    a[i] = a[i] / by;
}

void never_returns(int *a, int n) {
  for (int i = 0; i < n; i++) { //@ +hardware-loop
    if (a[i] < 0)
      fail();
    a[i] += i;
  }
}

void inner_registers(int *a, int n, int m) {
  for (int i = 0; i < n; i++) { //@ +hardware-loop:register=loop1
    __asm__ volatile("nop; nop" ::: "lc0");
    for (int j = 0; j < m; j++) //@ +hardware-loop:register=loop0
      a[i * m + j] += j;
  }
}

void atomic(int *total, int n) { //@ -hardware-loop:no-counter
  __sync_fetch_and_add(total, n);
}
