#include "library/id_index.hpp"

#include <algorithm>
#include <bit>

namespace dejaboard::engine {
namespace {

constexpr std::size_t games_per_word = 4;
constexpr std::size_t most_words = std::size_t{1} << 25;  // 256 MB, roomy up to 130 million games
/// Marking this many ids costs about as much as one search of one segment.
constexpr std::size_t marks_per_search = 16;

/// Ids are hashes already: the high bits choose four bits of the word that the low bits choose.
std::uint64_t bits_of(GameId id) {
  std::uint64_t bits = 0;
  for (unsigned shift = 40; shift < 64; shift += 6) bits |= std::uint64_t{1} << ((id.value >> shift) & 63U);
  return bits;
}

}  // namespace

void IdIndex::add(SegmentPtr segment) {
  games_ += segment->games();
  segments_.push_back(std::move(segment));
  if (filter_.empty()) return;
  if (games_ > filter_.size() * games_per_word && filter_.size() < most_words) {
    build_filter();
  } else {
    mark(*segments_.back());
  }
}

void IdIndex::mark(const Segment& segment) {
  for (const GameId id : segment[format::sorted_ids]) filter_[id.value & (filter_.size() - 1)] |= bits_of(id);
  segment.release_pages();
}

void IdIndex::build_filter() {
  filter_ = {};
  filter_.resize(std::min(most_words, std::bit_ceil(2 * games_ / games_per_word + 1)));
  for (const SegmentPtr& segment : segments_) mark(*segment);
}

std::optional<IdIndex::Place> IdIndex::find(GameId id) {
  if (filter_.empty() && searches_ * marks_per_search > games_) build_filter();
  if (!filter_.empty() && (~filter_[id.value & (filter_.size() - 1)] & bits_of(id)) != 0) return std::nullopt;
  for (std::size_t number = segments_.size(); number-- > 0;) {
    ++searches_;
    if (const std::optional<Slot> slot = segments_[number]->find(id)) return Place{number, *slot};
  }
  return std::nullopt;
}

}  // namespace dejaboard::engine
