//@ clang: 15 19 22
double now(void);
void work(void);

// clang gives both loops one header, though the inner one sets a counter first.
void spin(double end) {
  while (now() < end)
    for (int i = 0; i < 200; i++) //@ !delete
      work();
}
