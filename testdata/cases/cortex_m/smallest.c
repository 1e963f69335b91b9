//@ flags: -Oz --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard
int hash(const int *a, int n) {
  int x = 0;
  for (int i = 0; i < n; i++) //@ -hardware-loop:exits says:-Oz
    x = x * 33 + a[i];
  return x;
}
