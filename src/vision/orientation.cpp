#include "vision/orientation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "base/parallel.hpp"
#include "vision/network.hpp"
#include "vision/tiles.hpp"

namespace dejaboard::engine {
namespace {

/// A row or a column of eight places where labels may be.
struct LabelStrip {
  bool has_digits;
  /// The top left corner of the first place, and the side of each, in squares.
  Point corner;
  double side;
};

constexpr std::array<LabelStrip, 11> label_strips{{
    {true, {0, 0}, 0.4},
    {true, {7.6, 0}, 0.4},
    {true, {-0.7, 0.15}, 0.7},
    {true, {-0.95, 0.15}, 0.7},
    {true, {8, 0.15}, 0.7},
    {false, {0, 7.6}, 0.4},
    {false, {0.6, 7.6}, 0.4},
    {false, {0.3, 7.6}, 0.4},
    {false, {0.15, 8}, 0.7},
    {false, {0.15, 8.25}, 0.7},
    {false, {0.15, -0.7}, 0.7},
}};

double odds_by_strip(const Pyramid& picture, const Homography& view, const LabelStrip& strip) {
  // No one label can settle it, and a few that fit are only chance.
  constexpr double misread = 0.02;
  constexpr int fewest_labels = 3;
  double odds = 0;
  std::array<int, 2> fitting{};
  for (std::size_t place = 0; place < 8; ++place) {
    const Point step = strip.has_digits ? Point{0, 1} : Point{1, 0};
    std::vector<float> labels = coordinates_network().run(
        tile_at(picture, view, strip.corner + step * static_cast<double>(place), strip.side));
    to_log_probabilities(labels);
    const double for_white = std::exp(labels[strip.has_digits ? 8 - place : 9 + place]);
    const double for_black = std::exp(labels[strip.has_digits ? 1 + place : 16 - place]);
    odds += std::log((for_white + misread) / (for_black + misread));
    fitting[0] += for_white > 0.5 ? 1 : 0;
    fitting[1] += for_black > 0.5 ? 1 : 0;
  }
  return fitting[odds > 0 ? 0 : 1] >= fewest_labels ? odds : 0;
}

/// The odds that a piece gives by standing on its side's first to fourth rank, in a middlegame and in an
/// endgame. On the other four ranks they are as strong the other way.
struct RankOdds {
  std::array<double, 4> middlegame;
  std::array<double, 4> endgame;
};
constexpr RankOdds pawn_odds{{0, 2.6, 1.7, 0.6}, {0, 1.4, 1.0, 0.35}};
constexpr RankOdds king_odds{{4.0, 3.0, 1.5, 0.4}, {0.7, 0.9, 0.6, 0.2}};
constexpr RankOdds other_odds{{1.5, 0.6, 0.7, 0.15}, {0.1, -0.1, 0, 0}};

/// Pawns on one file have seldom passed each other.
double odds_by_facing_pawns(const Board& seen) {
  double odds = 0;
  for (int file = 0; file < 8; ++file) {
    Piece lower = Piece::none;
    for (int rank = 0; rank < 8; ++rank) {
      const Piece piece = seen[Square(file, rank)];
      if (piece == Piece::none || role_of(piece) != Role::pawn) continue;
      if (lower != Piece::none && lower != piece) odds += color_of(lower) == Color::white ? 1.5 : -1.5;
      lower = piece;
    }
  }
  return odds;
}

}  // namespace

double odds_by_coordinates(const Pyramid& picture, const Homography& view) {
  std::array<double, label_strips.size()> odds{};
  parallel_for(odds.size(),
               [&](std::size_t each) { odds[each] = odds_by_strip(picture, view, label_strips[each]); });
  return *std::max_element(odds.begin(), odds.end(),
                           [](double a, double b) { return std::abs(a) < std::abs(b); });
}

double odds_by_pieces(const Board& seen) {
  const auto pieces = std::count_if(all_squares.begin(), all_squares.end(),
                                    [&](Square square) { return seen[square] != Piece::none; });
  const double fullness = std::clamp(static_cast<double>(pieces - 8) / 16, 0.0, 1.0);
  double odds = odds_by_facing_pawns(seen);
  for (const Square square : all_squares) {
    const Piece piece = seen[square];
    if (piece == Piece::none) continue;
    const RankOdds& table = role_of(piece) == Role::pawn   ? pawn_odds
                            : role_of(piece) == Role::king ? king_odds
                                                           : other_odds;
    const auto from_edge = static_cast<std::size_t>(std::min(square.rank(), 7 - square.rank()));
    const bool is_in_own_half = (square.rank() < 4) == (color_of(piece) == Color::white);
    odds += (is_in_own_half ? 1 : -1) *
            std::lerp(table.endgame[from_edge], table.middlegame[from_edge], fullness);
  }
  return odds;
}

}  // namespace dejaboard::engine
