#include "query/term.hpp"

#include <cstddef>

namespace dejaboard::engine {
namespace {

bool is_a_shade(Bitboard squares) { return squares == Bitboard::light() || squares == ~Bitboard::light(); }

}  // namespace

Bitboard Term::constrained() const {
  Bitboard named = squares == Bitboard::all() || is_a_shade(squares) ? Bitboard() : squares;
  for (const Term& operand : operands) named |= operand.constrained();
  return named;
}

void Term::transform(const Transform& transform) {
  pieces = transform.apply(pieces);
  if (is_a_shade(squares)) {
    const bool shifts_shades = (transform.files + transform.ranks) % 2 != 0;
    if ((transform.reverse_files != transform.reverse_ranks) != shifts_shades) squares = ~squares;
  } else if (squares != Bitboard::all()) {
    squares = transform.apply(squares);
  }
  if (transform.reverse_ranks && (op == Op::up || op == Op::down)) op = op == Op::up ? Op::down : Op::up;
  if (transform.reverse_ranks && (op == Op::above || op == Op::below))
    op = op == Op::above ? Op::below : Op::above;
  if (transform.reverse_files && (op == Op::left || op == Op::right))
    op = op == Op::left ? Op::right : Op::left;
  for (Term& operand : operands) operand.transform(transform);
}

std::size_t Term::size() const {
  std::size_t count = 1;
  for (const Term& operand : operands) count += operand.size();
  return count;
}

bool Term::operator==(const Term& other) const {
  return op == other.op && pieces == other.pieces && squares == other.squares && number == other.number &&
         operands == other.operands;
}

}  // namespace dejaboard::engine
