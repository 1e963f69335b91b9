//@ flags: -O2 -march=x86-64-v3
//@ not-on-23: its check lets a distance of 0 pass too, so the right guard is another.
// A distance is compared unsigned, so a negative one passes too.
void shifted(int *v, long n, long s) {
  for (long i = 0; i < n; i++) //@ shows:s_>=_32_||_s_<_0
    v[i + s] = v[i] * 3;
}
