//@ clang: 15 19 22
#include <algorithm>
#include <numeric>

// It reads no element that it has written: the sum is a variable.
void running(int *v, int n) {
  std::partial_sum(v, v + n, v); //@ -vectorize:recurrence says:running
}

void by_hand(int *v, int n) {
  int sum = v[0];
  for (int i = 1; i < n; i++) //@ -vectorize:recurrence says:sum
    v[i] = sum += v[i];
}

// A search for the first odd element comes before the loop that moves the rest.
int *evens(int *v, int n) {
  return std::remove_if(v, v + n, [](int x) { return x & 1; }); //@ loops=1 -vectorize:recurrence says:advances
}
