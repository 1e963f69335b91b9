//@ flags: -O2 --target=hexagon -mv68
void odd_step(int *a, int n) {
  for (int i = n - 1; i >= 0; i -= 5) //@ -hardware-loop:stride shows:step_of_5_
    a[i] += i;
}

void lost_counter(int *a, short n) {
  for (short i = 0; i < n; i++) //@ shows:lost_its_counter hides:·_unrolled
    a[i] += i;
}

void atomics(_Atomic int *a, int n) { //@ loops=1 shows:atomic_operation
  for (int i = 0; i < n; i++)         //@ +hardware-loop
    a[i] += 2;
}

typedef short pair __attribute__((vector_size(8)));
void written_as_vectors(pair *restrict a, const pair *b, int n) {
  for (int i = 0; i < n; i++) //@ shows:per_source_iteration
    a[i] += b[i];
}
