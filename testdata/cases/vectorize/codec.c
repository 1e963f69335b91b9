//@ flags: -O3
int peak_at(const float *c, int n) {
  float top = -1;
  int where = 0;
  for (int i = 0; i < n; i++) //@ -vectorize:recurrence says:maximum says:top
    if (c[i] > top) {
      top = c[i];
      where = i;
    }
  return where;
}

void column(int *restrict out, const signed char *restrict book, int n, int wide) {
  int size = wide ? 34 : 12;
  for (int k = 0; k < n; k++) //@ -vectorize:stride says:size
    out[k] = book[k * size] + 5;
}

struct value { union { long i; double d; } as; char tag; };
struct stack { struct value *top, *end; };
#define COPY(to, from) { struct value *t = (to); const struct value *f = (from); t->as = f->as; t->tag = f->tag; }
void shift(struct stack *s, const struct value *from) {
  for (struct value *v = s->top; v < s->end; v++) //@ -vectorize:may-alias says:v->as says:s->end
    COPY(v, from++);
}

int on_stack(const struct stack *s, const struct value *v) {
  for (const struct value *p = s->top; p != s->end; p++) //@ hides:&
    if (p == v)
      return 1;
  return 0;
}

#define SLOT(p) (&(p)->slot)
#define SET_TAG(v, t) ((v)->tag = (t))
union cell { struct value slot; int link; };
struct thread { union cell *last; };
void clear(struct thread *th, union cell *c) {
  for (; c < th->last + 5; c++) //@ -vectorize:may-alias says:th->last hides:a_store_may
    SET_TAG(SLOT(c), 0);
}

int clipped;
void count_clips(const int *a, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:recurrence says:clipped says:memory
    if (a[i] > 32767)
      clipped++;
}
