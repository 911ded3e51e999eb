#pragma once

#include <array>
#include <span>

#include "search/exact/matcher.hpp"

namespace dejaboard::engine {

/// Tests the telling squares of several alternatives in one pass over a block.
class Sieve {
 public:
  static constexpr std::size_t capacity = 2 * Kernel::most_probes;

  struct Entry {
    /// It has `telling_squares`.
    const Matcher* matcher = nullptr;
    /// The caller's number for it.
    std::size_t number = 0;
    LaneMask lanes = 0;
  };

  bool is_full() const { return size_ == capacity; }
  void add(const Entry& entry) { entries_[size_++] = entry; }
  /// Whether one pass for all costs less than one for each.
  bool pays() const { return size_ > 2; }
  /// Leaves each entry the lanes in which its squares ever hold together.
  void sift(Block& block);
  /// Empties the sieve. They are valid until the next `add`.
  std::span<const Entry> take() { return {entries_.data(), std::exchange(size_, 0)}; }

 private:
  std::array<Entry, capacity> entries_;
  std::size_t size_ = 0;
};

}  // namespace dejaboard::engine
