#include "search/near/model.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <utility>
#include <variant>

namespace dejaboard::engine {
namespace {

Cost cost_of(double nats, Cost step = cost_step) {
  return static_cast<Cost>(std::lround(nats * cost_of_one_nat / step)) * step;
}

/// In nats: 0 for a piece that is on the square in every game at some time.
double rarity_of(PieceSet pieces, Square square, std::span<const Part> parts) {
  constexpr double rarest = 7;
  std::vector<std::size_t> placements;
  for (const Piece piece : all_pieces) {
    if (pieces.contains(piece)) placements.push_back(placement(piece, square));
  }
  std::size_t games = 0;
  for (const Part& part : parts) {
    const Segment& segment = *part.segment;
    if (placements.size() == 1 && part.hidden.blocks.empty()) {
      games += segment[format::visit_counts][placements.front()];
      continue;
    }
    for (std::size_t block = 0; block < segment.blocks(); ++block) {
      LaneMask lanes = 0;
      for (const std::size_t key : placements) lanes |= segment.visits(key)[block];
      games += static_cast<std::size_t>(std::popcount(lanes & part.visible(block)));
    }
  }
  return std::clamp(std::log(static_cast<double>(games_in(parts) + 1) / static_cast<double>(games + 1)), 0.0,
                    rarest);
}

PieceSet confusable_with(PieceSet pieces) {
  PieceSet others;
  for (const Color color : both_colors) {
    for (const auto& [one, other] :
         {std::pair(Role::bishop, Role::knight), std::pair(Role::rook, Role::queen)}) {
      if (pieces.contains(make_piece(color, one))) others = others | PieceSet(make_piece(color, other));
      if (pieces.contains(make_piece(color, other))) others = others | PieceSet(make_piece(color, one));
    }
  }
  return others;
}

/// The base costs follow from about one clue in seven being wrong: a slip spreads its share over eight
/// squares, an invention over hundreds of placements. Rarity adds to each, most to a clue that nothing
/// explains.
Clue clue_for(Square square, PieceSet allowed, std::span<const Part> parts) {
  // People leave pieces out, so a square drawn empty is a weak clue.
  if (allowed.contains(Piece::none)) return {.square = square, .allowed = allowed, .invented = cost_of(1.5)};
  const double rarity = rarity_of(allowed, square, parts);
  return {.square = square,
          .allowed = allowed,
          .confusable = confusable_with(allowed),
          .neighbours = reach(Role::king, square),
          .slipped = cost_of(3.75 + 0.05 * rarity),
          .confused = cost_of(3 + 0.05 * rarity),
          .stale = cost_of(3.25 + 0.05 * rarity),
          .aging = cost_of(0.125),
          .invented = cost_of(5.75 + 0.25 * rarity),
          .occupied = cost_of(0.5)};
}

}  // namespace

double score_of(Cost cost) {
  constexpr double nats_per_e = 12;
  constexpr double places = 1e6;
  return std::ceil(std::exp(-static_cast<double>(cost) / cost_of_one_nat / nats_per_e) * places) / places;
}

Cost crowding_cost(std::size_t men) {
  static const std::array<Cost, 65> costs = [] {
    constexpr double few_men = 10;
    std::array<Cost, 65> table{};
    for (std::size_t count = 0; count < table.size(); ++count) {
      table[count] = cost_of(2 * std::log(std::max(1.0, static_cast<double>(count) / few_men)), 1);
    }
    return table;
  }();
  return costs[men];
}

std::vector<Reading> readings_of(const Query& query, std::span<const Part> parts) {
  constexpr double turned = 3.5;
  const double flip = query.flip ? 0 : 2.5;
  const double mirror = query.mirror ? 0 : turned;
  std::array<std::pair<double, Transform>, 5> priced{
      {{0, Transform()},
       {flip, Transform::flip()},
       {mirror, Transform::mirror()},
       {turned, Transform::rotate()},
       // One mistake, not two: the board seen from the other chair.
       {std::min(flip + mirror, turned), Transform::flip_and_mirror()}}};
  std::stable_sort(priced.begin(), priced.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });

  std::vector<Reading> readings;
  for (const auto& [price, transform] : priced) {
    Reading& reading = readings.emplace_back(Reading{transform, cost_of(price), {}, {}});
    for (Condition& part : transformed(query.position, transform).parts) {
      if (auto* squares = std::get_if<Squares>(&part.node)) {
        const Pattern pattern = std::exchange(squares->pattern, Pattern());
        for (const Square square : pattern.constrained())
          reading.clues.push_back(clue_for(square, pattern[square], parts));
        if (squares->zones.empty()) continue;
      }
      reading.conditions.add(std::move(part));
    }
  }
  return readings;
}

}  // namespace dejaboard::engine
