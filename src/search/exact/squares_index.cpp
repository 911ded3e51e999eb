#include "search/exact/squares_index.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdlib>
#include <utility>

namespace dejaboard::engine {
namespace {

constexpr std::size_t most_visits = 24;
/// A clue that this share of the games meet is not worth looking up.
constexpr double too_common = 0.9;
/// If the stays prove nothing, they only save reading a block in which they rule out every game. A few pieces
/// do most of that. They are tried on the first blocks of a stretch, and given up if they empty too few.
constexpr std::size_t most_stays_without_proof = 6;
constexpr std::size_t trial_blocks = 12;

/// Every game has the pieces of the start position. Of those, the ones that leave soonest rule out the most.
double lateness_at_home(const Zone& clue) {
  const Square square = clue.squares.first();
  const Piece piece = standard_board[square];
  if (clue.squares.several() || piece == Piece::none || clue.pieces != PieceSet(piece)) return 0;
  const int from_centre = std::abs(2 * square.file() - 7) / 2;
  return 1 + (role_of(piece) == Role::pawn ? from_centre : role_of(piece) == Role::knight ? 0.5 : 4);
}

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
      rarest_first.emplace_back(share + lateness_at_home(clue), &clue);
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
  if (stretch.segment().is_fetched_by_page())
    fetching_together(visits_.size(), [&](std::size_t i) { stretch.segment().visits(visits_[i].placement); });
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
  std::array<Stays, Kernel::most_stays> room;
  const std::span<Stays> pieces = std::span(room).first(stays_.size());
  fetching_together(pieces.size(),
                    [&](std::size_t i) { pieces[i] = segment.stays(stays_[i], stretch.first_block); });

  const bool proves = stays_are_proof_ && !stretch.proven.empty();
  // Returns whether it emptied at least a third of the blocks that it tested.
  const auto test = [&](std::size_t first, std::size_t end) {
    StretchMasks met{};
    for (std::size_t i = first; i < end; ++i)
      met[i] = segment.has_stays(stretch.first_block + i) ? candidates[i] : 0;
    const StretchMasks tested = met;
    for (const Stays& piece : pieces) {
      for (std::size_t i = first; i < end; ++i) met[i] &= piece.visits[i];
    }
    stretch.kernel.meet(pieces, std::span(met).first(end));
    std::size_t busy = 0, emptied = 0;
    for (std::size_t i = first; i < end; ++i) {
      candidates[i] = (candidates[i] & ~tested[i]) | met[i];
      busy += static_cast<std::size_t>(tested[i] != 0);
      emptied += static_cast<std::size_t>(tested[i] != 0 && met[i] == 0);
    }
    if (proves) std::copy_n(met.begin(), end, stretch.proven.begin());
    return 3 * emptied >= busy;
  };
  const std::size_t first = proves ? candidates.size() : std::min(trial_blocks, candidates.size());
  if (test(0, first) && first < candidates.size()) test(first, candidates.size());
}

}  // namespace dejaboard::engine
