#include "mosaic/solving/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "dejaboard/error.hpp"
#include "mosaic/solving/islands.hpp"
#include "mosaic/solving/strays.hpp"

namespace dejaboard::engine {
namespace {

bool is_closed(const Island& island, Side side) {
  return island.border[index(side)] && island.border[index(opposite(side))];
}

bool fits(const Island& island, GridSize size) {
  const auto fits_along = [&](Side side, int extent, int length) {
    return is_closed(island, side)
               ? *island.border[index(side)] + *island.border[index(opposite(side))] + 1 == length
               : extent <= length;
  };
  return fits_along(Side::left, island.extent().columns, size.columns) &&
         fits_along(Side::top, island.extent().rows, size.rows);
}

GridSize settle_size(const Island& largest, std::optional<GridSize> asked) {
  const GridSize size = asked.value_or(GridSize());
  if (fits(largest, size)) return size;
  const GridSize extent = largest.extent();
  const bool closed = is_closed(largest, Side::left) && is_closed(largest, Side::top);
  if (closed && !asked) return extent;
  throw InputError(
      fmt::format(
          "the tiles join up into {}{} columns and {} rows, which is no grid of {}x{}; give the true size",
          closed ? "" : "at least ", extent.columns, extent.rows, size.columns, size.rows))
      .in("size");
}

/// Where the grid's first place is in the island's coordinates, if it touches borders that tell.
std::optional<Place> grid_origin(const Island& island, GridSize size) {
  const auto start = [&](Side low, int length) -> std::optional<int> {
    if (const std::optional<int> border = island.border[index(low)]) return -*border;
    if (const std::optional<int> border = island.border[index(opposite(low))]) return *border - (length - 1);
    return std::nullopt;
  };
  const std::optional<int> row = start(Side::top, size.rows);
  const std::optional<int> column = start(Side::left, size.columns);
  return row && column && fits(island, size) ? std::optional(Place{*row, *column}) : std::nullopt;
}

/// Whether the island would have tiles on the grid's border that look nothing like it, as a crop has.
bool is_cut_out(const Islands& islands, const Island& island, Place origin, GridSize size) {
  constexpr int most_border_typos = 3;
  return std::any_of(all_sides.begin(), all_sides.end(), [&](Side side) {
    bool touches = false;
    for (const std::size_t member : island.members) {
      if (size.contains((islands.place_of(member) - origin).beside(side))) continue;
      if (edge_distance(edge_of(islands.candidate(member).ring, side), border_edge) <= most_border_typos)
        return false;
      touches = true;
    }
    return touches;
  });
}

/// Unites the islands that know their place, and gives one of their candidates.
std::optional<std::size_t> anchor(Islands& islands, GridSize size) {
  std::optional<std::size_t> grid;
  for (const std::size_t number : islands.by_size()) {
    const std::optional<Place> origin = grid_origin(islands.all()[number], size);
    if (!origin || is_cut_out(islands, islands.all()[number], *origin, size)) continue;
    if (!grid) {
      grid = number;
      islands.frame(number, *origin, size);
      continue;
    }
    const Join join{*grid, number, *grid_origin(islands.all()[*grid], size) - *origin};
    if (islands.weigh(join).value_or(0) > 0) islands.apply(join);
  }
  return grid;
}

}  // namespace

std::vector<Patch> lay_out(const Candidates& candidates, std::optional<GridSize> asked) {
  if (candidates.all.empty()) return {Patch(asked.value_or(GridSize()), true)};
  const Seams seams(candidates, asked.value_or(GridSize()).places());
  Islands islands(candidates.all, seams);
  join_islands(islands, seams);
  const GridSize size = settle_size(islands.all()[islands.by_size().front()], asked);
  const std::optional<std::size_t> anchored = anchor(islands, size);
  join_islands(islands, seams);

  std::vector<Patch> patches{Patch(size, true)};
  std::vector<const Candidate*> strays;
  for (const std::size_t number : islands.by_size()) {
    const Island& island = islands.all()[number];
    const bool is_grid = anchored && islands.island_of(*anchored) == number;
    if (!is_grid && island.members.size() == 1) {
      strays.push_back(&candidates.all[island.members.front()]);
      continue;
    }
    Patch& patch = is_grid ? patches.front() : patches.emplace_back(island.extent(), false);
    const Place origin = is_grid ? *grid_origin(island, size) : island.top_left();
    // Row by row, so that the passes that follow find neighbours close in memory.
    std::vector<std::pair<Place, std::size_t>> members;
    for (const std::size_t member : island.members)
      members.emplace_back(islands.place_of(member) - origin, member);
    std::sort(members.begin(), members.end());
    for (const auto& [place, member] : members) patch.add(place, candidates.all[member]);
  }
  settle_strays(std::move(strays), seams, patches);
  return patches;
}

}  // namespace dejaboard::engine
