#include "vision/chequers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

namespace dejaboard::engine {

Chequers::Chequers(const Lattice& lattice, const GreyImage& smooth) : lattice_(lattice), smooth_(smooth) {
  std::vector<double> seen;
  seen.reserve(lattice.corners.size());
  for (const Correspondence& each : lattice.corners)
    seen.push_back(contrast_at(static_cast<int>(each.on_board.x), static_cast<int>(each.on_board.y)));
  std::sort(seen.begin(), seen.end());
  usual_contrast_ = std::max(seen[seen.size() / 2], 2.0);
}

/// How much lighter both light squares at a corner are than both dark ones. It is 0 or less on a board's
/// edge, where two of the four are the same margin.
double Chequers::contrast_at(int x, int y) const {
  const auto quarter = [&](double right, double down) {
    double sum = 0;
    for (const Point offset : {Point{0.13, 0.13}, {0.11, 0.24}, {0.24, 0.11}})
      sum += tone_at(x + offset.x * right, y + offset.y * down);
    return sum / 3;
  };
  std::pair light = std::minmax({quarter(-1, -1), quarter(1, 1)});
  std::pair dark = std::minmax({quarter(-1, 1), quarter(1, -1)});
  if (!is_light(x, y)) std::swap(light, dark);
  return light.first - dark.second;
}

double Chequers::score_at(int x, int y) {
  const auto [known, is_new] = scores_.try_emplace({x, y});
  // A piece that reaches into the corner must not count for much less than the margin does.
  if (is_new) known->second = std::clamp(1.5 * contrast_at(x, y) / usual_contrast_, -0.1, 1.0);
  return known->second;
}

bool Chequers::is_striped() const {
  std::array<double, 2> sums{};
  std::array<double, 2> counts{};
  for (const Correspondence& each : lattice_.corners) {
    const std::size_t parity = static_cast<int>(each.on_board.x + each.on_board.y) % 2 == 0 ? 0 : 1;
    sums[parity] += tone_at(each.on_board.x, each.on_board.y);
    ++counts[parity];
  }
  return counts[0] * counts[1] == 0 ||
         std::abs(sums[0] / counts[0] - sums[1] / counts[1]) > 0.6 * usual_contrast_;
}

double Chequers::clearness(int left, int top) {
  double sum = 0;
  for (int y = top + 1; y < top + 8; ++y) {
    for (int x = left + 1; x < left + 8; ++x) sum += score_at(x, y);
  }
  return sum / 49;
}

/// From -1 to 1: how well eight squares from that one, rightwards or downwards, are light and dark in turn.
/// It looks across the lines between them, at each of `places` along those lines.
double Chequers::alternation(int x, int y, bool is_across, std::initializer_list<double> places) const {
  const Point ahead = is_across ? Point{1, 0} : Point{0, 1};
  double sum = 0;
  for (int step = 1; step < 8; ++step) {
    for (const double place : places) {
      const Point line = Point{static_cast<double>(x), static_cast<double>(y)} + ahead * step +
                         Point{ahead.y, ahead.x} * place;
      if (!smooth_.has(lattice_.view(line))) continue;
      const double rise =
          smooth_.at(lattice_.view(line + ahead * 0.1)) - smooth_.at(lattice_.view(line - ahead * 0.1));
      sum += std::clamp((is_light(x + step, y) ? rise : -rise) / usual_contrast_, -1.0, 1.0);
    }
  }
  return sum / static_cast<double>(7 * places.size());
}

bool Chequers::ends_at(int left, int top) {
  for (const bool is_across : {true, false}) {
    const auto line = [&](int number) {
      // The pieces leave the ends of the lines between squares free.
      return alternation(is_across ? left : left + number, is_across ? top + number : top, is_across,
                         {0.12, 0.22, 0.78, 0.88});
    };
    if (std::min(line(0), line(7)) < 0.3) return false;
    for (const int edge : {0, 8}) {
      double sum = 0;
      for (int step = 1; step < 8; ++step)
        sum += is_across ? score_at(left + step, top + edge) : score_at(left + edge, top + step);
      if (sum / 7 > 0.25) return false;
    }
  }
  return true;
}

bool Chequers::has_plain_squares(int left, int top) const {
  double sum = 0;
  for (int y = top; y < top + 8; ++y) sum += alternation(left, y, true, {0.3, 0.5});
  return sum / 8 > 0.3;
}

}  // namespace dejaboard::engine
