#include <stdint.h>

enum { WIDTH = 640, HEIGHT = 360 };

struct image {
  uint8_t *pixels; // Grey, row by row.
  int size;
};

struct fade {
  uint8_t opacity;
};

void blend_row(uint8_t *out, const uint8_t *from, const uint8_t *to, const struct fade *fade);
void brighten(struct image *image, uint8_t amount);
uint64_t checksum(const struct image *image);
