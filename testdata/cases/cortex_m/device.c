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

// So is the helper.
void send_scaled(volatile unsigned *uart, const long long *values, long long by, int n) {
  for (int i = 0; i < n; i++) { //@ -hardware-loop:helper-call says:__aeabi_ldivmod
    while (!(uart[0] & 1))      //@ -hardware-loop:no-counter
      ;
    uart[1] = values[i] / by;
  }
}
