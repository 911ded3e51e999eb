#include "mosaic/solving/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "dejaboard/error.hpp"
#include "mosaic/solving/bridges.hpp"
#include "mosaic/solving/islands.hpp"
#include "mosaic/solving/members.hpp"
#include "mosaic/solving/unlinked.hpp"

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

/// The grid's top left place in the island's coordinates. Returns nothing unless the island touches both a
/// horizontal and a vertical border.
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

/// Whether placing the island there would put tiles on the grid's border whose edges look nothing like a
/// border. That happens when the input is only a crop of the puzzle.
bool is_cropped(const Islands& islands, const Island& island, Place origin, GridSize size) {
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

/// Joins the islands whose place in the grid is known from its borders, and returns one of their candidates.
std::optional<std::size_t> anchor(Islands& islands, GridSize size) {
  std::optional<std::size_t> grid;
  for (const std::size_t number : islands.by_size()) {
    const std::optional<Place> origin = grid_origin(islands.all()[number], size);
    if (!origin || is_cropped(islands, islands.all()[number], *origin, size)) continue;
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

/// Joins the candidates freely, and again within the expected size. The second result is used unless it loses
/// more than a few seams, which suggests that the grid has another size.
Islands join_candidates(const Candidates& candidates, const Seams& seams, GridSize expected,
                        StopMeter& meter) {
  constexpr std::size_t most_lost = 8;
  Islands free(candidates.all, seams, std::nullopt, meter);
  join_islands(free, seams, meter);
  const Island& largest = free.all()[free.by_size().front()];
  const bool is_fine = largest.fits(expected);
  const bool is_nearly_whole = 10 * largest.members.size() > 8 * largest.extent().places();
  if ((is_fine && !seams.has_phases()) || candidates.all.size() > 2 * expected.places()) return free;
  Islands fitted(candidates.all, seams, expected, meter);
  join_islands(fitted, seams, meter);
  const std::size_t lost = free.seam_count() - std::min(free.seam_count(), fitted.seam_count());
  // Among scattered tiles, phases also undo many joins that were wrong.
  const std::size_t allowed = seams.has_phases() && !is_nearly_whole
                                  ? free.seam_count() / 25
                                  : std::min(most_lost, free.seam_count() / 100);
  return is_fine || lost <= allowed ? std::move(fitted) : std::move(free);
}

}  // namespace

std::vector<Patch> lay_out(const Candidates& candidates, std::optional<GridSize> asked, StopMeter& meter) {
  if (candidates.all.empty()) return {Patch(asked.value_or(GridSize()), true)};
  const Seams seams(candidates, asked.value_or(GridSize()).places(), meter);
  Islands islands = join_candidates(candidates, seams, asked.value_or(GridSize()), meter);
  const GridSize size = settle_size(islands.all()[islands.by_size().front()], asked);
  const std::optional<std::size_t> anchored = anchor(islands, size);
  join_islands(islands, seams, meter);

  Members grid;
  std::vector<Members> groups;
  for (const std::size_t number : islands.by_size()) {
    meter.add();
    const Island& island = islands.all()[number];
    const bool is_grid = anchored && islands.island_of(*anchored) == number;
    const Place origin = is_grid ? grid_origin(island, size).value_or(Place()) : Place();
    Members& members = is_grid ? grid : groups.emplace_back();
    for (const std::size_t member : island.members)
      members.emplace_back(islands.place_of(member) - origin, &candidates.all[member]);
  }
  for (Members& group : take_unsure(grid, size, seams, meter)) groups.push_back(std::move(group));
  std::stable_sort(groups.begin(), groups.end(),
                   meter.counting([](const Members& a, const Members& b) { return a.size() > b.size(); }));

  std::vector<Patch> patches{patch_of(std::move(grid), size, true, meter)};
  std::vector<const Candidate*> unlinked;
  for (Members& group : groups) {
    if (group.size() == 1) {
      unlinked.push_back(group.front().second);
    } else {
      patches.push_back(island_of(std::move(group), meter));
    }
  }
  place_unlinked(std::move(unlinked), seams, patches, meter);
  for (Patch& patch : patches) {
    for (const auto& [first, second, side] : bridges_of(patch, seams, meter))
      patch.lone_seams.insert(patch.lone_seams.end(), {{first, side}, {second, opposite(side)}});
  }
  return patches;
}

}  // namespace dejaboard::engine
