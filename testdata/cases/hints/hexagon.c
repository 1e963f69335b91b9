//@ flags: -O2 --target=hexagon -mv68
//@ clang: 15 19 22
int not_pipelined(const short *a, const short *b, int n) {
  int sum = 0;
#pragma clang loop pipeline(disable) unroll(disable)
  for (int i = 0; i < n; i++) //@ +hardware-loop !pipeline hint:pipeline=honored hint:unroll=honored
    sum += a[i] * b[i];
  return sum;
}

int at_interval(const short *a, const short *b, int n) {
  int sum = 0;
#pragma clang loop pipeline_initiation_interval(2) unroll(disable)
  for (int i = 0; i < n; i++) //@ hint:pipeline_initiation_interval=honored
    sum += a[i] * b[i] * b[i];
  return sum;
}

void consume(int);
void with_call(int n) {
#pragma clang loop pipeline_initiation_interval(1)
  for (int i = 0; i < n; i++) //@ hint:pipeline_initiation_interval=ignored
    consume(i);
}
