#include "reference/exchanges.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "chess/exchanges.hpp"
#include "chess/position.hpp"

namespace dejaboard::engine::reference {
namespace {

Position with_turn(const Board& board, Color color) {
  Setup setup;
  setup.board = board;
  setup.turn = color;
  return Position(setup);
}

std::vector<Move> counted_moves(const Position& position) {
  std::vector<Move> moves = position.legal_moves();
  std::erase_if(moves, [&](Move move) {
    return position.pieces(opposite(position.turn()), Role::king).contains(move.to) ||
           move.new_role.value_or(Role::queen) != Role::queen;
  });
  return moves;
}

int points_won_by(const Position& position, Move move) {
  const Piece victim = position.board()[move.to];
  return (victim == Piece::none ? 0 : std::array{1, 3, 3, 5, 9}[index(role_of(victim))]) +
         (move.new_role ? 8 : 0);
}

/// A result outside the range from `least` to `most` is only known to lie on that side of it. Without that
/// pruning, the random games would take minutes.
int gain_by(Position position, Move move, int free_plies, int least = -999, int most = 999) {
  const int points = points_won_by(position, move);
  position.play(move);
  position = with_turn(position.board(), position.turn());
  const bool must_move = free_plies > 0 && position.in_check();
  std::optional<int> lost = must_move ? std::nullopt : std::optional(0);
  for (const Move reply : counted_moves(position)) {
    if (lost && points - *lost <= least) break;
    if (must_move || (free_plies > 0 ? points_won_by(position, reply) > 0 : reply.to == move.to)) {
      const int gain = gain_by(position, reply, std::max(free_plies - 1, 0),
                               std::max(points - most, lost.value_or(-999)), points - least);
      lost = std::max(gain, lost.value_or(gain));
    }
  }
  return points - lost.value_or(0);
}

}  // namespace

Bitboard legal_destinations(const Board& board, Bitboard from) {
  Bitboard found;
  for (const Color color : both_colors) {
    for (const Move move : counted_moves(with_turn(board, color))) {
      if (from.contains(move.from)) found |= Bitboard(move.to);
    }
  }
  return found;
}

int best_gain(const Board& board, Bitboard from, Bitboard to, int free_plies) {
  int best = no_gain_possible;
  for (const Color color : both_colors) {
    const Position position = with_turn(board, color);
    if ((from & position.pieces(color)).empty()) continue;
    for (const Move move : counted_moves(position)) {
      if (from.contains(move.from) && to.contains(move.to))
        best = std::max(best, gain_by(position, move, free_plies, best));
    }
  }
  return best;
}

Bitboard hanging_pieces(const Board& board, Bitboard squares) {
  Bitboard hanging;
  for (const Square square : squares) {
    if (board[square] != Piece::none && best_gain(board, Bitboard::all(), Bitboard(square), 0) > 0)
      hanging |= Bitboard(square);
  }
  return hanging;
}

}  // namespace dejaboard::engine::reference
