#include "vision/board_finder.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include "base/parallel.hpp"
#include "vision/chequers.hpp"
#include "vision/filters.hpp"
#include "vision/lattice.hpp"
#include "vision/saddles.hpp"

namespace dejaboard::engine {
namespace {

/// Larger levels are not searched. A board that only they would show is a speck in the picture.
constexpr std::size_t most_pixels_searched = 4'500'000;

struct Candidate {
  Corners corners;
  /// Up to 2: how clear its 49 inner corners are, and the share of them that were found as saddles.
  double quality = 0;
};
constexpr double poorest_board = 0.9;
constexpr double clear_board = 1.5;

bool is_inner_corner(Point corner, int left, int top) {
  return corner.x > left && corner.x < left + 8 && corner.y > top && corner.y < top + 8;
}

/// A careless crop may take off part of the outer squares, but not half.
bool is_in_picture(const Homography& view, int left, int top, const GreyImage& image) {
  const std::array<Point, 4> middles{{{0.5, 0.5}, {7.5, 0.5}, {7.5, 7.5}, {0.5, 7.5}}};
  return std::all_of(middles.begin(), middles.end(), [&](Point middle) {
    return image.has(view({left + middle.x, top + middle.y}));
  });
}

/// Chooses the 8 by 8 squares of a lattice that are most like a board.
std::optional<Candidate> board_in(const Lattice& lattice, const GreyImage& smooth, double scale) {
  // This is more than two boards side by side have, so it is some other pattern.
  if (constexpr std::size_t most_corners = 130; lattice.corners.size() > most_corners) return std::nullopt;
  Chequers chequers(lattice, smooth);
  if (chequers.is_striped()) return std::nullopt;
  double best_quality = poorest_board;
  std::optional<std::pair<int, int>> best;
  std::vector<Correspondence> inner;
  const auto choose_inner = [&](int left, int top) {
    inner.clear();
    for (const auto& [place, in_picture] : lattice.corners) {
      if (is_inner_corner(place, left, top))
        inner.push_back({{place.x - left, place.y - top}, in_picture * scale});
    }
  };
  for (int top = -9; top <= 1; ++top) {
    for (int left = -9; left <= 1; ++left) {
      choose_inner(left, top);
      if (inner.size() < 12) continue;
      const double quality = chequers.clearness(left, top) + static_cast<double>(inner.size()) / 49;
      if (quality > best_quality) {
        best_quality = quality;
        best = {left, top};
      }
    }
  }
  if (!best) return std::nullopt;
  const auto [left, top] = *best;
  if (!is_in_picture(lattice.view, left, top, smooth) || !chequers.ends_at(left, top) ||
      !chequers.has_plain_squares(left, top))
    return std::nullopt;
  choose_inner(left, top);
  const std::optional<Homography> view = Homography::fit(inner, true);
  if (!view) return std::nullopt;
  const Corners corners{(*view)({0, 0}), (*view)({8, 0}), (*view)({8, 8}), (*view)({0, 8})};
  if (!Homography::of_board(corners)) return std::nullopt;
  return Candidate{corners, best_quality};
}

/// Adds the candidates of every level, and puts the best first.
void add_candidates(const Pyramid& picture, GreyImage (*prepare)(const GreyImage&),
                    std::vector<Candidate>& all, const Stop& stop) {
  std::vector<std::vector<Candidate>> by_level(picture.size());
  parallel_for(picture.size(), [&](std::size_t number) {
    const PyramidLevel& level = picture[number];
    if (level.image.pixels.size() > most_pixels_searched) return;
    const GreyImage smooth = prepare(level.image);
    for (const Lattice& lattice : find_lattices(find_saddles(smooth, stop), smooth, stop)) {
      if (const std::optional<Candidate> board = board_in(lattice, smooth, level.scale))
        by_level[number].push_back(*board);
    }
  });
  for (const std::vector<Candidate>& some : by_level) all.insert(all.end(), some.begin(), some.end());
  std::stable_sort(all.begin(), all.end(),
                   [](const Candidate& a, const Candidate& b) { return a.quality > b.quality; });
}

std::vector<Corners> in_order(std::vector<Corners> boards) {
  const auto sort_by = [](auto first, auto last, const auto& key) {
    std::stable_sort(first, last, [&](const Corners& a, const Corners& b) { return key(a) < key(b); });
  };
  sort_by(boards.begin(), boards.end(), [](const Corners& each) { return -size_of(each); });
  for (auto first = boards.begin(); first != boards.end();) {
    const double size = size_of(*first);
    const auto smaller =
        std::find_if(first, boards.end(), [&](const Corners& each) { return size_of(each) < 0.8 * size; });
    sort_by(first, smaller, [](const Corners& each) { return middle_of(each).y; });
    while (first != smaller) {
      const double level = middle_of(*first).y + size / 2;
      const auto lower =
          std::find_if(first, smaller, [&](const Corners& each) { return middle_of(each).y > level; });
      sort_by(first, lower, [](const Corners& each) { return middle_of(each).x; });
      first = lower;
    }
  }
  return boards;
}

}  // namespace

std::vector<Corners> find_boards(const Pyramid& picture, const Stop& stop) {
  std::vector<Candidate> all;
  add_candidates(picture, smoothed, all, stop);
  if (all.empty() || all.front().quality < clear_board)
    add_candidates(picture, with_faint_ink_darkened, all, stop);

  // Most boards show at several levels.
  std::vector<Corners> boards;
  for (const Candidate& each : all) {
    // Beside a clear board, a poor one is most likely part of a board that is covered.
    if (each.quality < 0.6 * all.front().quality) break;
    const auto overlaps = [&](const Corners& other) {
      return encloses(other, middle_of(each.corners)) || encloses(each.corners, middle_of(other));
    };
    if (std::none_of(boards.begin(), boards.end(), overlaps)) boards.push_back(each.corners);
  }
  return in_order(std::move(boards));
}

}  // namespace dejaboard::engine
