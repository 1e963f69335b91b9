#include "gain.h"

void log_sample(int);

void quieter(int *restrict out, const int *in, int n) { apply_gain(out, in, n, 5); }

// Markup in a source stays text: </script><img src=x onerror="document.title='broken'">
void trace(const int *x, int n) {
#pragma clang loop vectorize(enable)
  /* é😀 */ for (int i = 0; i < n; i++)
    log_sample(x[i]);
}
