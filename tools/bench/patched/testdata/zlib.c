// Compresses and expands samples of speech at each level and with each strategy.
#include "round_trip.h"
#include <zlib.h>

enum { SIZE = 200000 };
static unsigned char plain[SIZE], packed[2 * SIZE], unpacked[SIZE];

int main(void) {
  for (int t = 0; t < SIZE; t++)
    plain[t] = voice(t, 50) / 64;
  for (int level = 0; level <= 9; level++)
    for (int strategy = Z_DEFAULT_STRATEGY; strategy <= Z_FIXED; strategy++) {
      z_stream stream = {.next_in = plain, .avail_in = SIZE, .next_out = packed, .avail_out = sizeof packed};
      REQUIRE(deflateInit2(&stream, level, Z_DEFLATED, 15 - level % 4, 8, strategy) == Z_OK);
      REQUIRE(deflate(&stream, Z_FINISH) == Z_STREAM_END);
      uLongf size = SIZE;
      REQUIRE(uncompress(unpacked, &size, packed, stream.total_out) == Z_OK && memcmp(plain, unpacked, SIZE) == 0);
      show(packed, stream.total_out);
      printf("%lx\n", crc32(0, packed, stream.total_out));
      deflateEnd(&stream);
    }
}
