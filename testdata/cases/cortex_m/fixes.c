//@ flags: -O2 --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard
void invert(int *a, int *n) {
  for (int i = 0; i < *n; i++) //@ -hardware-loop:bound-varies fix:hardware-loop
    a[i] ^= 5;
}

void number(int *a, long long n) {
  for (long long i = 0; i < n; i++) //@ -hardware-loop:wide-counter offers:int
    a[i] += (int)i;
}

void floor_at(int *a, int least, int n) {
  for (int i = 0; i < n; i++) //@ -tail-predication:scalar-tail offers:vectorize_predicate(enable)
    a[i] = a[i] < least ? least : a[i];
}
