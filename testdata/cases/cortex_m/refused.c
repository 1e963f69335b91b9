//@ flags: -O2 --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard
struct node { struct node *next; int value; };
int total(struct node *p) {
  int sum = 0;
  for (; p; p = p->next) //@ -hardware-loop:no-counter
    sum += p->value;
  return sum;
}

void apply(void (*each)(int), int n) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:call says:each
    each(i);
}

// clang converts this loop, and gives it back once it meets the call.
void to_float(float *out, const long long *in, int n) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:helper-call says:__aeabi_l2f
    out[i] = in[i];
}

// And here it fears a call that it then does not make.
void eighth(long long *a, int n) {
  for (int i = 0; i < n; i++) //@ -hardware-loop:helper-call says:expects
    a[i] /= 8;
}

// Both exits are counted.
int shorter(const int *a, int n, int m) {
  int x = 0;
  for (int i = 0; i < n && i < m; i++) //@ +hardware-loop
    x = x * 33 + a[i];
  return x;
}

#define UNTIL_ZERO(i, a, n) for (int i = 0; i < n && a[i]; i++)
void in_a_macro(int *a, int n) {
  UNTIL_ZERO(i, a, n) //@ -hardware-loop:exits
    a[i] += i;
}

void spin(volatile int *to) {
  for (;;) //@ -hardware-loop:exits says:never
    *to = 1;
}
