#include <algorithm>
#include <complex>
#include <immintrin.h>
#include <numeric>
#include <vector>

void mix(std::vector<float> &out, const std::vector<float> &in, float gain) {
  for (std::size_t i = 0; i < out.size(); i++)
    out[i] += gain * in[i];
}

float power(const std::vector<std::complex<float>> &bins) {
  float total = 0;
  for (auto bin : bins)
    total += std::norm(bin);
  return total;
}

void clip(std::vector<int> &samples, int limit) {
  for (int &sample : samples)
    sample = std::clamp(sample, -limit, limit);
}
