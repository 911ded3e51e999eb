#include "search/near/cost_bound.hpp"

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <span>

namespace dejaboard::engine {
namespace {

constexpr Cost most_in_a_byte = 255;

/// The squares on which the clue's piece would count as a slip. The square of a clue that allows all the same
/// pieces is not one, since such a piece there would answer that clue.
Bitboard squares_for_a_slip(const Clue& clue, const std::vector<Clue>& clues) {
  Bitboard squares = clue.neighbours;
  for (const Clue& other : clues) {
    if (other.neighbours.any() && (other.allowed & clue.allowed) == clue.allowed)
      squares = squares.without(other.square);
  }
  return squares;
}

/// Puts the prices of `cheapest_mistake` into tables, by what stands on the clue's square.
Surcharge surcharge_for(const Clue& clue, const std::vector<Clue>& clues) {
  const auto beyond_weight = [&](Cost cost) {
    assert(cost >= clue.least() && (cost - clue.least()) / cost_step <= most_in_a_byte);
    return static_cast<std::uint8_t>((cost - clue.least()) / cost_step);
  };
  constexpr std::size_t never_there = Clue::memory + 1;

  Surcharge surcharge;
  auto& [neighbours, content] = surcharge.probes;
  for (const Square square : squares_for_a_slip(clue, clues)) neighbours.add(square, clue.allowed);
  content = Probe::of_content(clue.square);
  for (const Piece piece : all_contents) {
    const bool is_right = clue.allowed.contains(piece);
    surcharge.always[index(piece)] =
        is_right ? 0 : beyond_weight(cheapest_mistake(clue, piece, false, never_there).cost);
    surcharge.beside[index(piece)] = beyond_weight(cheapest_mistake(clue, piece, true, never_there).cost);
    // While the right piece stands there, the price of its having just left is renewed.
    surcharge.renewal[index(piece)] = is_right ? beyond_weight(clue.stale) : most_in_a_byte;
  }
  surcharge.aging = static_cast<std::uint8_t>(clue.aging / cost_step);
  return surcharge;
}

}  // namespace

CostBound::CostBound(const Reading& reading) : price_(reading.price) {
  assert(!reading.clues.empty());
  std::vector<Clue> clues = reading.clues;
  // Rare pieces are the likeliest to be nowhere near, and so rule out the most.
  std::stable_sort(clues.begin(), clues.end(),
                   [](const Clue& a, const Clue& b) { return a.invented > b.invented; });
  for (const Clue& clue : clues) {
    add_to_probes(clue);
    // A clue that may be empty has one price, which its weight has charged.
    if (clue.neighbours.any()) surcharges_.push_back(surcharge_for(clue, clues));
  }
}

void CostBound::add_to_probes(const Clue& clue) {
  if (probes_.empty() || probes_.back().size == Probe::capacity) probes_.emplace_back();
  for (std::size_t scale = 0; scale < scales; ++scale) {
    weights_[scale].resize(probes_.size());
    weights_[scale].back().set(probes_.back().size, clue.least() / (cost_step << scale));
  }
  probes_.back().add(clue.square, clue.allowed);
}

void CostBound::weigh(Block& block, LaneMask lanes, std::size_t scale, BlockBounds& bounds) const {
  if (bounds.costs.size() <= block.rows().size()) bounds.costs.resize(block.rows().size() + 1);
  std::array<LaneBytes, Kernel::most_weighed_probes> seeds;
  for (std::size_t first = 0; first < probes_.size(); first += seeds.size()) {
    const auto probes = std::span(probes_).subspan(first, std::min(seeds.size(), probes_.size() - first));
    block.seed(probes, lanes, seeds);
    block.kernel().weigh(block.rows(), probes, &weights_[scale][first], seeds.data(), first > 0,
                         bounds.costs.data(), bounds.least);
  }
}

void CostBound::apply(Block& block, LaneMask lanes, Cost ceiling, BlockBounds& bounds) const {
  assert(ceiling >= price_);
  const Cost room = ceiling - price_;
  std::size_t scale = 0;
  while (scale + 1 < scales && room / (cost_step << scale) >= most_in_a_byte) ++scale;
  bounds.price = price_;
  bounds.unit = cost_step << scale;
  const auto limit = static_cast<std::uint8_t>(std::min(room / bounds.unit, most_in_a_byte));

  weigh(block, lanes, scale, bounds);
  std::uint8_t least = most_in_a_byte;
  for (const std::uint8_t cost : bounds.least) least = std::min(least, cost);
  bounds.promising = least <= limit ? lanes : 0;

  // Each surcharge leaves fewer lanes, and shortens the rows to the last moment that is still within the
  // limit.
  std::span<const StepRow> rows = block.rows();
  std::array<LaneBytes, 2> seeds;
  for (auto surcharge = surcharges_.begin(); surcharge != surcharges_.end() && bounds.promising != 0;
       ++surcharge) {
    block.count_pass();
    block.seed(surcharge->probes, bounds.promising, seeds);
    bounds.promising &= block.kernel().surcharge(rows, *surcharge, seeds.data(), static_cast<int>(scale),
                                                 limit, bounds.costs.data(), bounds.least);
  }
  bounds.moments = rows.size() + 1;
}

}  // namespace dejaboard::engine
