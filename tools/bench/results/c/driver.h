/* How the driver calls a generated function. */
struct arguments {
  void *a, *b, *c, *s;
  int n, m, k, w;
};

#ifdef __cplusplus
#define LINKAGE extern "C"
#else
#define LINKAGE
#endif

/* The volatile pointer keeps the function from being inlined. */
#define ENTRY(name, Pointer, State, Size)                                                                    \
  LINKAGE void name(const struct arguments *x) {                                                             \
    __typeof__(&name##_body) volatile body = name##_body;                                                    \
    body((Pointer)x->a, (Pointer)x->b, (Pointer)x->c, (State *)x->s, (Size)x->n, (Size)x->m, x->k, x->w);    \
  }

/* The terms of promise.go. */
enum {
  OVERLAP_AB = 1, OVERLAP_AC = 2, OVERLAP_BC = 4, OVERLAP_STATE = 8, NARROW_ROWS = 16,
  ODD_VALUES = 32, ODD_SIZES = 64, LATE_STARTS = 128, SAME_BITS = 256, SAME_READS = 512, SAME_WRITES = 1024
};
