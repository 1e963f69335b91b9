//@ flags: -O2 --target=hexagon -mv68 -fno-unroll-loops
//@ clang: 15 19 22
//@ not-on-23: it finds no count for the innermost loops of `siblings`.
struct bus { int *sum; int frames; };

void variable_step(int *a, int n, int step) {
  for (int i = 0; i < n; i += step) //@ -hardware-loop:no-counter shows:the_step_step
    a[i] += i;
}

void doubling(int *a, int n) {
  for (int i = 1; i < n; i *= 2) //@ -hardware-loop:no-counter shows:i_does_not_advance
    a[i] *= 3;
}

void narrow(int *a, unsigned char n) {
  for (unsigned char i = 5; i != n; i++) //@ -hardware-loop:no-counter shows:8_bits
    a[i] *= 3;
}

int sentinel(const int *a) {
  int sum = 0;
  for (int i = 0; a[i] > 0; i++) //@ -hardware-loop:no-counter
    sum += i;
  return sum;
}

void reloaded(struct bus *bus) {
  for (int i = 0; i < bus->frames; i++) //@ -hardware-loop:bound-varies says:bus->frames says:bus->sum[i]
    bus->sum[i] += i;
}

void closing_in(int *a, int n) {
  for (int i = 0, j = n; i < j; i++, j--) //@ -hardware-loop:bound-varies
    a[i] += a[j];
}

void away(int *a, unsigned n) {
  for (unsigned i = n; i < 100; i--) //@ -hardware-loop:may-wrap
    a[i] += i;
}

// The backend gives out loop1 once in a nest.
void siblings(int *a, int *b, int n, int m, int p) {
  for (int i = 0; i < n; i++) {   //@ -hardware-loop:nest-depth
    for (int j = 0; j < m; j++)   //@ +hardware-loop:register=loop1
      for (int k = 0; k < p; k++) //@ +hardware-loop:register=loop0
        a[j * p + k] += i;
    for (int j = 0; j < m; j++)   //@ -hardware-loop:nest-depth says:earlier
      for (int k = 0; k < p; k++) //@ +hardware-loop:register=loop0
        b[j * p + k] += i;
  }
}

__attribute__((optnone, noinline)) void untouched(int *a, int n) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:disabled says:optnone
    a[i] += i;
}

void jumped_into(int *to, const int *from, int count) {
  int n = (count + 1) / 2;
  switch (count % 2) {
  case 0:
    do { //@ -hardware-loop:layout
      *to++ = *from++;
    case 1:
      *to++ = *from++;
    } while (--n > 0);
  }
}

int many_ways_back(const int *p) {
  int sum = 0;
  for (;;) { //@ -hardware-loop:exits|no-counter
    int c = *p++;
    if (c == 1) {
      sum += *p;
      continue;
    }
    if (c == 0)
      return sum;
    sum ^= c;
  }
}
