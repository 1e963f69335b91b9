//@ gcc: 16
//@ flags: -O3 -march=x86-64-v3
#include <stdlib.h>

struct pool { char *arena; int count; char **items; };

static void release(struct pool *p, void *item) {
  if (p->arena)
    return;
  free(item);
}

// With an arena the loop only counts. What GCC says of that version is not the cause for the one that calls free.
void drain(struct pool *p) {
  for (int i = 0; i < p->count; ++i) //@ !vectorize -vectorize:call
    release(p, p->items[i]);
  release(p, p->items);
}

// Here GCC announces a vector loop for that version, and then finds it dead.
void drain_all(struct pool *p) {
  release(p, p->items);
  for (int i = 0; i < p->count; ++i) //@ !vectorize -vectorize:call shows:no_code_is_left
    release(p, p->items[i]);
  release(p, p->items);
}
