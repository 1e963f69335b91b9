//@ flags: -O2 --target=hexagon -mv68 -fno-unroll-loops
//@ clang: 15 19 22
#define TIMES4(x) x x x x

// The end of the body is laid out between the set-up and the start.
void long_tail(volatile int *port, int n, int m) {
  for (int i = 0; i < n; i++) { //@ +hardware-loop:register=loop1,extended=true
    if (port[1])
      for (int j = 0; j < m; j++) //@ +hardware-loop:extended=false
        port[j] = 0;
    TIMES4(TIMES4(TIMES4(port[2] = i;)))
  }
}

// Only the distance to the start counts, not the length of the body.
void long_body(volatile int *port, int n) {
  for (int i = 0; i < n; i++) { //@ +hardware-loop:extended=false
    TIMES4(TIMES4(TIMES4(TIMES4(port[2] = i;))))
  }
}
