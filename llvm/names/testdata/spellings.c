struct image { int width, height; unsigned char *bytes; short tile[4][8]; struct { int x; union { float f; int k; }; } in; };
extern int limit, sizes[];
struct image shared;
float table[16];
void use(int);
#define MIX(d, s, i) d[i] = s[i + 1] / s[i]

void shift(float *a, int n) { for (int i = 2; i < n; i++) a[i] = a[i - 2] * table[i]; } // expr a[i - 2]; expr a[i]; base a; expr table[i]; phi i
void member(struct image *t, int c) { for (int i = 0; i < t->height; i++) t->bytes[c * i] = 1; } // expr t->bytes[c * i]; base t->bytes; load t->height
void nested(struct image *t, int i) { t->tile[i][2] = t->in.f; t[1].width = t[i].in.x; } // expr t->tile[i][2]; base t->tile; expr t->in.f; expr t[1].width; expr t[i].in.x
void global(int i) { use(shared.height + shared.tile[1][i] + limit + sizes[i]); } // expr shared.height; expr shared.tile[1][i]; expr limit; expr sizes[i]
int divide(int *p, int a, int b) { return *p + (a + 1) / b; } // expr *p; expr (a + 1) / b
void macro(int *restrict d, int *restrict s, long i) { MIX(d, s, i); } // expr d[i]; expr s[i + 1] / s[i]; base s
float filter(float *x, int n) { float state = 0; for (int i = 0; i < n; i++) x[i] = state = state * 0.5f + x[i]; return state; } // phi state; expr state * 0.5 + x[i]
int sum(int *x, int n) { int total = 0; for (int i = 0; i < n; i++) total += x[i]; return total; } // phi total; expr x[i]
int find(int *a, int n, int key) { for (int i = 0; i < n; i++) if (a[i] == key) return i; return -1; } // expr a[i] == key
void rows(int n, float m[][n], float **p, int i, int j) { m[i][j] = p[i][j]; } // expr m[i][j]; expr p[i][j]; base p[i]
void hoisted(float *restrict a, struct image *t, int n) { for (int i = 0; i < n; i++) a[i] = t->height; } // load t->height
static int decay(int *x, int n) { int level = 1; while (n--) level = level / 3 + *x++; return level; }
int inlined(int *x, int n) { return decay(x, n); } // phi level; expr *x
