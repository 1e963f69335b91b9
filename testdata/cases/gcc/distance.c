//@ gcc: 12
// Eight lanes would break the dependence. Four fit, and need only a remainder.
void echo(short *x, int n) {
  for (int i = 4; i < n; i++) //@ -vectorize:not-profitable says:remainder fix:vectorize
    x[i] += x[i - 4];
}

void integrate(short *x, int n) {
  for (int i = 1; i < n; i++) //@ -vectorize:dependence
    x[i] += x[i - 1];
}
