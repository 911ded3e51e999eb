#include "search/exact/move_index.hpp"

#include <algorithm>
#include <bit>

#include "chess/attacks.hpp"

namespace dejaboard::engine {

MoveIndex::MoveIndex(const MovePattern& pattern, PieceSet arriving, bool gives_check)
    : captures_(pattern.captures), gives_check_(gives_check) {
  if (pattern.to.count() != 1) return;
  to_ = pattern.to.first();
  for (const Piece piece : all_pieces) {
    if (arriving.contains(piece)) arriving_.push_back(piece);
  }
  const bool has_pawns = !(pattern.movers & PieceSet::of(Role::pawn)).empty();
  const int from_edge = std::min(to_.rank(), 7 - to_.rank());
  is_plain_ = pattern.kind == MovePattern::Kind::piece_move && pattern.from == Bitboard::all() &&
              pattern.promotions.empty() && (from_edge > 0 || !has_pawns);
  visits_are_proof_ = is_plain_ && !captures_ && !gives_check_ && from_edge > (has_pawns ? 1 : 0);
}

LaneMask MoveIndex::candidates(const Segment& segment, std::size_t block, LaneMask lanes) const {
  if (arriving_.empty()) return lanes;
  // An atomic capture leaves nothing on its square.
  LaneMask visited = lanes_of_variants(segment, block, {Variant::atomic});
  for (const Piece piece : arriving_) visited |= segment.visits(placement(piece, to_))[block];
  return lanes & visited;
}

void MoveIndex::consult(const Stretch& stretch) const {
  if (arriving_.empty()) return;
  const Segment& segment = stretch.segment();
  const std::size_t blocks = stretch.candidates.size();
  const bool proves = is_plain_ && !stretch.proven.empty();
  const bool needs_stays = !visits_are_proof_ && (proves || captures_ || gives_check_);
  // Other variants have drops, explosions, and castling in which the king does not move.
  StretchMasks tested{};
  for (std::size_t i = 0; i < blocks; ++i) {
    const std::size_t block = stretch.first_block + i;
    LaneMask& lanes = stretch.candidates[i];
    if (lanes != 0) lanes = candidates(segment, block, lanes);
    if (lanes == 0) continue;
    const LaneMask standard = lanes & lanes_of_variants(segment, block, {Variant::standard});
    if (proves && visits_are_proof_) stretch.proven[i] = standard & ~segment.custom_starts(block);
    if (needs_stays && segment.has_stays(block)) tested[i] = standard;
    lanes &= ~tested[i];
  }
  if (std::all_of(tested.begin(), tested.end(), [](LaneMask lanes) { return lanes == 0; })) return;

  for (const Piece piece : arriving_) {
    const StretchMasks found = with_arrival(stretch, piece, tested);
    for (std::size_t i = 0; i < blocks; ++i) {
      stretch.candidates[i] |= found[i];
      if (proves && found[i] != 0)
        stretch.proven[i] |= with_plain_arrivals(segment, stretch.first_block + i, piece, found[i]);
    }
  }
}

StretchMasks MoveIndex::with_arrival(const Stretch& stretch, Piece piece, const StretchMasks& wanted) const {
  const Stays stays = stretch.segment().stays(placement(piece, to_), stretch.first_block);
  const LaneMask any_capture = captures_ ? 0 : ~LaneMask{0};
  const LaneMask any_check = gives_check_ ? 0 : ~LaneMask{0};
  StretchMasks found{};
  std::size_t rank = 0;
  auto gap = stays.gaps.begin();
  for (std::size_t i = 0; i < stretch.candidates.size(); ++i) {
    const LaneMask visits = stays.visits[i];
    if ((wanted[i] & visits) == 0) {
      rank += static_cast<std::size_t>(std::popcount(visits));
      continue;
    }
    const std::span<const MomentMarks> marks = stretch.segment().marks(stretch.first_block + i);
    LaneMask lanes = 0;
    const auto arrive = [&](std::size_t lane, std::size_t moment) {
      const MomentMarks at = marks[std::min(moment, marks.size() - 1)];
      lanes |=
          static_cast<LaneMask>(moment != 0) << lane & (at.captures | any_capture) & (at.checks | any_check);
    };
    if (stays.arrivals != nullptr)
      for_each_lane(visits,
                    [&](std::size_t lane) { arrive(lane, stays.arrivals[std::min(rank++, stays.games)]); });
    for (; gap != stays.gaps.end() && gap->block <= i; ++gap) {
      if (gap->block == i) arrive(gap->lane % block_lanes, gap->to);
    }
    found[i] = lanes & wanted[i];
  }
  return found;
}

LaneMask MoveIndex::with_plain_arrivals(const Segment& segment, std::size_t block, Piece piece,
                                        LaneMask lanes) const {
  const Color color = color_of(piece);
  const Role role = role_of(piece);
  if (to_.rank() == home_rank(color))
    return captures_ || (role != Role::king && role != Role::rook) ? lanes : 0;
  if (to_.rank() != home_rank(opposite(color))) return lanes;
  // Only a pawn that has stood next to the square can promote on it.
  for (const Square square : reach(Role::king, to_) & ~Bitboard::rank(to_.rank()))
    lanes &= ~segment.visits(placement(make_piece(color, Role::pawn), square))[block];
  return lanes;
}

}  // namespace dejaboard::engine
