//@ flags: -O2 --target=hexagon -mv68 -fno-unroll-loops
//@ clang: 15 19 22
void overlapped(int *restrict out, const int *restrict in, int n, int w) {
  for (int k = 0; k < n; k++) //@ +pipeline:stages=3 shows:pipelined shows:packets_per_element
    out[k] = in[k] * w + 1;
}

void hinted_off(int *restrict out, const int *restrict in, int n, int w) {
#pragma clang loop pipeline(disable)
  for (int k = 0; k < n; k++) //@ +hardware-loop -pipeline:disabled hint:pipeline=honored
    out[k] = in[k] * w + 1;
}

void hinted_interval(int *restrict out, const int *restrict in, int n, int w) {
#pragma clang loop pipeline_initiation_interval(2)
  for (int k = 0; k < n; k++) //@ +pipeline:ii=2 hint:pipeline_initiation_interval=honored
    out[k] = in[k] * w + 1;
}

void interval_too_short(float *a, int n, float pole) {
  float state = 0;
#pragma clang loop pipeline_initiation_interval(1)
  for (int k = 0; k < n; k++) //@ -pipeline:no-schedule hint:pipeline_initiation_interval=ignored
    a[k] = state += (a[k] - state) * pole;
}

void branches(int *a, int n, int m) {
  for (int i = 0; i < m; i++)   //@ -pipeline:outer-loop hides:packets
    for (int k = 0; k < n; k++) //@ +hardware-loop -pipeline:control-flow
      if (a[k] == i)
        break;
      else
        a[k] += i;
}

void beside_a_short_loop(float *restrict out, const float *restrict in, int *restrict p, int *restrict q, int n) {
#pragma clang loop unroll(disable)
  for (int i = 0; i < 3; i++) { //@ +pipeline:stages=4 shows:none_is_needed
    float v = in[i];
    out[i] = ((v * v + 1) * v + 2) * v;
  }
  for (int i = 0; i < n; i++) //@ +pipeline:ii=1
    q[i] = p[i] * 77 + i;
}
