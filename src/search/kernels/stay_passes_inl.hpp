// Finds patterns of pieces in the index of stays, without reading a move. All the pieces stand there at once
// if the latest arrival comes before the earliest departure, once it has been moved past the gaps.
#if defined(DEJABOARD_STAY_PASSES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DEJABOARD_STAY_PASSES_INL
#undef DEJABOARD_STAY_PASSES_INL
#else
#define DEJABOARD_STAY_PASSES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "search/kernels/step_lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dejaboard::engine::HWY_NAMESPACE {

/// A byte shuffle moves bytes only within 16, so times are spread over that many lanes at once.
constexpr std::size_t spread_width = 16;
using SpreadBytes = hn::FixedTag<std::uint8_t, spread_width>;
using Spread = hn::Vec<SpreadBytes>;

/// For each mask of eight lanes, a byte for each lane: how many of the lanes before it are in the mask.
constexpr std::array<std::uint64_t, 256> ranks_in_byte = [] {
  std::array<std::uint64_t, 256> table{};
  for (unsigned mask = 0; mask < table.size(); ++mask) {
    for (unsigned lane = 0; lane < 8; ++lane)
      table[mask] |= static_cast<std::uint64_t>(std::popcount(mask & ((1U << lane) - 1))) << (8 * lane);
  }
  return table;
}();

HWY_INLINE Spread ranks_of(LaneMask visits) {
  const std::size_t low = visits & 0xffU, high = visits >> 8U & 0xffU;
  const hn::FixedTag<std::uint64_t, 2> words;
  const auto ranks =
      hn::InterleaveLower(words, hn::Set(words, ranks_in_byte[low]),
                          hn::Set(words, ranks_in_byte[high] + hwy::PopCount(low) * 0x0101010101010101U));
  return hn::BitCast(SpreadBytes(), ranks);
}

/// Those of 16 lanes that have a moment from `latest` on and before `earliest`.
HWY_INLINE LaneMask in_time(Spread latest, Spread earliest) {
  std::array<std::uint8_t, sizeof(LaneMask)> bits;
  store_mask_bits(SpreadBytes(), hn::Eq(hn::SaturatedSub(earliest, latest), hn::Zero(SpreadBytes())),
                  bits.data());
  return ~(LaneMask{bits[0]} | LaneMask{bits[1]} << 8U) & 0xffffU;
}

/// Where a block's times and gaps begin, for one piece of the pattern.
struct StayCursor {
  std::size_t rank = 0;
  std::size_t gap = 0;
};

/// Writes the latest arrival and earliest departure in each of `lanes`. Returns those in which they overlap.
HWY_INLINE LaneMask overlap(std::span<const Stays> pieces, const StayCursor* cursors, std::size_t block,
                            LaneMask lanes, LaneBytes& latest, LaneBytes& earliest) {
  LaneMask overlapping = 0;
  for (LaneMask left = lanes; left != 0;) {
    const std::size_t lane = hwy::Num0BitsBelowLS1Bit_Nonzero64(left) / spread_width * spread_width;
    left &= ~(LaneMask{0xffff} << lane);
    Spread arrival = hn::Zero(SpreadBytes());
    Spread departure = hn::Set(SpreadBytes(), format::never_leaves);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const Stays& stays = pieces[i];
      const LaneMask visits = stays.visits[block];
      const std::size_t first = cursors[i].rank + hwy::PopCount(visits & (lane_bit(lane) - 1));
      const Spread ranks = ranks_of(visits >> lane);
      departure = hn::Min(departure, look_up(hn::LoadU(SpreadBytes(), stays.departures + first), ranks));
      if (stays.arrivals != nullptr)
        arrival = hn::Max(arrival, look_up(hn::LoadU(SpreadBytes(), stays.arrivals + first), ranks));
    }
    hn::StoreU(arrival, SpreadBytes(), latest.data() + lane);
    hn::StoreU(departure, SpreadBytes(), earliest.data() + lane);
    overlapping |= in_time(arrival, departure) << lane;
  }
  return lanes & overlapping;
}

/// Returns a block's gaps, and moves the cursor past them.
HWY_INLINE std::span<const StayGap> take_gaps(std::span<const StayGap> gaps, std::size_t block,
                                              StayCursor& cursor) {
  constexpr std::size_t stride = 16;
  std::size_t first = cursor.gap;
  while (first + stride < gaps.size() && gaps[first + stride].block < block) first += stride;
  while (first < gaps.size() && gaps[first].block < block) ++first;
  cursor.gap = first;
  while (cursor.gap < gaps.size() && gaps[cursor.gap].block == block) ++cursor.gap;
  return gaps.subspan(first, cursor.gap - first);
}

/// Moves each lane's `latest` to the end of any gap that it falls in, until it falls in none. Returns those
/// of `lanes` in which it is still before `earliest`.
HWY_INLINE LaneMask pass_gaps(std::span<const Stays> pieces, StayCursor* cursors, std::size_t block,
                              LaneMask lanes, LaneBytes& latest, const LaneBytes& earliest) {
  std::array<std::span<const StayGap>, Kernel::most_stays> gaps;
  for (std::size_t i = 0; i < pieces.size(); ++i) gaps[i] = take_gaps(pieces[i].gaps, block, cursors[i]);
  for (LaneMask unsettled = lanes; unsettled != 0;) {
    LaneMask moved = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      for (const StayGap gap : gaps[i]) {
        const std::size_t lane = gap.lane % block_lanes;
        // One test of all three, which seldom passes, is predicted better than one of each.
        if ((unsettled >> lane & LaneMask{gap.from <= latest[lane]} & LaneMask{latest[lane] < gap.to}) == 0)
          continue;
        latest[lane] = gap.to;
        moved |= lane_bit(lane);
        lanes &= ~(LaneMask{gap.to >= earliest[lane]} << lane);
      }
    }
    unsettled = moved & lanes;
  }
  return lanes;
}

void meet(std::span<const Stays> pieces, std::span<LaneMask> lanes) {
  assert(pieces.size() <= Kernel::most_stays && lanes.size() <= format::stretch_blocks);
  std::array<StayCursor, Kernel::most_stays> cursors{};
  LaneBytes latest{};
  LaneBytes earliest{};
  std::size_t counted = 0;
  for (std::size_t block = 0; block < lanes.size(); ++block) {
    if (lanes[block] == 0) continue;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      std::size_t rank = cursors[i].rank;
      for (std::size_t passed = counted; passed < block; ++passed)
        rank += hwy::PopCount(pieces[i].visits[passed]);
      // Only a file that changed after it was verified could have more visits than times.
      cursors[i].rank = std::min(rank, pieces[i].games);
    }
    counted = block;
    lanes[block] = overlap(pieces, cursors.data(), block, lanes[block], latest, earliest);
    if (lanes[block] != 0)
      lanes[block] = pass_gaps(pieces, cursors.data(), block, lanes[block], latest, earliest);
  }
}

}  // namespace dejaboard::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
