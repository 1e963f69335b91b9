// Loops as they are found in audio, image and numeric code. A model wrote them after the rewrites were built, with
// docs/rewrites.md at hand but not their code. None is changed or dropped for what loopls makes of it.
#include "kernel.h"
#include <math.h>
#include <stdlib.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))

// Audio

void pitch_xcorr(const float *x, const float *y, float *xcorr, int len, int max_pitch) {
  int i, j;
  for (i = 0; i < max_pitch; i++) {
    float sum = 0;
    for (j = 0; j < len; j++)
      sum += x[j] * y[i + j];
    xcorr[i] = sum;
  }
}
CALL(pitch_xcorr, pitch_xcorr(d->x, d->y, d->out, d->side, d->side))

float peak_level(const float *buf, size_t frames) {
  float peak = 0.f;
  for (size_t i = 0; i < frames; i++)
    peak = MAX(peak, fabsf(buf[i]));
  return peak;
}
CALL(peak_level, d->result = peak_level(d->x, d->n))

float rms(const float *buf, int len) {
  float energy = 1e-9f;
  for (const float *end = buf + len; buf < end; buf++)
    energy += *buf * *buf;
  return sqrtf(energy / len);
}
CALL(rms, d->result = rms(d->x, d->n))

void magnitudes(const float *bins, float *mag, int count) {
  for (int k = 0; k < count; k++) {
    const float re = bins[2 * k], im = bins[2 * k + 1];
    mag[k] = sqrtf(re * re + im * im);
  }
}
CALL(magnitudes, magnitudes(d->x, d->out, d->n))

void to_decibels(const float *power, float *db, int count) {
  for (int k = 0; k < count; k++)
    db[k] = 4.3429448f * logf(power[k] + 1e-12f);
}
CALL(to_decibels, to_decibels(d->positive, d->out, d->n))

void float_to_s16(int16_t *dst, const float *src, int len) {
  for (int i = 0; i < len; i++) {
    float v = src[i] * 40000.f;
    v = v > 32767.f ? 32767.f : v < -32768.f ? -32768.f : v;
    dst[i] = (int16_t)floor(.5 + v);
  }
}
CALL(float_to_s16, float_to_s16(d->pcm_out, d->x, d->n))

struct delay { float *line; int size, pos; };
void delay_write(struct delay *st, const float *in, int len) {
  int pos = st->pos;
  for (int i = 0; i < len; i++) {
    st->line[pos] = in[i];
    if (++pos == st->size)
      pos = 0;
  }
  st->pos = pos;
}
CALL(delay_write, delay_write(&(struct delay){d->out, 1500, d->indexes[0]}, d->x, d->n))

void mix_loop(float *mix, const float *loop, int loop_len, int start, float gain, int frames) {
  for (int i = 0; i < frames; i++)
    mix[i] += gain * loop[(start + i) % loop_len];
}
CALL(mix_loop, mix_loop(d->out, d->x, 441, d->indexes[0], 0.5f, d->n))

void fade_in(float *buf, int fade, int len) {
  for (int i = 0; i < len; i++) {
    if (i < fade)
      buf[i] *= (float)i / fade;
    else
      buf[i] *= 0.9f;
  }
}
CALL(fade_in, fade_in(d->out, d->n / 4, d->n))

struct meter { int clipped, peak; };
void meter_update(struct meter *m, const int32_t *samples, int count) {
  for (int i = 0; i < count; i++) {
    int level = abs(samples[i]);
    if (level > m->peak)
      m->peak = level;
    m->clipped += level > 999000;
  }
}
CALL(meter_update, meter_update((struct meter *)d->int_out, d->ints, d->n))

int first_onset(const int16_t *pcm, int len, int threshold) {
  int i;
  for (i = 0; i < len; i++)
    if (abs(pcm[i]) > threshold)
      break;
  return i;
}
CALL(first_onset, d->result = first_onset(d->pcm, d->n, 32760))

void downmix(float *mono, const float *interleaved, int channels, int frames) {
  for (int i = 0; i < frames; i++) {
    float sum = 0;
    for (int c = 0; c < channels; c++)
      sum += interleaved[i * channels + c];
    mono[i] = sum / channels;
  }
}
CALL(downmix, downmix(d->out, d->x, 2, d->n))

void convolve(float *y, const float *x, const float *h, int len, int order) {
  for (int n = order; n < len + order; n++) {
    y[n] = 0;
    for (int k = 0; k < order; k++)
      y[n] += h[k] * x[n - k];
  }
}
CALL(convolve, convolve(d->out, d->x, d->y, d->n, d->side))

// Codecs

int best_pulse(const int16_t *corr, int len, int *value) {
  int best = 0, pos = 0;
  for (int j = 0; j < len; j++) {
    int score = corr[j] * corr[j] >> 15;
    if (score >= best) {
      best = score;
      pos = j;
    }
  }
  *value = best;
  return pos;
}
CALL(best_pulse, d->result = best_pulse(d->pcm, d->n, d->int_out))

int nearest_level(const float *codebook, int entries, float target) {
  int best_index = 0;
  float best_dist = 1e30f;
  for (int i = 0; i < entries; i++) {
    float dist = (codebook[i] - target) * (codebook[i] - target);
    if (dist < best_dist) {
      best_dist = dist;
      best_index = i;
    }
  }
  return best_index;
}
CALL(nearest_level, d->result = nearest_level(d->x, d->n, d->y[0]))

void deadzone(int16_t *levels, const int16_t *coeffs, int count, int threshold) {
  for (int i = 0; i < count; i++)
    if (abs(coeffs[i]) < threshold)
      levels[i] = 0;
}
CALL(deadzone, deadzone(d->pcm_out, d->pcm, d->n, 4000))

size_t match_length(const uint8_t *a, const uint8_t *b, size_t limit) {
  size_t len = 0;
  while (len < limit && a[len] == b[len])
    len++;
  return len;
}
CALL(match_length, d->result = match_length(d->pixels, d->pixels, d->n))

struct writer { uint8_t *buf; size_t used; };
void put_masked(struct writer *w, const uint8_t *payload, size_t size, uint8_t key) {
  for (size_t i = 0; i < size; i++)
    w->buf[w->used++] = payload[i] ^ key;
}
CALL(put_masked, put_masked(&(struct writer){d->pixel_out, 3}, d->pixels, d->n, 0x5a))

void lift53(int32_t *high, const int32_t *even, const int32_t *odd, int half) {
  for (int i = 0; i < half; i++) {
    int32_t next = i + 1 < half ? even[i + 1] : even[i];
    high[i] = odd[i] - ((even[i] + next) >> 1);
  }
}
CALL(lift53, lift53(d->int_out, d->ints, d->indexes, d->n))

void filter_sub(uint8_t *out, const uint8_t *row, int bytes, int bpp) {
  for (int i = 0; i < bytes; i++)
    out[i] = row[i] - (i >= bpp ? row[i - bpp] : 0);
}
CALL(filter_sub, filter_sub(d->pixel_out, d->pixels, d->n, 4))

// Images

struct image { uint8_t *data; int width, height, stride; };
void invert(struct image *img) {
  for (int y = 0; y < img->height; y++)
    for (int x = 0; x < img->width; x++)
      img->data[y * img->stride + x] = 255 - img->data[y * img->stride + x];
}
CALL(invert, invert(&(struct image){d->pixel_out, d->side, d->side, d->side + 8}))

void blit_keyed(uint8_t *dst, const uint8_t *src, int width, uint8_t transparent) {
  for (int x = 0; x < width; x++)
    if (src[x] != transparent)
      dst[x] = src[x];
}
CALL(blit_keyed, blit_keyed(d->pixel_out, d->pixels, d->n, 0))

void blur_vertical(uint8_t *dst, const uint8_t *src, int width, int height) {
  for (int x = 0; x < width; x++)
    for (int y = 1; y < height - 1; y++)
      dst[y * width + x] = (src[(y - 1) * width + x] + 2 * src[y * width + x] + src[(y + 1) * width + x] + 2) >> 2;
}
CALL(blur_vertical, blur_vertical(d->pixel_out, d->pixels, d->side, d->side))

void levels(const uint8_t *gray, int count, int *range) {
  uint8_t darkest = 255, lightest = 0;
  for (int i = 0; i < count; i++) {
    if (gray[i] < darkest)
      darkest = gray[i];
    else if (gray[i] > lightest)
      lightest = gray[i];
  }
  range[0] = darkest;
  range[1] = lightest;
}
CALL(levels, levels(d->pixels, d->n, d->int_out))

void luma(uint8_t *y, const uint8_t *rgb, int width) {
  for (int x = 0; x < width; x++)
    y[x] = 0.299 * rgb[3 * x] + 0.587 * rgb[3 * x + 1] + 0.114 * rgb[3 * x + 2];
}
CALL(luma, luma(d->pixel_out, d->pixels, d->n))

// Numerics

void dense_layer(float *out, const float *weights, const float *in, const float *bias, int inputs, int neurons) {
  for (int i = 0; i < neurons; i++) {
    float sum = bias[i];
    for (int j = 0; j < inputs; j++)
      sum += weights[j * neurons + i] * in[j];
    out[i] = sum > 0 ? sum : 0;
  }
}
CALL(dense_layer, dense_layer(d->out, d->x, d->y, d->positive, d->side, d->side))

void sigmoid(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++)
    y[i] = 1.f / (1.f + expf(-x[i]));
}
CALL(sigmoid, sigmoid(d->out, d->x, d->n))

float variance(const float *v, int n, float mean) {
  float squares = 0;
  for (int i = 0; i < n; i++)
    squares += (v[i] - mean) * (v[i] - mean);
  return squares / (n - 1);
}
CALL(variance, d->result = variance(d->x, d->n, 0.01f))

void heat_periodic(float *next, const float *u, float alpha, int n) {
  for (int i = 0; i < n; i++)
    next[i] = u[i] + alpha * (u[(i + 1) % n] - 2 * u[i] + u[(i + n - 1) % n]);
}
CALL(heat_periodic, heat_periodic(d->out, d->x, 0.1f, d->n))

int pivot_row(const float *column, int n) {
  int p = 0;
  for (int i = 1; i < n; i++)
    if (fabsf(column[i]) > fabsf(column[p]))
      p = i;
  return p;
}
CALL(pivot_row, d->result = pivot_row(d->x, d->n))

float polygon_area(const float *x, const float *y, int corners) {
  float twice = 0;
  for (int i = 0, j = corners - 1; i < corners; j = i++)
    twice += (x[j] + x[i]) * (y[j] - y[i]);
  return twice / 2;
}
CALL(polygon_area, d->result = polygon_area(d->x, d->y, d->n))

void gemm(int m, int n, int k, const float *a, const float *b, float *c) {
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++)
      for (int p = 0; p < k; p++)
        c[i * n + j] += a[i * k + p] * b[p * n + j];
}
CALL(gemm, gemm(d->side, d->side, d->side, d->x, d->y, d->out))
