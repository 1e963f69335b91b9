// With an argument, the arrays overlap: a promise that kernel.c cannot see to be false.
#include <stdio.h>

void scale(unsigned char *out, const unsigned char *in, const unsigned char *gain);

static unsigned char data[2 * 4096 + 1];

int main(int argc, char **argv) {
  unsigned char *out = data + (argc > 1 ? 1 : 4096);
  unsigned sum = 0;
  for (int round = 0; round < 25000; round++) {
    unsigned char gain = round;
    data[round % 4096] += round;
    scale(out, data, &gain);
    sum = sum * 31 + out[round * 7 % 4096];
  }
  printf("%u\n", sum);
}
