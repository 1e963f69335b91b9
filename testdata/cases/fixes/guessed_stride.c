//@ flags: -O2 -march=x86-64-v3
// The exchange serves every stride, so no copy for one of them comes before it.
void blur_down(unsigned char *dst, const unsigned char *src, int width, int height) {
  for (int x = 0; x < width; x++)
    for (int y = 1; y < height - 1; y++) //@ fix:vectorize never:else
      dst[y * width + x] = (src[(y - 1) * width + x] + 2 * src[y * width + x] + src[(y + 1) * width + x] + 2) >> 2;
}
