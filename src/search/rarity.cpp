#include "search/rarity.hpp"

#include <algorithm>

namespace dejaboard::engine {

Rarity::Rarity(std::span<const Part> parts) {
  std::array<std::size_t, placement_count> counts{};
  std::size_t games = 0;
  for (const Part& part : parts) {
    const auto stored = (*part.segment)[format::visit_counts];
    for (std::size_t key = 0; key < placement_count; ++key) counts[key] += stored[key];
    games += part.segment->games();
  }
  for (std::size_t key = 0; key < placement_count && games > 0; ++key) {
    shares_[key] = static_cast<double>(counts[key]) / static_cast<double>(games);
  }
}

double Rarity::share(PieceSet pieces, Square square) const {
  if (pieces.contains(Piece::none)) return 1;
  double sum = 0;
  for (const Piece piece : all_pieces) sum += pieces.contains(piece) ? share(piece, square) : 0;
  return std::min(sum, 1.0);
}

}  // namespace dejaboard::engine
