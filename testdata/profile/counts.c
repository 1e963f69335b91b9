// Each loop's trip counts follow from main, so a profile of one run is known in advance.
__attribute__((noinline)) int cold(const int *p, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += p[i];
  return sum;
}

__attribute__((noinline)) void hot(int *p, int rows, int n) {
  for (int r = 0; r < rows; r++)
    for (int i = 0; i < n; i++)
      p[i] += r;
}

__attribute__((noinline)) int search(const int *p, int n, int key) {
  int i = 0;
  while (i < n && p[i] != key)
    i++;
  return i;
}

__attribute__((noinline)) int digits(unsigned x) {
  int n = 0;
  do
    n++;
  while (x /= 10);
  return n;
}

__attribute__((noinline)) void never(int *p, int n) {
  for (int i = 0; i < n; i++)
    p[i] *= 3;
}

int data[48];

int main(int argc, char **argv) {
  data[7] = -1;
  int sum = search(data, 47 + argc, -1) + digits(12344 + argc) + cold(data, 2 + argc);
  hot(data, 9 + argc, 47 + argc);
  hot(data, 29 + argc, 47 + argc);
  if (argc > 5)
    never(data, argc);
  return sum == 0;
}
