//@ flags: -O2 --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=soft
void triple(int *a, int n) {
  for (int i = 0; i < n; i++) //@ +hardware-loop -vectorize:disabled says:-mfloat-abi=soft
    a[i] *= 3;
}

void gain(float *a, float by, int n) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:helper-call says:__aeabi_fmul says:unused
    a[i] *= by;
}
