/* What the generated functions use. It includes nothing, so that any target can compile it, and quickly. */
typedef signed char i8;
typedef unsigned char u8;
typedef unsigned short u16;
typedef long long i64;
typedef __SIZE_TYPE__ size_t;

#ifdef __cplusplus
extern "C" {
#endif
float sqrtf(float), fabsf(float), floorf(float), ceilf(float), fminf(float, float), fmaxf(float, float);
double sqrt(double), fabs(double), floor(double), ceil(double), fmin(double, double), fmax(double, double);
/* These add to the results, in the order of the calls. */
void keep(double value), keep_int(i64 value);
/* This one reads and changes `shared`. */
void meddle(int index);
extern int shared[2048];
#ifdef __cplusplus
}
#endif

#define WIDTH 40
#define SIZE (1 << 6)
#define LOOSE 1 + 2
#define MIN(x, y) ((x) < (y) ? (x) : (y))
#define MAX(x, y) ((x) > (y) ? (x) : (y))
#define CLAMP(x, low, high) MIN(MAX(x, low), high)
#define MAC(sum, x, y) ((sum) + (x) * (y))
#define AT(p, y, x) p[(y) * w + (x)]
#define HERE(p) p[i]
#define LAST n - 1
#define TWO(x, y) x; y

static __inline__ int clamped(int x, int low, int high) {
  if (x < low)
    return low;
  return x > high ? high : x;
}

/* UBSan checks no array that ends a structure. */
#define STATE(T) struct T##_state { T *p; T **rows; int n, pos, length; unsigned bits : 5; T sum; T line[SIZE]; T end; };
STATE(i8) STATE(u8) STATE(short) STATE(u16) STATE(int) STATE(unsigned) STATE(i64) STATE(float) STATE(double)

