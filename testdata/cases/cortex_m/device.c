//@ flags: -Os --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard
// Both loops jump back to one label. The `le` is the outer one's.
void send(volatile unsigned *uart, const unsigned char *text, int n) {
  for (int i = 0; i < n; i++) { //@ +hardware-loop
    while (!(uart[0] & 1))      //@ -hardware-loop:no-counter
      ;
    uart[1] = text[i];
  }
}

void delay(unsigned n) {
  for (volatile unsigned i = 0; i < n; i++) //@ -hardware-loop:no-counter says:counter
    ;
}
