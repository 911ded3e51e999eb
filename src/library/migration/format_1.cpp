#include "library/migration/format_1.hpp"

#include <bitset>
#include <utility>

#include "library/migration/format_2.hpp"

namespace dejaboard::engine {
namespace {

/// Whether the index of visits lists exactly the pieces and squares that the game's moves lead to.
bool agrees_with_index(const Segment& segment, Slot slot, const Game& game) {
  std::bitset<placement_count> visited;
  const Board start = game.start().board();
  for (const Square square : all_squares) {
    if (start[square] != Piece::none) visited.set(placement(start[square], square));
  }
  for (const Step step : game.steps) {
    if (step.piece() != Piece::none) visited.set(placement(step.piece(), step.to()));
  }
  for (std::size_t key = 0; key < placement_count; ++key) {
    if (visited[key] != ((segment.visits(key)[slot / block_lanes] & lane_bit(slot % block_lanes)) != 0))
      return false;
  }
  return true;
}

bool has_true_moves(const Segment& segment, Slot slot, const Game& game) {
  if (game.id != segment.id(slot)) return false;
  // The id is a hash of the moves, unless it comes from a site's address.
  return game.header.site == Site::none ||
         (game.steps == segment.steps(slot) && game.plies == segment[format::plies][slot] &&
          agrees_with_index(segment, slot, game));
}

}  // namespace

OldFormat format_1() {
  OldLayout layout{1, format_2().layout.missing_columns};
  layout.missing_columns.insert(
      layout.missing_columns.end(),
      {format::rounds, format::chapters, format::digests, format::editions, format::qualities,
       format::endings, format::time_controls, format::openings});
  return {std::move(layout), has_true_moves};
}

}  // namespace dejaboard::engine
