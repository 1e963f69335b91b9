//@ flags: -O2 -march=x86-64-v3 -std=c++20
#include <deque>
#include <forward_list>
#include <list>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

void mark(std::vector<bool> &cells, const int *level, int n) {
  for (int i = 0; i < n; i++) //@ says:vector<bool>
    cells[i] = level[i] > 0;
}

// Reading bits by their index is no obstacle.
long alive(const std::vector<bool> &cells, int n) {
  long total = 0;
  for (int i = 0; i < n; i++) //@ +vectorize
    total += cells[i];
  return total;
}

int sum(const std::list<int> &l, const std::forward_list<int> &f, const std::deque<int> &d) {
  int total = 0;
  for (int x : l) //@ says:std::list
    total += x;
  for (int x : f) //@ says:std::forward_list
    total += x;
  for (int x : d) //@ says:std::deque
    total += x;
  return total;
}

int sum(const std::map<int, int> &sorted, const std::unordered_map<int, int> &hashed) {
  int total = 0;
  for (auto &[key, value] : sorted) //@ says:std::map
    total += value;
  for (auto it = hashed.begin(); it != hashed.end(); ++it) //@ says:unordered
    total += it->second;
  return total;
}

void grow(std::vector<std::string> &words, std::string &text, std::list<int> &l, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:call|outer-loop
    words.push_back(text);
  for (int i = 0; i < n; i++) //@ -vectorize:call
    text += 'x';
  for (int i = 0; i < n; i++) //@ -vectorize:call lacks:through_the_one_before
    l.push_back(i);
}

void add(std::vector<unsigned char> &a, const std::vector<unsigned char> &b, int n) {
  for (int i = 0; i < n; i++) //@ -vectorize:may-alias says:pointer says:`b`
    a[i] += b[i];
}

void bump(std::vector<std::string> &rows, int n) {
  for (auto &row : rows)
    for (int i = 0; i < n; i++) //@ -vectorize:may-alias says:pointer says:`row`
      row[i]++;
}

// The call is an `invoke` with no attributes, since `all` must be destroyed if it throws.
void split(std::vector<char> &);
std::vector<char> split_all(int n) {
  std::vector<char> all;
  for (int i = 0; i < n; i++) //@ -vectorize:call says:`split`
    split(all);
  return all;
}
