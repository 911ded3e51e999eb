#include "vision/homography.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace dejaboard::engine {
namespace {

/// The factors of the eight terms, and then the value that they should add up to.
using Equation = std::array<double, 9>;

/// Gauss-Jordan elimination over the first `unknowns` terms. Returns false if there is no single solution.
bool solve(std::array<Equation, 8>& system, std::size_t unknowns) {
  for (std::size_t pivot = 0; pivot < unknowns; ++pivot) {
    std::size_t best = pivot;
    for (std::size_t row = pivot + 1; row < unknowns; ++row) {
      if (std::abs(system[row][pivot]) > std::abs(system[best][pivot])) best = row;
    }
    std::swap(system[pivot], system[best]);
    const double lead = system[pivot][pivot];
    if (!(std::abs(lead) > 1e-7)) return false;
    for (double& factor : system[pivot]) factor /= lead;
    for (std::size_t row = 0; row < unknowns; ++row) {
      const double share = row == pivot ? 0 : system[row][pivot];
      for (std::size_t column = 0; column < system[row].size(); ++column)
        system[row][column] -= share * system[pivot][column];
    }
  }
  return true;
}

}  // namespace

std::optional<Homography> Homography::fit(std::span<const Correspondence> points, bool has_perspective) {
  const std::size_t unknowns = has_perspective ? 8 : 6;
  std::array<Equation, 8> normal{};
  for (const auto& [from, to] : points) {
    for (const Equation& each :
         {Equation{from.x, from.y, 1, 0, 0, 0, -from.x * to.x, -from.y * to.x, to.x},
          Equation{0, 0, 0, from.x, from.y, 1, -from.x * to.y, -from.y * to.y, to.y}}) {
      for (std::size_t row = 0; row < unknowns; ++row) {
        for (std::size_t column = 0; column < each.size(); ++column)
          normal[row][column] += each[row] * each[column];
      }
    }
  }
  if (!solve(normal, unknowns)) return std::nullopt;
  Homography fitted;
  for (std::size_t term = 0; term < unknowns; ++term) fitted.terms_[term] = normal[term].back();
  return fitted;
}

std::optional<Homography> Homography::of_board(const Corners& corners) {
  for (std::size_t each = 0; each < 4; ++each) {
    const Point next = corners[(each + 1) % 4];
    if (!((next - corners[each]).cross(corners[(each + 2) % 4] - next) > 0)) return std::nullopt;
  }
  const std::array<Correspondence, 4> points{
      {{{0, 0}, corners[0]}, {{8, 0}, corners[1]}, {{8, 8}, corners[2]}, {{0, 8}, corners[3]}}};
  return fit(points, true);
}

double Homography::square_size(Point on_board) const {
  const Point here = (*this)(on_board);
  return std::min(((*this)(on_board + Point{1, 0}) - here).length(),
                  ((*this)(on_board + Point{0, 1}) - here).length());
}

bool encloses(const Corners& corners, Point point) {
  for (std::size_t each = 0; each < 4; ++each) {
    if ((corners[(each + 1) % 4] - corners[each]).cross(point - corners[each]) < 0) return false;
  }
  return true;
}

Point middle_of(const Corners& corners) { return (corners[0] + corners[1] + corners[2] + corners[3]) * 0.25; }

double size_of(const Corners& corners) {
  return std::sqrt(std::abs((corners[2] - corners[0]).cross(corners[3] - corners[1])) / 2);
}

}  // namespace dejaboard::engine
