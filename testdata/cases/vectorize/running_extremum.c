//@ flags: -O2 -march=x86-64-v3
//@ clang: 15 19 22
// Each loop compares with a running extremum, but none keeps its place.
int spread(const unsigned char *level, int n) {
  int low = 255, high = 0;
  for (int i = 0; i < n; i++) { //@ -vectorize:recurrence says:running
    if (level[i] < low)
      low = level[i];
    else if (level[i] > high)
      high = level[i];
  }
  return high - low;
}

int records(const int *score, int n) {
  int best = 0, count = 0;
  for (int i = 0; i < n; i++) { //@ -vectorize:recurrence says:running says:`best`
    count += score[i] > best;
    best = score[i] > best ? score[i] : best;
  }
  return count;
}
