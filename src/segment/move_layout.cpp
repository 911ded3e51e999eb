#include "segment/move_layout.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/parallel.hpp"
#include "segment/game_marks.hpp"
#include "segment/stay_layout.hpp"

namespace dejaboard::engine {
namespace {

/// The games by slot.
using Slots = std::span<const SegmentEntry* const>;

/// By step code and square: the lanes of one block in which a step put that content there.
using BlockVisits = std::array<std::array<LaneMask, 64>, 16>;

void interleave(Slots games, std::span<StepRow> rows, BlockVisits& visits) {
  for (StepRow& row : rows) {
    row.low.fill(Step::padding().bits() & 0xffU);
    row.high.fill(Step::padding().bits() >> 8U);
  }
  const auto visit_board = [&](const Board& board, LaneMask lanes) {
    for (const Square square : all_squares) visits[index(board[square])][index(square)] |= lanes;
  };
  // Sorting has scattered the games over memory.
  for (const SegmentEntry* entry : games) entry->prefetch_steps();
  LaneMask usual_starts = 0;
  for (std::size_t lane = 0; lane < games.size(); ++lane) {
    const Game& game = games[lane]->game;
    if (game.origin.is_usual()) {
      usual_starts |= lane_bit(lane);
    } else {
      visit_board(game.start().board(), lane_bit(lane));
    }
    StepRow* row = rows.data();
    for (const Step step : game.steps) {
      row->low[lane] = static_cast<std::uint8_t>(step.bits());
      row->high[lane] = static_cast<std::uint8_t>(step.bits() >> 8U);
      visits[step.code()][index(step.to())] |= lane_bit(lane);
      ++row;
    }
  }
  visit_board(standard_board, usual_starts);
  for (std::size_t code = content_count; code < visits.size(); ++code) {
    for (std::size_t square = 0; square < 64; ++square) {
      visits[index(Step::piece_of_code(code))][square] |= visits[code][square];
    }
  }
}

/// `all` has a mask for each placement and block, by placement, so that a search reads only those that it
/// asks about.
void lay_out_visits(Sections& out, std::span<const LaneMask> all, std::size_t games) {
  const std::size_t blocks = all.size() / placement_count;
  const auto counts = out.allocate(format::visit_counts, placement_count);
  const auto is_selective = [games](std::uint32_t count) { return count != 0 && count != games; };
  for (std::size_t key = 0; key < placement_count; ++key) {
    for (const LaneMask lanes : all.subspan(key * blocks, blocks))
      counts[key] += static_cast<std::uint32_t>(std::popcount(lanes));
  }
  const auto selective = static_cast<std::size_t>(std::count_if(counts.begin(), counts.end(), is_selective));
  LaneMask* column = out.allocate(format::visits, selective * blocks).data();
  for (std::size_t key = 0; key < placement_count; ++key) {
    if (is_selective(counts[key])) column = std::copy_n(all.data() + key * blocks, blocks, column);
  }
}

}  // namespace

void lay_out_moves(Sections& out, Slots games) {
  const std::size_t blocks = (games.size() + block_lanes - 1) / block_lanes;
  const auto games_of = [&](std::size_t block) {
    return games.subspan(block * block_lanes, std::min(block_lanes, games.size() - block * block_lanes));
  };
  const auto firsts = out.allocate(format::block_rows, blocks + 1);
  for (std::size_t block = 0; block < blocks; ++block) {
    std::size_t longest = 0;
    for (const SegmentEntry* entry : games_of(block)) longest = std::max(longest, entry->game.steps.size());
    firsts[block + 1] = firsts[block] + static_cast<std::uint32_t>(longest);
  }
  const auto rows = out.allocate(format::steps, firsts.back());
  const auto marks = out.allocate(format::marks, firsts.back() + blocks);
  const auto final_material = out.allocate(format::final_material, games.size());
  std::vector<LaneMask> visits(placement_count * blocks);
  // Eight blocks fill a cache line of each placement's masks.
  constexpr std::size_t together = 8;
  parallel_for((blocks + together - 1) / together, [&](std::size_t group) {
    const std::size_t first = group * together;
    std::vector<BlockVisits> found(std::min(together, blocks - first));
    for (std::size_t i = 0, block = first; i < found.size(); ++i, ++block) {
      interleave(games_of(block), rows.subspan(firsts[block], firsts[block + 1] - firsts[block]), found[i]);
      for (std::size_t lane = 0; lane < games_of(block).size(); ++lane) {
        final_material[slot_of(block, lane)] =
            mark_game(games_of(block)[lane]->game, lane, marks.subspan(firsts[block] + block));
      }
    }
    for (std::size_t key = 0; key < placement_count; ++key) {
      for (std::size_t i = 0; i < found.size(); ++i)
        visits[key * blocks + first + i] = found[i][key / 64 + 1][key % 64];
    }
  });
  lay_out_visits(out, visits, games.size());
  lay_out_stays(out, games, visits);
}

}  // namespace dejaboard::engine
