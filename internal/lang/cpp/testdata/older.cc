// Syntax that C++ has long had, and that must not be taken for an error.
typedef int (Pump::*Step)(int);

DEFINE_OPTION(unsigned int, rate, 4 << 10, "litres");

Pump::operator Pump::Handle() const { return handle(); }

template <class T> void prime(T, typename Only<T>::type* = 0);

TEST_CASE("fills the tank", "[pump]") {
  Valve** valves = new Valve*[count()];
  const char** names = new const char*[2];
  const char* label("inlet\x1");
  log("%" PRIu64 " litres", (pump->*step)(1));
  APPLY(+, 1, 2);
  goto done;
done:
  size_t left = drain();
}

extern template API auto drain<char>(int) -> char;
void refill(int litres, Options options = {}) = delete;

class Gauge {
  enum : unsigned { kFull = 1 };
  int level() const { return readings_.at<0>(tank_.*field_); };
  INLINE operator const char*() const;
  auto scale() -> decltype(check(), 0);
};

TEST(Gauge, enum) {
  EXPECT_THROW(throw Empty(), Empty);
}
