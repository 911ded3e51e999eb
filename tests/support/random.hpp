#pragma once

#include <random>

namespace dejaboard::engine {

/// Seeded, so that a failure can be repeated.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  int below(int bound) { return static_cast<int>(engine_() % static_cast<unsigned>(bound)); }
  bool one_in(int odds) { return below(odds) == 0; }
  template <typename Items>
  auto pick(const Items& items) {
    return *(items.begin() + below(static_cast<int>(items.size())));
  }
  template <typename Item>
  Item pick(std::initializer_list<Item> items) {
    return pick<std::initializer_list<Item>>(items);
  }

 private:
  std::mt19937 engine_;
};

}  // namespace dejaboard::engine
