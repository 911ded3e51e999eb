#include "vision/board_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "base/parallel.hpp"
#include "chess/transform.hpp"
#include "vision/board_finder.hpp"
#include "vision/likeliest_board.hpp"
#include "vision/network.hpp"
#include "vision/orientation.hpp"
#include "vision/tiles.hpp"

namespace dejaboard::engine {
namespace {

struct Glance {
  /// As if White were at the bottom.
  SquareLooks looks{};
  /// How many quarter turns clockwise the pieces are from upright.
  std::size_t turns = 0;
};

Glance glance_at(const Pyramid& picture, const Homography& view) {
  const std::vector<ImageTile> tiles = square_tiles(picture, view);
  std::vector<std::vector<float>> outputs(tiles.size());
  parallel_for(tiles.size(), [&](std::size_t each) { outputs[each] = squares_network().run(tiles[each]); });

  Glance glance;
  // Nearly every picture is upright, so it takes a few pieces to say otherwise.
  std::array<float, 4> votes{1.5F, 0, 0, 0};
  for (const Square square : all_squares) {
    const int number = 8 * (7 - square.rank()) + square.file();
    const std::span<float> all(outputs[static_cast<std::size_t>(number)]);
    const std::span<float> contents = all.first(13);
    const std::span<float> turns = all.subspan(13);
    to_log_probabilities(contents);
    to_log_probabilities(turns);
    std::copy(contents.begin(), contents.end(), glance.looks[index(square)].begin());
    for (std::size_t turn = 0; turn < votes.size(); ++turn)
      votes[turn] += (1 - std::exp(contents.front())) * std::exp(turns[turn]);
  }
  glance.turns = static_cast<std::size_t>(std::max_element(votes.begin(), votes.end()) - votes.begin());
  return glance;
}

BoardReading read_board(const Pyramid& picture, Corners corners, std::optional<Color> bottom) {
  Homography view = Homography::of_board(corners).value_or(Homography());
  Glance glance = glance_at(picture, view);
  if (glance.turns != 0) {
    std::rotate(corners.begin(), corners.begin() + glance.turns, corners.end());
    view = Homography::of_board(corners).value_or(view);
    glance = glance_at(picture, view);
  }
  const LikeliestBoard seen = likeliest_board(glance.looks);
  BoardReading reading{corners, seen.board, seen.choices, Color::white, true};
  if (!bottom) {
    // Books, and most screens, show White at the bottom.
    constexpr double usual_odds = 2;
    constexpr double sure = 9;
    double odds = usual_odds + odds_by_pieces(seen.board);
    // The pieces of a full board leave no doubt, so its coordinates need not be read.
    if (std::abs(odds) < 3 * sure) odds += 2 * odds_by_coordinates(picture, view);
    bottom = odds >= 0 ? Color::white : Color::black;
    reading.is_bottom_sure = std::abs(odds) >= sure;
  }
  return bottom == Color::white ? reading : reading.turned_round();
}

}  // namespace

BoardReading BoardReading::turned_round() const {
  BoardReading turned = *this;
  turned.bottom = opposite(bottom);
  for (const Square square : all_squares) {
    turned.board[Transform::rotate().apply(square)] = board[square];
    turned.choices[Transform::rotate().apply(square)] = choices[square];
  }
  return turned;
}

std::vector<BoardReading> read_boards(GreyImage image, const ReadingHints& hints, const Stop& stop) {
  const Pyramid picture = pyramid_of(std::move(image));
  std::vector<Corners> found = hints.corners ? std::vector{*hints.corners} : find_boards(picture, stop);
  found.resize(std::min(found.size(), most_boards_read));
  std::vector<BoardReading> readings;
  for (const Corners& corners : found) {
    stop.check();
    readings.push_back(read_board(picture, corners, hints.bottom));
  }
  std::stable_partition(readings.begin(), readings.end(),
                        [](const BoardReading& each) { return each.board != Board(); });
  return readings;
}

}  // namespace dejaboard::engine
