#include "query/last_mover.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "chess/attacks.hpp"

namespace dejaboard::engine {
namespace {

/// The parts of a node that only groups them. Empty for any other node.
std::span<const Condition> grouped_parts(const Condition& condition) {
  if (const auto* all = std::get_if<AllOf>(&condition.node)) return all->parts;
  if (const auto* stated = std::get_if<Stated>(&condition.node)) return stated->parts;
  if (const auto* unshifted = std::get_if<Unshifted>(&condition.node)) return unshifted->parts;
  return {};
}

/// The side that passes the test, if the other does not.
template <typename Test>
std::optional<Color> only_side(const Test& test) {
  if (test(Color::white) == test(Color::black)) return std::nullopt;
  return test(Color::white) ? Color::white : Color::black;
}

bool has_side(PieceSet pieces, Color color) { return !(pieces & PieceSet::of(color)).empty(); }

std::optional<Color> mover_named_by(const Condition& condition) {
  if (const auto* turn = std::get_if<ToMove>(&condition.node)) return opposite(turn->color);
  if (const auto* moved = std::get_if<Moved>(&condition.node))
    return only_side([&](Color color) { return has_side(moved->pattern.movers, color); });
  if (const auto* other_ply = std::get_if<Within>(&condition.node)) {
    const std::optional<Color> other = other_ply->plies == 1 ? named_mover(other_ply->parts) : std::nullopt;
    return other ? std::optional(opposite(*other)) : std::nullopt;
  }
  if (const auto* any = std::get_if<AnyOf>(&condition.node); any != nullptr && !any->parts.empty()) {
    const std::optional<Color> first = mover_named_by(any->parts.front());
    const auto agrees = [&](const Condition& part) { return mover_named_by(part) == first; };
    return std::all_of(any->parts.begin() + 1, any->parts.end(), agrees) ? first : std::nullopt;
  }
  return named_mover(grouped_parts(condition));
}

const MovePattern* move_asked_for(std::span<const Condition> conditions) {
  for (const Condition& part : conditions) {
    if (const auto* moved = std::get_if<Moved>(&part.node)) return &moved->pattern;
    if (const MovePattern* inner = move_asked_for(grouped_parts(part))) return inner;
  }
  return nullptr;
}

Pattern drawing_of(const AllOf& position) {
  const auto* squares = position.find<Squares>();
  return squares != nullptr ? squares->pattern : Pattern();
}

/// The squares that must hold one of the pieces.
Bitboard drawn_with(const Pattern& pattern, PieceSet pieces) {
  Bitboard squares;
  for (const Square square : pattern.constrained()) {
    if ((pattern[square] & ~pieces).empty()) squares |= Bitboard(square);
  }
  return squares;
}

Bitboard drawn_king(const Pattern& pattern, Color color) {
  return drawn_with(pattern, PieceSet(make_piece(color, Role::king)));
}

bool may_have_played(Color color, const MovePattern& move, const Pattern& pattern) {
  if (move.kind == MovePattern::Kind::castling)
    return (drawn_king(pattern, color) & ~(move.to & Bitboard::rank(home_rank(color)))).empty();
  if (move.to.several()) return true;
  const Square to = move.to.first();
  if (!move.promotions.empty() && to.rank() == home_rank(color)) return false;
  if (drawn_with(pattern, PieceSet::any_piece()).contains(to)) return has_side(pattern[to], color);
  // `e8g8` is taken for Black's castling, and not for a white rook's move.
  return move.castlings.empty() || to.rank() == home_rank(color);
}

/// Whether a drawn piece of that side attacks the other's king, over none of the `obstacles`.
bool is_drawn_checking(Color color, const Pattern& pattern, Bitboard obstacles) {
  for (const Square king : drawn_king(pattern, opposite(color))) {
    for (const Role role : {Role::pawn, Role::knight, Role::bishop, Role::rook, Role::queen}) {
      for (const Square from : drawn_with(pattern, PieceSet(make_piece(color, role)))) {
        const Bitboard attacked = role == Role::pawn ? pawn_attacks(color, from) : reach(role, from);
        if (attacked.contains(king) && (between(from, king) & obstacles).empty()) return true;
      }
    }
  }
  return false;
}

}  // namespace

std::optional<Color> named_mover(std::span<const Condition> conditions) {
  for (const Condition& part : conditions) {
    if (const std::optional<Color> mover = mover_named_by(part)) return mover;
  }
  return std::nullopt;
}

std::optional<Color> drawn_mover(const AllOf& position, bool is_mate) {
  const Pattern pattern = drawing_of(position);
  if (const MovePattern* move = move_asked_for(position.parts)) {
    if (const auto mover = only_side([&](Color color) { return may_have_played(color, *move, pattern); }))
      return mover;
  }
  const auto checking_over = [&](Bitboard obstacles) {
    return only_side([&](Color color) { return is_drawn_checking(color, pattern, obstacles); });
  };
  const std::optional<Color> certain = checking_over(~drawn_with(pattern, PieceSet(Piece::none)));
  // Nobody draws the empty squares between a mated king and the piece that mates it.
  return certain || !is_mate ? certain : checking_over(drawn_with(pattern, PieceSet::any_piece()));
}

std::optional<Color> likely_mover(const AllOf& position, bool is_mate) {
  const Pattern pattern = drawing_of(position);
  const std::optional<Color> king = only_side([&](Color color) { return drawn_king(pattern, color).any(); });
  if (!king) return std::nullopt;
  const MovePattern* move = move_asked_for(position.parts);
  if (move != nullptr && move->kind == MovePattern::Kind::castling) return king;
  // A side with a piece in the other's half, as in `Kf6 Qg7`, is more likely the one that attacks.
  const Bitboard upper_half = Bitboard::rank(4) | Bitboard::rank(5) | Bitboard::rank(6) | Bitboard::rank(7);
  const Bitboard advanced =
      drawn_with(pattern, PieceSet::of(*king)) & (king == Color::white ? upper_half : ~upper_half);
  return is_mate && advanced.empty() ? std::optional(opposite(*king)) : std::nullopt;
}

bool requires_mate(std::span<const Condition> conditions) {
  const auto is_mate = [](const Condition& part) { return requires_mate({&part, 1}); };
  return std::any_of(conditions.begin(), conditions.end(), [&](const Condition& part) {
    if (const auto* any = std::get_if<AnyOf>(&part.node))
      return std::all_of(any->parts.begin(), any->parts.end(), is_mate);
    return std::holds_alternative<Mate>(part.node) || requires_mate(grouped_parts(part));
  });
}

}  // namespace dejaboard::engine
