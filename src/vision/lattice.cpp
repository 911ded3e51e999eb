#include "vision/lattice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>
#include <utility>

#include "base/stop_meter.hpp"

namespace dejaboard::engine {
namespace {

constexpr double shortest_step = 6.5;
constexpr double longest_step = 36;
constexpr std::size_t fewest_corners = 14;
/// How many squares a lattice may reach from its seed. More than a board has, so that a larger pattern shows.
constexpr int farthest = 9;

/// Finds the saddles near a place.
class SaddleMap {
 public:
  SaddleMap(const std::vector<Saddle>& saddles, const GreyImage& image)
      : columns_(image.width / cell + 1),
        rows_(image.height / cell + 1),
        cells_(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_)) {
    for (const Saddle& each : saddles)
      cells_[number_of(cell_of(each.place.x, columns_), cell_of(each.place.y, rows_))].push_back(&each);
  }

  template <typename Visit>
  void around(Point place, double radius, const Visit& visit) const {
    for (int row = cell_of(place.y - radius, rows_); row <= cell_of(place.y + radius, rows_); ++row) {
      for (int column = cell_of(place.x - radius, columns_); column <= cell_of(place.x + radius, columns_);
           ++column) {
        for (const Saddle* each : cells_[number_of(column, row)]) {
          if (const Point apart = each->place - place; apart.dot(apart) <= radius * radius) visit(*each);
        }
      }
    }
  }

 private:
  static constexpr int cell = 16;
  static int cell_of(double at, int count) {
    return static_cast<int>(std::min(std::max(0.0, at / cell), count - 1.0));
  }
  std::size_t number_of(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) +
           static_cast<std::size_t>(column);
  }

  int columns_;
  int rows_;
  std::vector<std::vector<const Saddle*>> cells_;
};

/// Whether two saddles could be corners of one board, an odd or an even number of steps apart.
bool are_alike(const Saddle& one, const Saddle& other, bool is_odd) {
  constexpr float most_uneven = 5;
  return one.phase.dot(other.phase) * (is_odd ? -1 : 1) > 0.7 &&
         one.strength < most_uneven * other.strength && other.strength < most_uneven * one.strength;
}

/// Grows a lattice outwards from one saddle.
class LatticeGrower {
 public:
  LatticeGrower(const SaddleMap& map, const Saddle& seed) : map_(map), seed_(seed) {}

  std::optional<Lattice> grow() {
    if (!start()) return std::nullopt;
    // Pieces may hide a whole row of corners, so a lattice that has proved itself may jump over one.
    while (extend(1) || (lattice_.corners.size() >= 9 && extend(2))) {
      if (!refit()) return std::nullopt;
    }
    std::erase_if(lattice_.corners, [&](const Correspondence& each) {
      return (lattice_.view(each.on_board) - each.in_picture).length() >
             0.13 * lattice_.view.square_size(each.on_board);
    });
    if (lattice_.corners.size() < fewest_corners || !refit()) return std::nullopt;
    return lattice_;
  }

  const std::vector<const Saddle*>& members() const { return members_; }

 private:
  /// Takes the nearest neighbour along each of the seed's two edges, and wants the fourth corner as well.
  bool start() {
    // The edges lie at 45° to the light diagonal. `across` is the one that is nearer to level.
    const double diagonal = std::atan2(seed_.phase.y, seed_.phase.x) / 2;
    lattice_.starts_light = diagonal > 0;
    const double level = diagonal + (lattice_.starts_light ? -1 : 1) * std::numbers::pi / 4;
    const Point across{std::cos(level), std::sin(level)};
    const std::array<Point, 2> edges{across, {-across.y, across.x}};
    std::array<const Saddle*, 2> nearest{};
    std::array<double, 2> steps{longest_step, longest_step};
    map_.around(seed_.place, longest_step, [&](const Saddle& other) {
      if (!are_alike(seed_, other, true)) return;
      const Point step = other.place - seed_.place;
      for (std::size_t edge = 0; edge < 2; ++edge) {
        const double along = std::abs(step.dot(edges[edge]));
        if (along < shortest_step || along >= steps[edge] || std::abs(step.cross(edges[edge])) > 0.35 * along)
          continue;
        steps[edge] = along;
        nearest[edge] = &other;
      }
    });
    if (nearest[0] == nullptr || nearest[1] == nullptr || steps[0] > 1.7 * steps[1] ||
        steps[1] > 1.7 * steps[0])
      return false;
    const int x = (nearest[0]->place - seed_.place).dot(edges[0]) > 0 ? 1 : -1;
    const int y = (nearest[1]->place - seed_.place).dot(edges[1]) > 0 ? 1 : -1;
    const Saddle* fourth =
        match(nearest[0]->place + nearest[1]->place - seed_.place, std::min(steps[0], steps[1]), false);
    if (fourth == nullptr) return false;
    add(0, 0, seed_);
    add(x, 0, *nearest[0]);
    add(0, y, *nearest[1]);
    add(x, y, *fourth);
    return refit();
  }

  const Saddle* match(Point expected, double step, bool is_odd) const {
    if (!(step >= shortest_step / 2 && step <= longest_step * 2)) return nullptr;
    const Saddle* best = nullptr;
    map_.around(expected, 0.19 * step, [&](const Saddle& each) {
      if (are_alike(seed_, each, is_odd) &&
          (best == nullptr || (each.place - expected).length() < (best->place - expected).length()))
        best = &each;
    });
    return best;
  }

  /// Looks for the corners within `reach` squares of those that are known. Returns whether it found any.
  bool extend(int reach) {
    const std::size_t known = lattice_.corners.size();
    Nodes tried = taken_;
    for (std::size_t each = 0; each < known; ++each) {
      const auto from_x = static_cast<int>(lattice_.corners[each].on_board.x);
      const auto from_y = static_cast<int>(lattice_.corners[each].on_board.y);
      for (int y = std::max(from_y - reach, -farthest); y <= std::min(from_y + reach, farthest); ++y) {
        for (int x = std::max(from_x - reach, -farthest); x <= std::min(from_x + reach, farthest); ++x) {
          if (std::exchange(node(tried, x, y), true)) continue;
          const Point place{static_cast<double>(x), static_cast<double>(y)};
          if (const Saddle* found =
                  match(lattice_.view(place), lattice_.view.square_size(place), (x + y) % 2 != 0))
            add(x, y, *found);
        }
      }
    }
    return lattice_.corners.size() > known;
  }

  void add(int x, int y, const Saddle& saddle) {
    node(taken_, x, y) = true;
    lattice_.corners.push_back({{static_cast<double>(x), static_cast<double>(y)}, saddle.place});
    members_.push_back(&saddle);
  }

  bool refit() {
    const std::optional<Homography> view = Homography::fit(lattice_.corners, lattice_.corners.size() >= 12);
    if (view) lattice_.view = *view;
    return view.has_value();
  }

  using Nodes = std::array<std::array<bool, 2 * farthest + 1>, 2 * farthest + 1>;
  static bool& node(Nodes& nodes, int x, int y) {
    const int row = y + farthest;
    const int column = x + farthest;
    return nodes[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
  }

  const SaddleMap& map_;
  const Saddle& seed_;
  Lattice lattice_;
  Nodes taken_{};
  std::vector<const Saddle*> members_;
};

}  // namespace

std::vector<Lattice> find_lattices(const std::vector<Saddle>& saddles, const GreyImage& smooth,
                                   const Stop& stop) {
  const SaddleMap map(saddles, smooth);
  std::vector<Lattice> lattices;
  // A saddle that is already in a few lattices would only seed them again.
  constexpr int most_lattices = 2;
  std::vector<int> uses(saddles.size());
  const auto uses_of = [&](const Saddle& each) -> int& {
    return uses[static_cast<std::size_t>(&each - saddles.data())];
  };
  StopMeter meter(stop, 256);
  for (const Saddle& seed : saddles) {
    meter.add();
    if (uses_of(seed) >= most_lattices) continue;
    LatticeGrower grower(map, seed);
    if (std::optional<Lattice> lattice = grower.grow()) {
      for (const Saddle* member : grower.members()) ++uses_of(*member);
      lattices.push_back(std::move(*lattice));
    }
  }
  return lattices;
}

}  // namespace dejaboard::engine
