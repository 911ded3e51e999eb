#include "search/cost_bound.hpp"

#include <algorithm>

namespace dejaboard {
namespace {

constexpr Cost most_in_a_byte = 255;

Surcharge surcharge_for(const Clue& clue, const std::vector<Clue>& clues) {
  Surcharge surcharge;
  auto& [neighbours, centre] = surcharge.probes;
  Bitboard around = clue.neighbours;
  for (const Clue& other : clues) {
    // Such a piece there would answer the other clue.
    if (other.neighbours.any() && (other.allowed & clue.allowed) == clue.allowed)
      around = around.without(other.square);
  }
  for (const Square square : around) neighbours.add(square, clue.allowed);
  for (std::size_t bit = 0; bit < Probe::capacity; ++bit) centre.add(clue.square, PieceSet::anything());
  centre.usual_start = static_cast<std::uint8_t>(standard_board[clue.square]);

  const auto steps = [&](Cost cost) { return static_cast<std::uint8_t>((cost - clue.least()) / cost_step); };
  for (std::size_t code = 0; code < centre.wrong_by_code.size(); ++code) {
    const Piece piece = Step::piece_of_code(code);
    const bool right = clue.allowed.contains(piece);
    centre.wrong_by_code[code] = static_cast<std::uint8_t>(piece);
    surcharge.always[code] = right ? 0 : steps(cheapest_mistake(clue, piece, false, Clue::memory + 1).cost);
    surcharge.beside[code] = steps(cheapest_mistake(clue, piece, true, Clue::memory + 1).cost);
    surcharge.renewal[code] = right ? steps(clue.stale) : most_in_a_byte;
  }
  surcharge.aging = static_cast<std::uint8_t>(clue.aging / cost_step);
  return surcharge;
}

}  // namespace

CostBound::CostBound(const Reading& reading) : price_(reading.price) {
  std::vector<Clue> clues = reading.clues;
  // Rare pieces are the likeliest to be nowhere near, and so rule out the most.
  std::stable_sort(clues.begin(), clues.end(),
                   [](const Clue& a, const Clue& b) { return a.invented > b.invented; });
  for (const Clue& clue : clues) {
    if (probes_.empty() || probes_.back().size == Probe::capacity) probes_.emplace_back();
    Cost unit = cost_step;
    for (std::vector<ProbeWeights>& weights : weights_) {
      weights.resize(probes_.size());
      weights.back().set(probes_.back().size, static_cast<std::uint8_t>(clue.least() / unit));
      unit *= 2;
    }
    probes_.back().add(clue.square, clue.allowed);
    if (clue.neighbours.any()) surcharges_.push_back(surcharge_for(clue, clues));
  }
}

void CostBound::apply(const BlockView& view, LaneMask lanes, Cost ceiling, BlockBounds& bounds) const {
  int scale = 0;
  while (scale + 1 < scales && (ceiling - price_) / (cost_step << scale) >= most_in_a_byte) ++scale;
  bounds.price = price_;
  bounds.unit = cost_step << scale;
  const auto limit = static_cast<std::uint8_t>(std::min((ceiling - price_) / bounds.unit, most_in_a_byte));
  std::span<const StepRow> rows = view.rows();
  if (bounds.costs.size() <= rows.size()) bounds.costs.resize(rows.size() + 1);

  std::array<LaneBytes, Kernel::most_weighed_probes> seeds;
  for (std::size_t first = 0; first < probes_.size(); first += seeds.size()) {
    const auto probes = std::span(probes_).subspan(first, std::min(seeds.size(), probes_.size() - first));
    view.seed(probes, lanes, seeds.data());
    view.kernel.weigh(rows, probes, &weights_[static_cast<std::size_t>(scale)][first], seeds.data(),
                      first > 0, bounds.costs.data(), bounds.least);
  }
  std::uint8_t least = most_in_a_byte;
  for (const std::uint8_t cost : bounds.least) least = std::min(least, cost);
  bounds.promising = least <= limit ? lanes : 0;
  for (const Surcharge& surcharge : surcharges_) {
    if (bounds.promising == 0) break;
    view.seed(surcharge.probes, bounds.promising, seeds.data());
    bounds.promising &=
        view.kernel.surcharge(rows, surcharge, seeds.data(), scale, limit, bounds.costs.data(), bounds.least);
  }
  bounds.moments = rows.size() + 1;
}

}  // namespace dejaboard
