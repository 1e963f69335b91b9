//@ flags: -O2 -march=x86-64-v3
// The inner loop becomes straight vector code, and takes with it the position of the branch that repeats the outer one.

int quietest(const float *level, int n) {
  int at = 0, start = 0;
  float least = 1e30f;
  while (n - start >= 192) {
    int end = start + 32;
    for (int i = start; i < end; i++)
      if (level[i] < least) {
        least = level[i];
        at = i;
      }
    for (start = end; n - start >= 32; start += 32) { //@ !delete
      int found = 0;
      for (int i = start; i < start + 32; i++) //@ +vectorize hides:copies
        found |= level[i] < least;
      if (found)
        break;
    }
  }
  return at;
}
