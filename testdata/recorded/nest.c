void use(int);
void rows(int n) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < 2; x++) use(x + y);
}

int over(int *);
void halve(int *v) {
  int x;
  while (1) {
    if (over(v)) {
      for (x = 0; x < 2; x++) v[x] >>= 1;
    } else break;
  }
}
