//@ flags: -O2
//@ clang: 15
void clear(unsigned *lengths, unsigned long count) {
  for (unsigned i = 0; i != count; ++i) //@ -vectorize:uncountable says:narrower
    lengths[i] = 0;
}
