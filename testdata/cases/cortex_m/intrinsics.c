//@ flags: -O2 --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard
#include <arm_mve.h>

void twice(float *out, const float *in, int n) {
  for (; n > 0; n -= 4, in += 4, out += 4) { //@ +hardware-loop:tailPredicated=true
    mve_pred16_t p = vctp32q(n);
    vstrwq_p_f32(out, vmulq_n_f32(vldrwq_z_f32(in, p), 2), p);
  }
}

void counted_up(int16_t *a, int n) {
  for (int i = 0; i < n; i += 8) { //@ +hardware-loop
    mve_pred16_t p = vctp16q(n - i);
    vstrhq_p_s16(a + i, vqabsq_s16(vldrhq_z_s16(a + i, p)), p);
  }
}

void whole_vectors(int32_t *a, int blocks) {
  for (int i = 0; i < blocks; i++) //@ +hardware-loop:tailPredicated=false -tail-predication:no-mask
    vst1q_s32(a + 4 * i, vqabsq_s32(vld1q_s32(a + 4 * i)));
}

void plain_store(int32_t *out, const int32_t *in, int n) {
  for (; n > 0; n -= 4, in += 4, out += 4) //@ -tail-predication:unmasked says:stores
    vst1q_s32(out, vldrwq_z_s32(in, vctp32q(n)));
}

int32_t peak(const int32_t *in, int n) {
  int32_t most = 0;
  for (; n > 0; n -= 4, in += 4) //@ -tail-predication:unmasked says:vmaxv
    most = vmaxvq_s32(most, vldrwq_z_s32(in, vctp32q(n)));
  return most;
}

int32_t biased_sum(const int32_t *in, int n) {
  int32_t sum = 0;
  for (; n > 0; n -= 4, in += 4) //@ -tail-predication:unmasked says:vaddva
    sum = vaddvaq_s32(sum, vqaddq_n_s32(vldrwq_z_s32(in, vctp32q(n)), 3));
  return sum;
}

void swap_pairs(int32_t *a, int n) {
  for (; n > 0; n -= 4, a += 4) //@ -tail-predication:unsupported-operation says:vrev64
    vstrwq_p_s32(a, vrev64q_s32(vldrwq_z_s32(a, vctp32q(n))), vctp32q(n));
}

void two_counts(int32_t *out, const int32_t *in, int n, int m) {
  for (; n > 0; n -= 4, m -= 4, in += 4, out += 4) //@ -tail-predication:mask-count says:several
    vstrwq_p_s32(out, vldrwq_z_s32(in, vctp32q(m)), vctp32q(n));
}

void unrolled(int32_t *a, int n) {
#pragma clang loop unroll_count(2)
  for (; n > 0; n -= 4, a += 4) //@ -tail-predication:mask-count says:unrolled
    vstrwq_p_s32(a, vqabsq_s32(vldrwq_z_s32(a, vctp32q(n))), vctp32q(n));
}
