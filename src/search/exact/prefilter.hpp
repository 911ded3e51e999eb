#pragma once

#include <array>
#include <cassert>
#include <span>
#include <utility>

#include "search/exact/matcher.hpp"

namespace dejaboard::engine {

/// Rules games out for up to six alternatives of a query in one pass over a block, in place of one pass each.
///
/// `Nd5 pd6 Pe4 pe5 kg8 --shift` has dozens of alternatives, and in most games none of them matches. The
/// prefilter follows only the four most selective squares of each. A game in which those four are never right
/// together cannot match that alternative, so the full test is needed only for the few games that remain.
///
/// Usage: `add` alternatives until it `is_full`, `run` it if that `is_worthwhile`, then `take` them back.
class Prefilter {
 public:
  /// Each probe has eight squares, and so holds two alternatives.
  static constexpr std::size_t capacity = 2 * Kernel::most_probes;

  struct Entry {
    /// The alternative's index in the plan.
    std::size_t alternative = 0;
    const Matcher::SelectiveSquares* squares = nullptr;
    /// The games that may still match it.
    LaneMask candidates = 0;
  };

  void add(const Entry& entry) {
    assert(!is_full());
    entries_[size_++] = entry;
  }
  bool is_full() const { return size_ == capacity; }
  /// For one or two alternatives, testing each in full is quicker than a pass of the prefilter.
  bool is_worthwhile() const { return size_ > 2; }

  /// Narrows each entry's `candidates` to the games in which its squares are all right at some moment.
  void run(Block& block);

  /// Empties the prefilter and returns its entries in the order added. They are valid until the next `add`.
  std::span<const Entry> take() { return {entries_.data(), std::exchange(size_, 0)}; }

 private:
  std::array<Entry, capacity> entries_;
  std::size_t size_ = 0;
};

}  // namespace dejaboard::engine
