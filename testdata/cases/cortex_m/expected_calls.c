//@ flags: -O2 --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard
// None of these loops has a call in its code.
struct frame { int samples[12]; };
void pick(struct frame *out, const struct frame *in, const int *order, int n) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:helper-call says:48
    out[i] = in[order[i]];
}

void eighth(long long *a, int n) {
#pragma clang loop vectorize(enable) vectorize_width(2)
  for (int i = 0; i < n; i++) //@ -hardware-loop:helper-call says:64-bit
    a[i] /= 8;
}
