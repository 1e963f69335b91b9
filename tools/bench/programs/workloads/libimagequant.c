// Reduces a picture of shaded tiles to 256 colours, with dithering. A round is one picture.
// It prints how far the result is from the picture, which changes little where rounding does.
#include "workload.h"
#include <libimagequant.h>

enum { WIDTH = 640, HEIGHT = 480 };

static liq_color picture[HEIGHT * WIDTH];
static unsigned char indexes[HEIGHT * WIDTH];

static void paint(int round) {
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) {
      int tile = x / 80 + y / 60 * 8 + round;
      picture[y * WIDTH + x] = (liq_color){8 + tile * 37 % 160 + x % 80 + noise(4), 8 + tile * 59 % 170 + y % 60 + noise(4),
                                           8 + (x + y) / 5 + noise(4), 255};
    }
}

int main(int argc, char **argv) {
  liq_attr *settings = liq_attr_create();
  for (int round = 0, pictures = rounds(argc, argv, 4); round < pictures; round++) {
    paint(round);
    liq_image *image = liq_image_create_rgba(settings, picture, WIDTH, HEIGHT, 0);
    liq_result *result;
    if (liq_image_quantize(image, settings, &result) != LIQ_OK)
      return 1;
    liq_set_dithering_level(result, 1);
    liq_write_remapped_image(result, image, indexes, sizeof indexes);

    const liq_palette *palette = liq_get_palette(result);
    int64_t error = 0;
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
      liq_color got = palette->entries[indexes[i]], wanted = picture[i];
      error += abs(got.r - wanted.r) + abs(got.g - wanted.g) + abs(got.b - wanted.b);
    }
    printf("%.6f\n", (double)error / (HEIGHT * WIDTH));
    liq_result_destroy(result);
    liq_image_destroy(image);
  }
}
