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

Placements placements_of(PieceSet pieces, Bitboard squares, Placements keys = {}) {
  for (const Piece piece : all_pieces) {
    for (const Square square : pieces.contains(piece) ? squares : Bitboard())
      keys.push_back(static_cast<std::uint16_t>(placement(piece, square)));
  }
  return keys;
}

}  // namespace

void IndexBound::Charges::add(std::vector<std::uint16_t> keys, Cost cost) {
  placements.push_back(std::move(keys));
  weights.push_back(static_cast<std::uint8_t>(std::min<Cost>(cost / unit, 255)));
}

IndexBound::IndexBound(const Reading& reading) : can_be_exact_(reading.transform_cost == 0) {
  for (const Clue& clue : reading.clues) {
    if (!clue.is_piece()) continue;
    const Placements own = placements_of(clue.allowed, Bitboard(clue.square));
    const Cost least = std::min({clue.slipped, clue.confused, clue.invented});
    elsewhere_.add(own, least);
    nowhere_.add(placements_of(clue.allowed, clue.neighbours,
                               placements_of(clue.confusable, Bitboard(clue.square), own)),
                 clue.invented - least);
  }
  if (!reading.anchor) return;
  const MovePattern& move = reading.anchor->skeleton;
  const bool may_promote = !(move.movers & PieceSet::of(Role::pawn)).empty() &&
                           (move.to & (Bitboard::rank(0) | Bitboard::rank(7))).any();
  charges_anchor_ = !move.to.several() && !may_promote && move.castlings.empty();
  if (charges_anchor_) elsewhere_.add(placements_of(move.movers, move.to), reading.anchor->absent);
}

IndexBound::Unvisited IndexBound::look_up(const Segment& segment, std::size_t first_block,
                                          std::size_t end_block) const {
  const std::size_t blocks = end_block - first_block;
  const auto payers = [&](const Charges& charges) {
    std::vector<LaneMask> masks(charges.weights.size() * blocks, ~LaneMask{0});
    for (std::size_t charge = 0; charge < charges.weights.size(); ++charge) {
      LaneMask* const own = masks.data() + charge * blocks;
      for (const std::uint16_t key : charges.placements[charge]) {
        const LaneMask* const visits = segment.visits(key) + first_block;
        for (std::size_t i = 0; i < blocks; ++i) own[i] &= ~visits[i];
      }
    }
    return masks;
  };
  return {first_block, blocks, payers(elsewhere_), payers(nowhere_)};
}

IndexBound::Verdict IndexBound::apply(const Block& block, const Unvisited& all, LaneMask lanes,
                                      std::optional<Cost> room) const {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): this is the innermost loop
  std::array<LaneMask, 65> unvisited;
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
  const std::span<LaneMask> of_clues = elsewhere.first(nowhere_.weights.size());
  if (can_be_exact_)
    verdict.maybe_exact =
        lanes & ~std::accumulate(of_clues.begin(), of_clues.end(), LaneMask{0}, std::bit_or());
  if (room) {
    const auto limit = static_cast<std::uint8_t>(std::min<Cost>(*room / unit, 255));
    verdict.viable =
        lanes & block.kernel().add_weights(elsewhere, elsewhere_.weights.data(), limit, verdict.costs);
    if (verdict.viable != 0)
      verdict.viable &=
          block.kernel().add_weights(in_block(all.nowhere), nowhere_.weights.data(), limit, verdict.costs);
  }
  verdict.viable |= verdict.maybe_exact;
  return verdict;
}

}  // namespace dejaboard::engine
