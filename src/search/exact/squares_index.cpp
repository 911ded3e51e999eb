#include "search/exact/squares_index.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <utility>

namespace dejaboard::engine {
namespace {

constexpr std::size_t most_visits = 24;
/// A clue that this share of the games meet is not worth looking up.
constexpr double too_common = 0.9;
/// If the stays prove nothing, they only save reading a block in which they rule out every game. A few
/// pieces do most of that, and only in a block with few candidates.
constexpr std::size_t most_stays_without_proof = 5;
constexpr int most_lanes_without_proof = 12;

std::size_t ways_to_meet(const Zone& clue) {
  return static_cast<std::size_t>(clue.squares.count()) *
         static_cast<std::size_t>(std::popcount(clue.pieces.bits()));
}

}  // namespace

SquaresIndex::SquaresIndex(const Squares& condition, const Rarity& rarity) {
  // A single square is treated as a zone with one square.
  std::vector<Zone> clues = condition.zones;
  for (const Square square : condition.pattern.constrained())
    clues.push_back({condition.pattern[square], Bitboard(square)});

  std::vector<std::pair<double, const Zone*>> rarest_first;
  for (const Zone& clue : clues) {
    double share = 0;
    for (const Square square : clue.squares) share += rarity.share(clue.pieces, square);
    if (ways_to_meet(clue) != 0 && !clue.pieces.contains(Piece::none))
      rarest_first.emplace_back(share, &clue);
  }
  std::sort(rarest_first.begin(), rarest_first.end());
  for (const auto& [share, clue] : rarest_first) {
    if ((share < too_common || clues.size() == 1) && visits_.size() + ways_to_meet(*clue) <= most_visits)
      add_visits(*clue);
    if (ways_to_meet(*clue) == 1) {
      const auto piece = static_cast<Piece>(std::countr_zero(clue->pieces.bits()));
      stays_.push_back(static_cast<std::uint16_t>(placement(piece, clue->squares.first())));
    }
  }
  visits_are_proof_ = clues.size() == 1 && !visits_.empty();
  stays_are_proof_ = stays_.size() == clues.size() && stays_.size() <= Kernel::most_stays;
  if (!stays_are_proof_) stays_.resize(std::min(stays_.size(), most_stays_without_proof));
}

void SquaresIndex::add_visits(const Zone& clue) {
  for (const Square square : clue.squares) {
    for (const Piece piece : all_pieces) {
      if (clue.pieces.contains(piece))
        visits_.push_back({static_cast<std::uint16_t>(placement(piece, square)), false});
    }
  }
  visits_.back().ends_clue = true;
}

LaneMask SquaresIndex::candidates(const Segment& segment, std::size_t block, LaneMask lanes) const {
  for (const Visit *visit = visits_.data(), *end = visit + visits_.size(); visit != end && lanes != 0;) {
    LaneMask met = 0;
    do met |= segment.visits(visit->placement)[block];
    while (!visit++->ends_clue);
    lanes &= met;
  }
  return lanes;
}

void SquaresIndex::consult(const Stretch& stretch) const {
  keep_visitors(stretch);
  if (visits_are_proof_) stretch.prove_candidates();
  if (stays_.size() > 1 && stretch.has_candidates()) keep_meetings(stretch);
}

/// `candidates` for all the blocks, one placement at a time.
void SquaresIndex::keep_visitors(const Stretch& stretch) const {
  const std::span<LaneMask> candidates = stretch.candidates;
  for (auto visit = visits_.begin(); visit != visits_.end() && stretch.has_candidates();) {
    StretchMasks met{};
    do {
      const LaneMask* const visits = stretch.segment().visits(visit->placement) + stretch.first_block;
      for (std::size_t i = 0; i < candidates.size(); ++i) met[i] |= visits[i];
    } while (!visit++->ends_clue);
    for (std::size_t i = 0; i < candidates.size(); ++i) candidates[i] &= met[i];
  }
}

void SquaresIndex::keep_meetings(const Stretch& stretch) const {
  const Segment& segment = stretch.segment();
  const std::span<LaneMask> candidates = stretch.candidates;
  const bool proves = stays_are_proof_ && !stretch.proven.empty();
  StretchMasks tested;
  LaneMask any = 0;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const bool is_tested = segment.has_stays(stretch.first_block + i) &&
                           (proves || std::popcount(candidates[i]) <= most_lanes_without_proof);
    any |= tested[i] = is_tested ? candidates[i] : 0;
    candidates[i] ^= tested[i];
  }
  if (any == 0) return;

  std::array<Stays, Kernel::most_stays> pieces;
  for (std::size_t piece = 0; piece < stays_.size(); ++piece) {
    pieces[piece] = segment.stays(stays_[piece], stretch.first_block);
    const LaneMask* const visits = pieces[piece].visits;
    for (std::size_t i = 0; i < candidates.size(); ++i) tested[i] &= visits[i];
  }
  stretch.kernel.meet(std::span(pieces).first(stays_.size()), std::span(tested).first(candidates.size()));
  for (std::size_t i = 0; i < candidates.size(); ++i) candidates[i] |= tested[i];
  if (proves) std::copy_n(tested.begin(), candidates.size(), stretch.proven.begin());
}

}  // namespace dejaboard::engine
