// The workload: fades one picture into another, and prints a checksum of all frames. `./fade FRAMES`
#include "image.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint8_t from[HEIGHT][WIDTH], to[HEIGHT][WIDTH], frame[HEIGHT][WIDTH];

int main(int argc, char **argv) {
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) {
      from[y][x] = x ^ y;
      to[y][x] = (x * x + y * y) / 256;
    }

  int frames = argc > 1 ? atoi(argv[1]) : 500;
  struct image image = {(uint8_t *)frame, sizeof frame};
  uint64_t sum = 0;
  for (int i = 0; i < frames; i++) {
    struct fade fade = {255 * i / frames};
    for (int y = 0; y < HEIGHT; y++)
      blend_row(frame[y], from[y], to[y], &fade);
    brighten(&image, 20);
    sum += checksum(&image);
  }
  printf("%016" PRIx64 "\n", sum);
}
