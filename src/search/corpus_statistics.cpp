#include "search/corpus_statistics.hpp"

#include <bit>

#include "search/people.hpp"

namespace dejaboard::engine {

CorpusStatistics CorpusStatistics::of(std::span<const Part> parts, const Stop& stop) {
  CorpusStatistics statistics{.games = games_in(parts), .rarity = Rarity(parts)};
  for (const Part& part : parts) {
    statistics.collections.emplace_back(part.collection);
    statistics.has_variations |= part.segment->size_of(format::variations) != 0;
  }
  statistics.games_with = [parts, stop](PieceSet pieces, Square square) {
    stop.check();
    std::size_t sum = 0;
    for (const Part& part : parts) sum += games_with_visit(part, pieces, square);
    return sum;
  };
  statistics.spellings = remembered_spellings(
      [parts, stop](const NameSearch& search) { return count_names(search, parts, stop); }, stop);
  return statistics;
}

std::size_t games_with_visit(const Part& part, PieceSet pieces, Square square) {
  const Segment& segment = *part.segment;
  if (const auto only = pieces.single(); only && only != Piece::none && part.hidden.blocks.empty())
    return segment.at(format::visit_counts, placement(*only, square));
  std::vector<const LaneMask*> visits;
  for (const Piece piece : all_pieces) {
    if (pieces.contains(piece)) visits.push_back(segment.visits(placement(piece, square)));
  }
  std::size_t games = 0;
  for (std::size_t block = 0; block < segment.blocks(); ++block) {
    LaneMask lanes = 0;
    for (const LaneMask* by_block : visits) lanes |= by_block[block];
    games += static_cast<std::size_t>(std::popcount(lanes & part.visible(block)));
  }
  return games;
}

}  // namespace dejaboard::engine
