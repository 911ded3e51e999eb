#include "chess/move_pattern.hpp"

namespace dejaboard::engine {

bool MovePattern::fits(const PlayedMove& move) const {
  if (move.castles && castlings.contains(move.to)) return movers.contains(move.mover);
  const bool is_drop = move.from == move.to && !move.castles;
  const bool is_of_kind = kind == Kind::any || (kind == Kind::piece_move && !move.castles) ||
                          (kind == Kind::castling && move.castles) || (kind == Kind::drop && is_drop) ||
                          (kind == Kind::en_passant && move.taken && move.taken != move.to);
  return is_of_kind && movers.contains(move.mover) && to.contains(move.to) &&
         (is_drop ? from == Bitboard::all() : from.contains(move.from)) && (!captures || move.taken) &&
         (promotions.empty() || promotions.contains(move.promotion));
}

Bitboard MovePattern::named_squares() const {
  if (kind == Kind::castling) return {};
  return (from == Bitboard::all() ? Bitboard() : from) | (to == Bitboard::all() ? Bitboard() : to);
}

MovePattern MovePattern::transformed(const Transform& transform) const {
  MovePattern moved = *this;
  moved.movers = transform.apply(movers);
  moved.promotions = transform.apply(promotions);
  const Bitboard both_wings = Bitboard::file(2) | Bitboard::file(6);
  // A mirror turns castling into castling on the other wing, and a shift leaves it alone.
  moved.castlings = {};
  for (const Square king : castlings)
    moved.castlings |= Bitboard(Square(transform.reverse_files ? 8 - king.file() : king.file(),
                                       transform.reverse_ranks ? 7 - king.rank() : king.rank()));
  if (kind == Kind::castling) {
    if (transform.reverse_files) moved.to = both_wings & ~to;
    return moved;
  }
  if (from != Bitboard::all()) moved.from = transform.apply(from);
  if (to != Bitboard::all()) moved.to = transform.apply(to);
  return moved;
}

}  // namespace dejaboard::engine
