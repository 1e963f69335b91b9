// What the round trips share.
#include "workload.h"
#include <string.h>

#define REQUIRE(holds) ((holds) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #holds), exit(1)))

// show prints a hash of bytes.
static inline void show(const void *bytes, size_t size) {
  uint64_t hash = 0;
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ ((const unsigned char *)bytes)[i]) * 1099511628211u + 1;
  printf("%zu %llx\n", size, (unsigned long long)hash);
}
