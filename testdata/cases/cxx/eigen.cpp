//@ flags: -O2 -march=x86-64-v3 -DNDEBUG -I/usr/include/eigen3
#include <Eigen/Core>

// The kernel is not inlined, and a scalar loop for a single row is.
void multiply(Eigen::VectorXf &y, const Eigen::MatrixXf &A, const Eigen::VectorXf &x) {
  y.noalias() += A * x; //@ loops=1 +simd hides:not_vectorized
}

void through_temporary(Eigen::VectorXf &y, const Eigen::MatrixXf &A, const Eigen::VectorXf &x) {
  y += A * x; //@ loops=1 +simd hides:not_vectorized
}

float dot(const Eigen::VectorXf &y, const Eigen::VectorXf &x) {
  return y.dot(x); //@ loops=1 +simd hides:not_vectorized
}

float by_hand(const Eigen::VectorXf &x) {
  float total = 0;
  for (int i = 0; i < x.size(); i++) //@ -vectorize:fp-reorder says:total
    total += x(i);
  return total;
}
