// Shapes in C++ that the rewrites were built for.
#include "kernel.h"

template <class T> struct View {
  T *first, *last;
  size_t size() const { return last - first; }
  T &operator[](size_t i) const { return first[i]; }
};

struct Grid {
  View<const float> heat;
  View<unsigned char> hot;
  void mark(float limit);
};
void Grid::mark(float limit) {
  for (size_t i = 0; i < heat.size(); ++i)
    hot[i] = heat[i] > limit;
}
CALL(mark, Grid{{d->x, d->x + d->n}, {d->pixel_out, d->pixel_out + d->n}}.mark(0.5f))

void shift(int *bins, const int &bias) {
  for (int k = 0; k < 16; ++k)
    bins[k] += bias;
}
CALL(shift, shift(d->int_out, d->indexes[0]))
