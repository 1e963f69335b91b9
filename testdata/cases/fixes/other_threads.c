//@ flags: -O2
// This build ignores OpenMP's pragmas, but they show what another does.
float floorf(float);

void count_hits(unsigned char *restrict hits, const unsigned char *restrict level, int n) {
  for (int i = 0; i < n; i++) { //@ never:?
    if (level[i] > 100) {
#pragma omp atomic
      hits[i]++;
    }
  }
}

void add_whole(int *restrict total, const float *restrict x, int n) {
  for (int i = 0; i < n; i++) { //@ never:(int)
#pragma omp atomic
    total[i] += (int)floorf(x[i] * 3);
  }
}

#define ATOMIC _Pragma("omp atomic")

void add_whole_in_macro(int *restrict total, const float *restrict x, int n) {
  for (int i = 0; i < n; i++) { //@ never:(int)
    ATOMIC total[i] += (int)floorf(x[i] * 3);
  }
}

// A thread that stored the old value back would undo another's mark.
void mark_columns(unsigned char *restrict marks, const unsigned char *restrict image, int width, int height) {
#pragma omp parallel for
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) //@ never:?
      if (image[y * width + x] > 250)
        marks[x] = 1;
}

void mark_pixels(unsigned char *restrict marks, const unsigned char *restrict image, int width, int height) {
#pragma omp parallel for
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) //@ offers:?
      if (image[y * width + x] > 250)
        marks[y * width + x] = 1;
}
