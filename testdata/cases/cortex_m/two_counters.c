//@ flags: -O2 --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard
//@ clang: 22
void reverse(short *a, int n) {
  for (int i = 0, j = n - 1; i < j; i++, j--) { //@ -hardware-loop:no-counter says:both
    short first = a[i];
    a[i] = a[j];
    a[j] = first;
  }
}
