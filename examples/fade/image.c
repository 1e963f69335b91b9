#include "image.h"
#include <string.h>

void blend_row(uint8_t *out, const uint8_t *from, const uint8_t *to, const struct fade *fade) {
  for (int x = 0; x < WIDTH; x++)
    out[x] = (from[x] * (256 - fade->opacity) + to[x] * fade->opacity) >> 8;
}

void brighten(struct image *image, uint8_t amount) {
  for (int i = 0; i < image->size; i++)
    image->pixels[i] = image->pixels[i] > 255 - amount ? 255 : image->pixels[i] + amount;
}

uint64_t checksum(const struct image *image) {
  uint64_t sum = 0, word;
  for (int i = 0; i + 8 <= image->size; i += 8) {
    memcpy(&word, image->pixels + i, 8);
    sum = sum * 31 + word;
  }
  return sum;
}
