//@ flags: -O2
//@ clang: 15 19 22
void consume(int);

void counts(int n) {
#pragma unroll 4
  for (int i = 0; i < n; i++) //@ +unroll:factor=4 hint:unroll=honored metadata:llvm.loop.unroll.count
    consume(i);
#pragma GCC unroll 3
  for (int i = 0; i < 300; i++) //@ +unroll:factor=3 hint:unroll=honored
    consume(i);
#pragma clang loop unroll_count(8)
  for (int i = 0; i < 5; i++) //@ +unroll:full=true hint:unroll_count=honored
    consume(i);
#pragma unroll(2)
  while (n--) //@ hint:unroll=honored
    consume(n);
}

void open_ended(const int *p) {
#pragma unroll 2
  do //@ +unroll:factor=2 hint:unroll=honored
    consume(*p);
  while (*p++);
#pragma unroll
  while (*p) //@ !unroll hint:unroll=ignored
    consume(*p++);
}

void full(int n) {
#pragma unroll
  for (int i = 0; i < 100; i++) //@ +unroll:full=true hint:unroll=honored metadata:llvm.loop.unroll.enable
    consume(i);
#pragma clang loop unroll(full)
  for (int i = 0; i < n; i++) //@ hint:unroll=ignored metadata:llvm.loop.unroll.full
    consume(i);
}

void never(void) {
#pragma nounroll
  for (int i = 0; i < 4; i++) //@ !unroll hint:nounroll=honored metadata:llvm.loop.unroll.disable
    consume(i);
#pragma unroll 1
  for (int i = 0; i < 4; i++) //@ !unroll hint:unroll=honored
    consume(i);
}

void vector_loop(int *restrict v, int n) {
#pragma unroll 4
  for (int i = 0; i < n; i++) //@ hint:unroll=honored
    v[i] += i;
}

void nest(int n) {
#pragma unroll
  for (int r = 0; r < 3; r++)   //@ hint:unroll=honored
    for (int c = 0; c < n; c++) //@ hint:none
      consume(r + c);
  for (int r = 0; r < n; r++) //@ hint:none
#pragma nounroll
    for (int c = 0; c < 2; c++) //@ hint:nounroll=honored
      consume(r + c);
#pragma unroll_and_jam(2)
  for (int r = 0; r < n; r++) //@ hint:unroll_and_jam=ignored metadata:llvm.loop.unroll_and_jam.count
#pragma nounroll_and_jam
    for (int c = 0; c < n; c++) //@ hint:nounroll_and_jam=honored
      consume(r + c);
}
