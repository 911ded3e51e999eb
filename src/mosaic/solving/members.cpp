#include "mosaic/solving/members.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "mosaic/solving/bridges.hpp"

namespace dejaboard::engine {
namespace {

/// A tile keeps its place only if the chance that the place is wrong is at most this.
constexpr double most_risk = 0.002;

/// Whether the tile's neighbours disagree with it. A board that was typed half from one tile and half from
/// another links the neighbours of both, and then fits only some of them.
bool is_contradicted(const Candidate& candidate, Place place, const Patch& grid) {
  constexpr int most_slips = 3;
  int balance = 0;
  for (const Side side : all_sides) {
    if (const std::optional<std::size_t> other = grid.at(place.beside(side)))
      balance += edge_distance(edge_of(candidate.ring, side),
                               edge_of(grid.tiles()[*other].candidate.ring, opposite(side))) > most_slips
                     ? 3
                     : -1;
  }
  return balance > 0;
}

}  // namespace

Patch patch_of(Members members, GridSize size, bool has_border, StopMeter& meter) {
  // Row by row, so that the passes that follow find neighbours close in memory.
  std::sort(members.begin(), members.end(), meter.counting());
  Patch patch(size, has_border);
  for (const auto& [place, candidate] : members) {
    meter.add(candidate->witnesses.size());
    patch.add(place, *candidate);
  }
  return patch;
}

Patch island_of(Members members, StopMeter& meter) {
  Place first = members.front().first;
  Place last = first;
  for (const auto& [place, candidate] : members) {
    first = {std::min(first.row, place.row), std::min(first.column, place.column)};
    last = {std::max(last.row, place.row), std::max(last.column, place.column)};
  }
  for (auto& member : members) member.first = member.first - first;
  return patch_of(std::move(members), {last.column - first.column + 1, last.row - first.row + 1}, false,
                  meter);
}

std::vector<Members> take_unsure(Members& grid, GridSize size, const Seams& seams, StopMeter& meter) {
  std::sort(grid.begin(), grid.end(), meter.counting());
  std::map<Place, const Candidate*> unsure;
  const auto is_unsure = [&](const auto& member) {
    meter.add();
    return unsure.contains(member.first);
  };
  if (seams.has_phases()) {
    const Patch whole = patch_of(grid, size, true, meter);
    std::copy_if(grid.begin(), grid.end(), std::inserter(unsure, unsure.end()),
                 [&](const auto& member) { return is_contradicted(*member.second, member.first, whole); });
    std::erase_if(grid, is_unsure);
  }
  const std::vector<double> risks = risks_of(patch_of(grid, size, true, meter), seams, meter);
  for (std::size_t number = 0; number < risks.size(); ++number) {
    meter.add();
    if (risks[number] > most_risk) unsure.insert(grid[number]);
  }
  std::erase_if(grid, is_unsure);
  std::vector<Members> groups;
  while (!unsure.empty()) {
    Members& group = groups.emplace_back(1, *unsure.begin());
    unsure.erase(unsure.begin());
    for (std::size_t next = 0; next < group.size(); ++next) {
      meter.add();
      for (const Side side : all_sides) {
        if (const auto taken = unsure.extract(group[next].first.beside(side)))
          group.emplace_back(taken.key(), taken.mapped());
      }
    }
  }
  return groups;
}

}  // namespace dejaboard::engine
