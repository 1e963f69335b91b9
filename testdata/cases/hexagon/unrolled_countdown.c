//@ flags: -O2 --target=hexagon -mv68
//@ clang: 15
void flip(unsigned char *data, int top, int bottom, int n) {
  for (int i = n; i > 0; --i) { //@ -hardware-loop:may-wrap shows:its_new_exit_test
    unsigned char t = data[top];
    data[top++] = data[bottom];
    data[bottom++] = t;
  }
}
