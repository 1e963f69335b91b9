//@ flags: -O2 --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard
//@ clang: 19
unsigned checksum(const unsigned char *p, unsigned n, unsigned a, unsigned sum) {
  while (n--) { //@ -hardware-loop:no-counter says:unrolled
    a += *p++;
    sum += a;
  }
  return sum;
}
