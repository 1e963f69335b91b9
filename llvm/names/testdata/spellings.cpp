#include <vector>
struct Base { int gain; };
struct Filter : Base { int n; float *taps; void run(float &out); };

void Filter::run(float &out) { for (int i = 0; i < n; i++) out += taps[i] * gain; } // expr this->n; expr this->taps[i]; expr this->gain; expr out
void scale(std::vector<float> &v, int i) { v[i] *= 3; } // expr v[i]; base v
