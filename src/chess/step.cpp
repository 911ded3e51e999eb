#include "chess/step.hpp"

#include <algorithm>

namespace dejaboard::engine {

void append_steps(const Position& position, Move move, std::vector<Step>& steps) {
  const Color us = position.turn();
  if (move.kind == Move::Kind::castle) {
    steps.push_back(Step::castling_rook(move.to, move.castled_rook(), us));
    // In Chess960 the rook may land where the king stood, and must not be cleared away with it.
    const Square origin = move.castled_rook() == move.from ? move.castled_king() : move.from;
    steps.push_back(Step::completing(origin, move.castled_king(), make_piece(us, Role::king)));
    return;
  }
  if (move.kind == Move::Kind::en_passant) steps.push_back(Step::removal(move.en_passant_victim()));
  // A null move comes out as a1 to a1, which puts back what stands there.
  Piece arrival = move.new_role ? make_piece(us, *move.new_role) : position.board()[move.from];
  if (position.variant() == Variant::atomic && position.is_capture(move)) {
    for (const Square square : position.blast(move.to).without(move.from)) {
      steps.push_back(Step::removal(square));
    }
    arrival = Piece::none;
  }
  steps.push_back(Step::completing(move.from, move.to, arrival));
}

std::size_t plies_in(std::span<const Step> steps) {
  return static_cast<std::size_t>(
      std::count_if(steps.begin(), steps.end(), [](Step step) { return step.completes(); }));
}

std::span<const Step> first_plies(std::span<const Step> steps, std::size_t count) {
  std::size_t length = 0;
  while (count > 0 && length < steps.size()) count -= static_cast<std::size_t>(steps[length++].completes());
  return steps.first(length);
}

std::optional<Move> take_move(const Position& position, std::span<const Step>& steps) {
  const auto end = std::find_if(steps.begin(), steps.end(), [](Step step) { return step.completes(); });
  if (end == steps.end()) return std::nullopt;
  const Step first = steps.front();
  const Step last = *end;
  steps = {end + 1, steps.end()};

  if (!first.completes() && first.piece() != Piece::none) {
    const std::optional<Square> king = position.king(position.turn());
    if (!king) return std::nullopt;
    return Move::castle(*king, first.from());
  }
  const Piece mover = position.board()[last.from()];
  if (last.from() == last.to()) {
    if (last.piece() == mover) return Move::null();
    if (mover != Piece::none) return std::nullopt;
    return Move::drop(role_of(last.piece()), last.to());
  }
  if (!position.pieces(position.turn()).contains(last.from())) return std::nullopt;
  const bool promotes = last.piece() != mover && last.piece() != Piece::none;
  return position.move_between(last.from(), last.to(),
                               promotes ? std::optional(role_of(last.piece())) : std::nullopt);
}

}  // namespace dejaboard::engine
