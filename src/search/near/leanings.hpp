// What speaks for a game before any of its positions is seen.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "search/near/model.hpp"
#include "search/segment_filter.hpp"

namespace dejaboard::engine {

struct Leaning {
  /// It orders exact matches too.
  Cost always = 0;
  /// A long game has more positions that fit by chance. The reading's doubt is here too.
  Cost if_inexact = 0;

  Cost exact(Cost anchor_cost = 0) const { return std::min((always + anchor_cost) / 2, cost_of_a_miss - 1); }
  Cost inexact() const { return cost_of_a_miss + always + if_inexact; }
};

/// Weighs the games of one segment under one reading. Both must outlive it.
class Leanings {
 public:
  Leanings(const Reading& reading, const SegmentFilter& filter);

  Leaning of(Slot slot) const;

 private:
  Cost cost_of_story(Slot slot, int year) const;

  const Reading& reading_;
  const SegmentFilter& filter_;
  std::span<const std::uint64_t> times_;
  std::span<const std::uint16_t> plies_;
  std::array<std::span<const std::uint16_t>, 2> elos_;
  std::span<const Result> results_;
  std::span<const std::uint8_t> flags_;
};

}  // namespace dejaboard::engine
