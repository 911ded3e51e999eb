#pragma once

#include <cstdint>
#include <optional>

#include "chess/pattern.hpp"
#include "chess/step.hpp"
#include "chess/transform.hpp"

namespace dejaboard::engine {

/// A move with its piece and its capture, so that it can be tested without the position. A null move has no
/// mover.
struct PlayedMove {
  Piece mover = Piece::none;
  /// What a pawn became, or else none.
  Piece promotion = Piece::none;
  /// The king's squares for castling. A drop has `from == to`.
  Square from{};
  Square to{};
  /// The square of the captured piece. It differs from `to` for en passant.
  std::optional<Square> taken{};
  bool castles = false;

  /// Builds the move from the first and last steps of a ply, which may be the same step. `stood_on(square)`
  /// returns what was on a square before the ply.
  template <typename StoodOn>
  static PlayedMove of(Step first, Step last, const StoodOn& stood_on) {
    PlayedMove move{.mover = last.piece(), .from = last.from(), .to = last.to()};
    if (!first.completes() && first.piece() != Piece::none) {
      move.castles = true;
      if (stood_on(first.to()) == move.mover) move.from = first.to();
      return move;
    }
    if (move.from == move.to) return stood_on(move.to) == move.mover ? PlayedMove() : move;
    move.mover = stood_on(move.from);
    if (last.piece() != move.mover) move.promotion = last.piece();
    if (stood_on(move.to) != Piece::none) {
      move.taken = move.to;
    } else if (!first.completes()) {
      move.taken = first.to();
    }
    return move;
  }
};

/// A condition on a move, such as "a knight captures on f7". The default fits every move except a null move.
struct MovePattern {
  enum class Kind : std::uint8_t {
    any,
    /// Any move except castling.
    piece_move,
    /// `to` has the files on which the king may land.
    castling,
    en_passant,
    drop,
  };

  Kind kind = Kind::any;
  PieceSet movers = PieceSet::any_piece();
  Bitboard from = Bitboard::all();
  Bitboard to = Bitboard::all();
  /// If there are any, a pawn must become one of them.
  PieceSet promotions{};
  bool captures = false;
  /// Castling also fits if the king lands on one of these squares, as it does for `e1g1` and `e1h1`.
  Bitboard castlings{};

  bool fits(const PlayedMove& move) const;
  /// The squares that a shift must keep on the board.
  Bitboard named_squares() const;
  MovePattern transformed(const Transform& transform) const;
  bool operator==(const MovePattern&) const = default;
};

}  // namespace dejaboard::engine
