//@ flags: -O2 --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard
void left(short *restrict out, const short *in, int n) {
  for (int i = 0; i < n; i++) //@ +hardware-loop:tailPredicated=false -tail-predication:scalar-tail says:second
    out[i] = in[2 * i] + in[2 * i + 1];
}

void gate(int *restrict out, const int *in, int n) {
  for (int i = 0; i < n; i++) //@ -tail-predication:scalar-tail says:compares
    out[i] = in[i] > 9 ? in[i] : 0;
}

long long energy(const int *in, int n) {
  long long sum = 0;
  for (int i = 0; i < n; i++) //@ -tail-predication:scalar-tail says:64
    sum += (long long)in[i] * in[i];
  return sum;
}

void no_tail(int *a) {
  for (int i = 0; i < 1024; i++) //@ +vectorize +hardware-loop never:tail-predicat
    a[i] *= 3;
}

void interleaved(int *a, int n) {
#pragma clang loop interleave_count(2)
  for (int i = 0; i < n; i++) //@ -tail-predication:mask-count says:interleaved
    a[i] *= 3;
}

void declined(int *a, int n) {
#pragma clang loop vectorize_predicate(disable)
  for (int i = 0; i < n; i++) //@ +hardware-loop:tailPredicated=false -tail-predication:disabled
    a[i] *= 3;
}
