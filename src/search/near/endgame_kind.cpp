#include "search/near/endgame_kind.hpp"

#include <algorithm>
#include <cstdlib>

namespace dejaboard::engine {

EndgameKind EndgameKind::of(const Board& board) {
  std::array<std::uint8_t, content_count> pieces{};
  for (const Square square : all_squares) ++pieces[index(board[square])];
  EndgameKind kind;
  for (const Color color : both_colors) {
    const auto count = [&](Role role) { return pieces[index(make_piece(color, role))]; };
    kind.counts_[3 * index(color)] = count(Role::queen);
    kind.counts_[3 * index(color) + 1] = count(Role::rook);
    kind.counts_[3 * index(color) + 2] = static_cast<std::uint8_t>(count(Role::bishop) + count(Role::knight));
  }
  return kind;
}

int EndgameKind::pieces_of(Color color) const {
  return counts_[3 * index(color)] + counts_[3 * index(color) + 1] + counts_[3 * index(color) + 2];
}

std::optional<EndgameKind> EndgameKind::drawn_in(const Pattern& pattern) {
  constexpr int most_pieces = 6;
  Board board;
  int kings = 0;
  for (const Square square : all_squares) {
    const std::optional<Piece> piece = pattern[square].single();
    if (!piece) return std::nullopt;
    board[square] = *piece;
    kings += static_cast<int>(PieceSet::of(Role::king).contains(*piece));
  }
  const EndgameKind kind = of(board);
  const bool is_endgame =
      kings == 2 && kind.pieces_of(Color::white) + kind.pieces_of(Color::black) <= most_pieces;
  return is_endgame ? std::optional(kind) : std::nullopt;
}

unsigned EndgameKind::distance_to(const Board& board) const {
  const EndgameKind found = of(board);
  int distance = 0;
  for (std::size_t i = 0; i < counts_.size(); ++i)
    distance += (i % 3 == 0 ? 2 : 1) * std::abs(counts_[i] - found.counts_[i]);
  return static_cast<unsigned>(distance);
}

/// A side that never promotes always has at least the pieces that it ends with.
std::array<std::uint8_t, block_lanes> EndgameKind::least_distances(const Segment& segment,
                                                                   std::size_t block) const {
  std::array<std::uint8_t, block_lanes> least{};
  if (segment.size_of(format::final_material) == 0) return least;
  const auto finals = segment.in_block(format::final_material, block);
  // A set-up position may have several kings.
  const LaneMask usual = segment.lanes(block) & ~segment.custom_starts(block);
  for (const Color color : both_colors) {
    LaneMask may_promote = 0;
    for (const Square square : Bitboard::rank(color == Color::white ? 6 : 1))
      may_promote |= segment.visits(placement(make_piece(color, Role::pawn), square))[block];
    for_each_lane(usual & ~may_promote, [&](std::size_t lane) {
      const FinalMaterial& last = finals[lane];
      const int pieces = last.pieces[index(color)] - last.pawns[index(color)] - 1;
      least[lane] += static_cast<std::uint8_t>(std::max(0, pieces - pieces_of(color)));
    });
  }
  return least;
}

}  // namespace dejaboard::engine
