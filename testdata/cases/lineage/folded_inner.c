//@ flags: -O2 -march=x86-64-v3
// The inner loop becomes straight vector code, which is then nearly all of the outer one.
int skip(const int *key, int n, int wanted) {
  int start = 0;
  for (; n - start >= 32; start += 32) { //@ !vectorize hides:deleted
    int found = 0;
    for (int i = start; i < start + 32; i++) //@ +vectorize hides:copies
      found |= key[i] == wanted;
    if (found)
      break;
  }
  return start;
}
