#include "mosaic/solving/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "dejaboard/error.hpp"
#include "mosaic/solving/bridges.hpp"
#include "mosaic/solving/islands.hpp"
#include "mosaic/solving/members.hpp"
#include "mosaic/solving/strays.hpp"

namespace dejaboard::engine {
namespace {

GridSize settle_size(const Island& largest, std::optional<GridSize> asked) {
  const GridSize size = asked.value_or(GridSize());
  if (largest.fits(size)) return size;
  const GridSize extent = largest.extent();
  const bool closed = largest.is_closed(Side::left) && largest.is_closed(Side::top);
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
  return row && column && island.fits(size) ? std::optional(Place{*row, *column}) : std::nullopt;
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

/// The expected size outranks a few joins, but not as many as it would cut in a grid of another size.
Islands join_candidates(const Candidates& candidates, const Seams& seams, GridSize expected) {
  constexpr std::size_t most_lost = 8;
  Islands free(candidates.all, seams, std::nullopt);
  join_islands(free, seams);
  const Island& largest = free.all()[free.by_size().front()];
  const bool is_fine = largest.fits(expected);
  const bool is_nearly_whole = 10 * largest.members.size() > 8 * largest.extent().places();
  if ((is_fine && !seams.has_phases()) || candidates.all.size() > 2 * expected.places()) return free;
  Islands fitted(candidates.all, seams, expected);
  join_islands(fitted, seams);
  const std::size_t lost = free.seam_count() - std::min(free.seam_count(), fitted.seam_count());
  // Among scattered tiles, phases also undo many joins that were wrong.
  const std::size_t allowed = seams.has_phases() && !is_nearly_whole
                                  ? free.seam_count() / 25
                                  : std::min(most_lost, free.seam_count() / 100);
  return is_fine || lost <= allowed ? std::move(fitted) : std::move(free);
}

}  // namespace

std::vector<Patch> lay_out(const Candidates& candidates, std::optional<GridSize> asked) {
  if (candidates.all.empty()) return {Patch(asked.value_or(GridSize()), true)};
  const Seams seams(candidates, asked.value_or(GridSize()).places());
  Islands islands = join_candidates(candidates, seams, asked.value_or(GridSize()));
  const GridSize size = settle_size(islands.all()[islands.by_size().front()], asked);
  const std::optional<std::size_t> anchored = anchor(islands, size);
  join_islands(islands, seams);

  Members grid;
  std::vector<Members> groups;
  for (const std::size_t number : islands.by_size()) {
    const Island& island = islands.all()[number];
    const bool is_grid = anchored && islands.island_of(*anchored) == number;
    const Place origin = is_grid ? grid_origin(island, size).value_or(Place()) : Place();
    Members& members = is_grid ? grid : groups.emplace_back();
    for (const std::size_t member : island.members)
      members.emplace_back(islands.place_of(member) - origin, &candidates.all[member]);
  }
  for (Members& group : take_unsure(grid, size, seams)) groups.push_back(std::move(group));
  std::stable_sort(groups.begin(), groups.end(),
                   [](const Members& a, const Members& b) { return a.size() > b.size(); });

  std::vector<Patch> patches{patch_of(std::move(grid), size, true)};
  std::vector<const Candidate*> strays;
  for (Members& group : groups) {
    if (group.size() == 1) {
      strays.push_back(group.front().second);
    } else {
      patches.push_back(island_of(std::move(group)));
    }
  }
  settle_strays(std::move(strays), seams, patches);
  for (Patch& patch : patches) {
    for (const auto& [first, second, side] : bridges_of(patch, seams))
      patch.lone_seams.insert(patch.lone_seams.end(), {{first, side}, {second, opposite(side)}});
  }
  return patches;
}

}  // namespace dejaboard::engine
