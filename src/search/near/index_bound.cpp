#include "search/near/index_bound.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>

namespace dejaboard::engine {
namespace {

using Placements = std::vector<std::uint16_t>;

Placements placements_of(PieceSet pieces, Bitboard squares) {
  Placements keys;
  for (const Piece piece : all_pieces) {
    for (const Square square : pieces.contains(piece) ? squares : Bitboard())
      keys.push_back(static_cast<std::uint16_t>(placement(piece, square)));
  }
  return keys;
}

/// Takes out of `masks` the games that have any of the placements.
void remove_visitors(const Segment& segment, const Placements& keys, std::size_t first_block,
                     std::span<LaneMask> masks) {
  for (const std::uint16_t key : keys) {
    const LaneMask* const visits = segment.visits(key) + first_block;
    for (std::size_t i = 0; i < masks.size(); ++i) masks[i] &= ~visits[i];
  }
}

}  // namespace

void IndexBound::Charges::add(std::vector<std::uint16_t> keys, Cost paid, Cost cost) {
  placements.push_back(std::move(keys));
  for (std::size_t scale = 0; scale < cost_scales; ++scale) {
    // Rounding the sums, and not their difference, loses less than one unit for the whole clue.
    const Cost unit = cost_step << scale;
    weights[scale].push_back(static_cast<std::uint8_t>(std::min(cost / unit - paid / unit, most_in_a_byte)));
  }
}

void IndexBound::add_clue(const Clue& clue) {
  std::vector<std::pair<Cost, Placements>> explanations;
  if (clue.slipped < clue.invented)
    explanations.emplace_back(clue.slipped, placements_of(clue.allowed, clue.neighbours));
  if (clue.confused < clue.invented && !clue.confusable.empty())
    explanations.emplace_back(clue.confused, placements_of(clue.confusable, Bitboard(clue.square)));
  std::sort(explanations.begin(), explanations.end());
  explanations.emplace_back(clue.invented, Placements());

  elsewhere_.add(placements_of(clue.allowed, Bitboard(clue.square)), 0, explanations.front().first);
  for (std::size_t i = 0; i + 1 < explanations.size(); ++i) {
    unexplained_.add(explanations[i].second, explanations[i].first, explanations[i + 1].first);
    clue_numbers_.push_back(piece_clues_);
  }
  ++piece_clues_;
}

IndexBound::IndexBound(const Reading& reading) : can_be_exact_(reading.transform_cost == 0) {
  for (const Clue& clue : reading.clues) {
    if (clue.is_piece()) add_clue(clue);
  }
  if (!reading.anchor) return;
  const MovePattern& move = reading.anchor->skeleton;
  const bool may_promote = !(move.movers & PieceSet::of(Role::pawn)).empty() &&
                           (move.to & (Bitboard::rank(0) | Bitboard::rank(7))).any();
  charges_anchor_ = !move.to.several() && !may_promote && move.castlings.empty();
  if (charges_anchor_) elsewhere_.add(placements_of(move.movers, move.to), 0, reading.anchor->absent);
}

IndexBound::Unvisited IndexBound::look_up(const Segment& segment, std::size_t first_block,
                                          std::size_t end_block) const {
  if (segment.is_fetched_by_page()) {
    Placements keys;
    for (const auto* charges : {&elsewhere_, &unexplained_}) {
      for (const Placements& each : charges->placements) keys.insert(keys.end(), each.begin(), each.end());
    }
    fetching_together(keys.size(), [&](std::size_t i) { segment.visits(keys[i]); });
  }
  const std::size_t blocks = end_block - first_block;
  Unvisited all{first_block, blocks, std::vector(elsewhere_.placements.size() * blocks, ~LaneMask{0})};
  for (std::size_t charge = 0; charge < elsewhere_.placements.size(); ++charge) {
    remove_visitors(segment, elsewhere_.placements[charge], first_block,
                    std::span(all.elsewhere).subspan(charge * blocks, blocks));
  }
  return all;
}

void IndexBound::look_up_unexplained(const Segment& segment, Unvisited& all) const {
  all.unexplained.resize(clue_numbers_.size() * all.blocks);
  for (std::size_t charge = 0; charge < clue_numbers_.size(); ++charge) {
    const std::span own = std::span(all.unexplained).subspan(charge * all.blocks, all.blocks);
    const bool is_clues_first = charge == 0 || clue_numbers_[charge - 1] != clue_numbers_[charge];
    std::copy_n(is_clues_first ? &all.elsewhere[clue_numbers_[charge] * all.blocks]
                               : &all.unexplained[(charge - 1) * all.blocks],
                all.blocks, own.begin());
    remove_visitors(segment, unexplained_.placements[charge], all.first_block, own);
  }
}

IndexBound::Verdict IndexBound::apply(const Block& block, Unvisited& all, LaneMask lanes,
                                      std::optional<Cost> room) const {
  // Each square has up to two charges in `unexplained_`.
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): this is the innermost loop
  std::array<LaneMask, std::size_t{2} * 64> unvisited;
  const auto in_block = [&](const std::vector<LaneMask>& masks) {
    std::size_t charges = 0;
    for (std::size_t at = block.number() - all.first_block; at < masks.size(); at += all.blocks)
      unvisited[charges++] = masks[at];
    return std::span(unvisited).first(charges);
  };
  Verdict verdict;
  const std::span<LaneMask> elsewhere = in_block(all.elsewhere);
  if (charges_anchor_) {
    // An atomic capture leaves nothing on its square.
    verdict.without_anchor = elsewhere.back() &=
        ~lanes_of_variants(block.segment(), block.number(), {Variant::atomic});
  }
  const std::span<LaneMask> of_clues = elsewhere.first(piece_clues_);
  if (can_be_exact_)
    verdict.maybe_exact =
        lanes & ~std::accumulate(of_clues.begin(), of_clues.end(), LaneMask{0}, std::bit_or());
  if (room) {
    const std::size_t scale = scale_for(*room);
    verdict.unit = cost_step << scale;
    const auto limit = static_cast<std::uint8_t>(std::min(*room / verdict.unit, most_in_a_byte));
    const auto within_limit = [&](std::span<const LaneMask> payers, const Charges& charges) {
      return block.kernel().add_weights(payers, charges.weights[scale].data(), limit, verdict.costs);
    };
    verdict.viable = lanes & within_limit(elsewhere, elsewhere_);
    if (verdict.viable != 0) {
      if (all.unexplained.empty()) look_up_unexplained(block.segment(), all);
      verdict.viable &= within_limit(in_block(all.unexplained), unexplained_);
    }
  }
  verdict.viable |= verdict.maybe_exact;
  return verdict;
}

}  // namespace dejaboard::engine
