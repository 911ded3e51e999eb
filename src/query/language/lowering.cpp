#include "query/language/lowering.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

namespace dejaboard::engine {
namespace {

/// Zones of up to two probes are quicker in the byte kernel, which also has the index.
constexpr int most_probed_squares = 16;

template <typename Node>
std::vector<Condition> parts_of(Condition condition) {
  if (auto* node = std::get_if<Node>(&condition.node)) return std::move(node->parts);
  std::vector<Condition> parts;
  parts.push_back(std::move(condition));
  return parts;
}

std::optional<Zone> only_clue(const Squares& squares) {
  const Bitboard named = squares.pattern.constrained();
  if (named.count() + static_cast<int>(squares.zones.size()) != 1) return std::nullopt;
  return named.any() ? Zone{squares.pattern[named.first()], named} : squares.zones.front();
}

}  // namespace

Condition truth_of(Term term) {
  if (term.op != Term::Op::holding || term.pieces == PieceSet::anything() ||
      term.squares.count() > most_probed_squares)
    return {Holds{std::move(term)}};
  Squares squares;
  if (term.squares.several()) {
    squares.zones.push_back({term.pieces, term.squares});
  } else {
    squares.pattern[term.squares.first()] = term.pieces;
  }
  return {std::move(squares)};
}

Condition negation_of(Condition condition) {
  const auto* squares = std::get_if<Squares>(&condition.node);
  const std::optional<Zone> clue = squares != nullptr ? only_clue(*squares) : std::nullopt;
  if (!clue || clue->pieces.empty()) return {Not{parts_of<AllOf>(std::move(condition))}};
  Squares absence;
  for (const Square square : clue->squares) absence.pattern[square] = ~clue->pieces;
  return {std::move(absence)};
}

Condition conjunction_of(Condition left, Condition right) {
  AllOf all{parts_of<AllOf>(std::move(left))};
  for (Condition& part : parts_of<AllOf>(std::move(right))) {
    // The others keep their order, since the writer may have put the rarest first.
    if (std::holds_alternative<Squares>(part.node)) {
      all.add(std::move(part));
    } else {
      all.parts.push_back(std::move(part));
    }
  }
  return {std::move(all)};
}

Condition disjunction_of(Condition left, Condition right) {
  AnyOf any{parts_of<AnyOf>(std::move(left))};
  for (Condition& part : parts_of<AnyOf>(std::move(right))) any.parts.push_back(std::move(part));
  return {std::move(any)};
}

Condition within(Within::Direction direction, Condition condition, std::size_t plies) {
  return {Within{direction, plies, parts_of<AllOf>(std::move(condition))}};
}

Condition sequence_of(std::span<const RecalledMove> moves) {
  const RecalledMove& move = moves.front();
  AllOf all{{{Moved{move.pattern}}}};
  if (move.number) all.parts.push_back({MoveNumber{{*move.number, *move.number}}});
  if (move.mark != 0) all.parts.push_back({Marked{move.mark}});
  if (move.mates) all.parts.push_back({Mate()});
  if (move.checks && !move.mates) all.parts.push_back({Check()});
  if (moves.size() > 1)
    all.parts.push_back(within(Within::Direction::later, sequence_of(moves.subspan(1)), 1));
  return {std::move(all)};
}

Condition capture_of(Term victims) {
  Term before{.op = Term::Op::elsewhen, .operands = {std::move(victims)}, .number = -1};
  return {AllOf{
      {{Moved{{.captures = true}}}, {Holds{{Term::Op::both, {std::move(before), {Term::Op::taken}}}}}}}};
}

}  // namespace dejaboard::engine
