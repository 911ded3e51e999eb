#include "mosaic/solving/bridges.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <queue>
#include <utility>

#include "mosaic/solving/phases.hpp"

namespace dejaboard::engine {
namespace {

/// A depth-first search over the seams of a patch, which finds the bridges by Tarjan's method.
class Walk {
 public:
  struct Node {
    /// By side, the neighbours whose edges agree.
    std::array<std::optional<std::size_t>, 4> joined{};
    std::optional<std::size_t> parent{};
    /// The side of its parent on which it lies.
    Side side = Side::top;
    std::size_t depth = 0;
    /// The least depth that one seam leads to from this tile or its descendants, not counting the seam to its
    /// parent.
    std::size_t highest = 0;
    std::size_t root = 0;

    bool hangs_on_a_bridge() const { return parent && highest == depth; }
  };

  Walk(const Patch& patch, const Seams& seams, StopMeter& meter) : nodes(patch.tiles().size()) {
    for (std::size_t number = 0; number < nodes.size(); ++number) {
      const auto& [place, candidate] = patch.tiles()[number];
      for (const Side side : {Side::right, Side::bottom}) {
        const std::optional<std::size_t> other = patch.at(place.beside(side));
        if (!other || seams.evidence(candidate, side, patch.tiles()[*other].candidate) <= 0) continue;
        nodes[number].joined[index(side)] = other;
        nodes[*other].joined[index(opposite(side))] = number;
      }
    }
    for (std::size_t number = 0; number < nodes.size(); ++number) {
      if (nodes[number].depth == 0) walk_from(number, meter);
    }
  }

  std::vector<Node> nodes;
  /// Each tile before its parent.
  std::vector<std::size_t> children_first;

 private:
  void walk_from(std::size_t root, StopMeter& meter) {
    nodes[root].depth = nodes[root].highest = 1;
    nodes[root].root = root;
    // A tile, and how many of its sides have been tried.
    for (std::vector<std::pair<std::size_t, std::size_t>> path{{root, 0}}; !path.empty();) {
      meter.add();
      const auto [number, tried] = path.back();
      Node& node = nodes[number];
      if (++path.back().second > all_sides.size()) {
        if (node.parent) nodes[*node.parent].highest = std::min(nodes[*node.parent].highest, node.highest);
        children_first.push_back(number);
        path.pop_back();
      } else if (const std::optional<std::size_t> next = node.joined[tried];
                 next && nodes[*next].depth == 0) {
        nodes[*next] = {nodes[*next].joined, number, all_sides[tried], node.depth + 1, node.depth + 1, root};
        path.emplace_back(*next, 0);
      } else if (next && next != node.parent) {
        node.highest = std::min(node.highest, nodes[*next].depth);
      }
    }
  }
};

/// Adds to each tile's evidence that of the corners at which it or its descendants touch the other tiles.
void add_corner_evidence(const Patch& grid, const Seams& seams, const Walk& walk,
                         std::vector<double>& evidence, StopMeter& meter) {
  for (std::size_t number = 0; number < walk.nodes.size(); ++number) {
    meter.add();
    const auto& [place, candidate] = grid.tiles()[number];
    for (const Side side : {Side::right, Side::bottom}) {
      const std::optional<std::size_t> other = grid.at(place.beyond_corner(side));
      if (!other || grid.at(place.beside(side)) || grid.at(place.beside(clockwise(side))) ||
          walk.nodes[*other].root != walk.nodes[number].root)
        continue;
      const double more = seams.corner_evidence(candidate, side, grid.tiles()[*other].candidate);
      for (std::size_t a = number, b = *other; a != b; a = walk.nodes[a].parent.value_or(b)) {
        if (walk.nodes[a].depth < walk.nodes[b].depth) std::swap(a, b);
        evidence[a] += more;
        meter.add();
      }
    }
  }
}

/// Adds how well the fills of a tile and its descendants go with those of the other tiles.
void add_phase_evidence(const Patch& grid, const Walk& walk, std::vector<double>& evidence,
                        StopMeter& meter) {
  std::vector<Phases> below(walk.nodes.size());
  std::vector<Phases> own(walk.nodes.size());
  for (const std::size_t number : walk.children_first) {
    meter.add();
    own[number].add(Phases(grid.tiles()[number].candidate, grid.size()), grid.tiles()[number].place);
    below[number].add(own[number], {});
    if (const std::optional<std::size_t> parent = walk.nodes[number].parent)
      below[*parent].add(below[number], {});
  }
  // From here on, `own` also has all the tiles that are not a tile's descendants.
  for (auto number = walk.children_first.rbegin(); number != walk.children_first.rend(); ++number) {
    const std::optional<std::size_t> parent = walk.nodes[*number].parent;
    if (!parent) continue;
    meter.add();
    Phases rest = own[*parent];
    for (const std::optional<std::size_t> sibling : walk.nodes[*parent].joined) {
      if (sibling && sibling != *number && walk.nodes[*sibling].parent == parent)
        rest.add(below[*sibling], {});
    }
    evidence[*number] += rest.evidence(below[*number], {});
    own[*number].add(rest, {});
  }
}

/// By tile, the chance that its join to its parent is wrong.
std::vector<double> risks_of_joins(const Patch& grid, const Seams& seams, const Walk& walk,
                                   StopMeter& meter) {
  std::vector<double> evidence(walk.nodes.size(), -seams.doubt_among(grid.size().places()));
  add_corner_evidence(grid, seams, walk, evidence, meter);
  if (seams.has_phases()) add_phase_evidence(grid, walk, evidence, meter);
  std::vector<double> risks(walk.nodes.size());
  for (std::size_t number = 0; number < risks.size(); ++number) {
    const Walk::Node& node = walk.nodes[number];
    if (!node.parent || !node.hangs_on_a_bridge()) continue;
    const double seam = seams.evidence_beside_phases(grid.tiles()[*node.parent].candidate, node.side,
                                                     grid.tiles()[number].candidate);
    risks[number] = 1 / (1 + std::exp(seam + evidence[number]));
  }
  return risks;
}

/// For each tile, the total risk of the joins on its safest path to a tile that shows the border on that side
/// or the opposite one.
std::vector<double> risks_towards(Side side, const Patch& grid, const Seams& seams, const Walk& walk,
                                  const std::vector<double>& of_joins, StopMeter& meter) {
  std::vector<double> risks(walk.nodes.size(), 1);
  std::priority_queue<std::pair<double, std::size_t>, std::vector<std::pair<double, std::size_t>>,
                      std::greater<>>
      open;
  for (std::size_t number = 0; number < risks.size(); ++number) {
    const Patch::Entry& tile = grid.tiles()[number];
    for (const Side outward : {side, opposite(side)}) {
      if (grid.is_border(tile.place, outward) && seams.border_evidence(tile.candidate, outward) > 0)
        open.emplace(0, number);
    }
  }
  while (!open.empty()) {
    const auto [risk, number] = open.top();
    open.pop();
    meter.add();
    if (risk >= risks[number]) continue;
    risks[number] = risk;
    const Walk::Node& node = walk.nodes[number];
    if (node.parent) open.emplace(risk + of_joins[number], *node.parent);
    for (const std::optional<std::size_t> next : node.joined) {
      if (next && walk.nodes[*next].parent == number) open.emplace(risk + of_joins[*next], *next);
    }
  }
  return risks;
}

}  // namespace

std::vector<Bridge> bridges_of(const Patch& patch, const Seams& seams, StopMeter& meter) {
  const Walk walk(patch, seams, meter);
  std::vector<Bridge> bridges;
  for (std::size_t number = 0; number < walk.nodes.size(); ++number) {
    if (const Walk::Node& node = walk.nodes[number]; node.parent && node.hangs_on_a_bridge())
      bridges.push_back({*node.parent, number, node.side});
  }
  return bridges;
}

std::vector<double> risks_of(const Patch& grid, const Seams& seams, StopMeter& meter) {
  const Walk walk(grid, seams, meter);
  const std::vector<double> of_joins = risks_of_joins(grid, seams, walk, meter);
  std::vector<double> risks = risks_towards(Side::top, grid, seams, walk, of_joins, meter);
  const std::vector<double> of_columns = risks_towards(Side::left, grid, seams, walk, of_joins, meter);
  std::transform(risks.begin(), risks.end(), of_columns.begin(), risks.begin(),
                 [](double a, double b) { return std::max(a, b); });
  return risks;
}

}  // namespace dejaboard::engine
