//@ flags: -O2 --target=arm-none-eabi -mcpu=cortex-m85 -mfloat-abi=hard -mfpu=fpv5-sp-d16
void gain(double *a, double by, int n) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:helper-call says:__aeabi_dmul says:-mfpu
    a[i] *= by;
}

void triple(int *a, int n) {
  for (int i = 0; i < n; i++) //@ +vectorize +hardware-loop:tailPredicated=true never:-mfpu
    a[i] *= 3;
}
