//@ flags: -O2 -fopenmp
// `firstprivate` on the region would copy the pointer before it is changed.
void by_lambda(char *out, char *other, int n) {
  auto flip = [&] { out = other; };
#pragma omp parallel
  {
#pragma omp single
    flip();
#pragma omp for
    for (int i = 0; i < n; i++) //@ never:out)
      out[i] = 'x';
  }
}

void by_reference(char *out, char *other, int n) {
  char *&current = out;
#pragma omp parallel
  {
#pragma omp single
    current = other;
#pragma omp for
    for (int i = 0; i < n; i++) //@ never:out)
      out[i] = 'x';
  }
}

void unchanged(char *out, int n) {
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < n; i++) //@ offers:out)
      out[i] = 'x';
  }
}
