//@ flags: -Oz
//@ clang: 15 19 22
void use(int);
void hundred(void) {
#pragma unroll
  for (int i = 0; i < 100; i++) //@ +unroll:full=true,factor=100 trip=100
    use(i);
}
