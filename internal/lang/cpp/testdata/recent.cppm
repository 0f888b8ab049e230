module;
#include <cstddef>
export module studio:pens;
import std;
export import :inks;

export namespace studio {
struct Pen {
  int ink = 0;
  Pen(int amount) : ink(amount) {}
  Pen(double) = delete("whole units only");
  int Left(this const Pen& self) { return self.ink; }
  static int operator()(int a) { return a; }
  int operator[](int row, int column) const pre(row >= 0) { return ink; }
};
}

export {
template <class... Ts> using First = Ts...[0];
constexpr int Width() {
  if consteval { return 1; } else { return 2; }
}
}

module :private;
