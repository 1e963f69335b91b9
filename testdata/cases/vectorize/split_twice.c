//@ clang: 19 22
int next(void);
void literal(int), copy(int), done(int, int, int);

static int symbol(void) {
  int code = 0;
  while (next())
    code = code * 2 + next();
  return code;
}

// clang makes three nested loops of one with three ways back.
void decode(int code, int length) { //@ loops=0
  int codes = 0, copies = 0, literals = 0;
  for (;;) { //@ loops=1
    code = symbol();
    codes++;
    if (code == 256) {
      break;
    } else if (code <= 255) {
      literal(code);
      literals++;
    } else if (code <= 285) {
      for (length = symbol(); length > 0; length--)
        copy(length);
      copies++;
    }
  }
  done(copies, literals, codes);
}
