#include "vision/board_reader.hpp"

#include <cmath>

#include "dejaboard/diagram.hpp"
#include "notation/fen.hpp"
#include "support/support.hpp"
#include "vision/board_finder.hpp"
#include "vision/decoding.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view pictured_middlegame = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R2QKB1R";

/// The program's own picture of a board, which has a frame with coordinates.
GreyImage own_picture(std::string_view fen, bool from_black = false) {
  return decode_picture(dejaboard::Diagram(fen).write(Form::png, {from_black}), 1'000'000);
}

/// Paints `tone_at`, which takes a place in squares, between the corners.
void paint_between(GreyImage& page, const Corners& corners, const std::function<double(Point)>& tone_at) {
  const Homography view = Homography::of_board(corners).value_or(Homography());
  const int steps = static_cast<int>(2.5 * size_of(corners));
  std::vector<std::pair<double, int>> sums(page.pixels.size());
  for (int row = 0; row < steps; ++row) {
    for (int column = 0; column < steps; ++column) {
      const Point place = Point{column + 0.5, row + 0.5} * (8.0 / steps);
      const Point pixel = view(place);
      auto& [sum, count] =
          sums.at(static_cast<std::size_t>(std::floor(pixel.y) * page.width + std::floor(pixel.x)));
      sum += tone_at(place);
      ++count;
    }
  }
  for (std::size_t at = 0; at < sums.size(); ++at) {
    if (sums[at].second > 0) page.pixels[at] = static_cast<std::uint8_t>(sums[at].first / sums[at].second);
  }
}

GreyImage noisy_page(int width, int height, Random& random) {
  GreyImage page = GreyImage::of_size(width, height);
  for (std::uint8_t& pixel : page.pixels) pixel = static_cast<std::uint8_t>(200 + random.below(40));
  return page;
}

Corners square_at(double x, double y, double side) {
  return {{{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}}};
}
bool is_on_dark(Point place) { return (static_cast<int>(place.x) + static_cast<int>(place.y)) % 2 == 1; }
double flat_squares(Point place) { return is_on_dark(place) ? 140 : 230; }
double hatched_squares(Point place) {
  return is_on_dark(place) && std::fmod((place.x + place.y) * 6, 1) < 0.3 ? 20 : 240;
}

TEST(BoardFinder, FindsFlatAndHatchedBoardsAtAnySlant) {
  Random random(3);
  for (int trial = 0; trial < 12; ++trial) {
    GreyImage page = noisy_page(400, 360, random);
    Corners corners = square_at(50, 40, 130 + random.below(140));
    for (Point& corner : corners)
      corner = corner + Point{random.below(41) - 20.0, random.below(41) - 20.0} * (size_of(corners) / 270);
    paint_between(page, corners, trial % 2 == 0 ? flat_squares : hatched_squares);
    const std::vector<Corners> found = find_boards(pyramid_of(page), {});
    ASSERT_EQ(found.size(), 1U) << trial;
    for (std::size_t each = 0; each < 4; ++each)
      EXPECT_LT((found[0][each] - corners[each]).length(), 2) << trial;
  }
}

TEST(BoardFinder, ListsTheLargestFirstAndEqualOnesInReadingOrder) {
  Random random(4);
  GreyImage page = noisy_page(560, 300, random);
  const std::vector<Corners> boards{square_at(300, 30, 240), square_at(10, 14, 120), square_at(150, 8, 124),
                                    square_at(12, 160, 120)};
  for (const Corners& each : boards) paint_between(page, each, flat_squares);
  const std::vector<Corners> found = find_boards(pyramid_of(page), {});
  ASSERT_EQ(found.size(), boards.size());
  for (std::size_t each = 0; each < found.size(); ++each)
    EXPECT_LT((found[each][0] - boards[each][0]).length(), 2) << each;
}

TEST(BoardFinder, OtherChequersNoiseAndSliversAreNoBoard) {
  Random random(5);
  for (const double squares : {6, 7, 10, 20}) {
    GreyImage page = noisy_page(300, 300, random);
    paint_between(page, square_at(30, 30, 240),
                  [&](Point place) { return flat_squares(place * (squares / 8)); });
    EXPECT_THAT(find_boards(pyramid_of(page), {}), IsEmpty()) << squares;
  }
  for (const auto& [width, height] : {std::pair{1, 1}, {1, 900}, {900, 7}, {113, 112}, {300, 300}}) {
    GreyImage page = GreyImage::of_size(width, height);
    for (std::uint8_t& pixel : page.pixels) pixel = static_cast<std::uint8_t>(random.below(256));
    EXPECT_THAT(read_boards(page, {}, {}), IsEmpty());
  }
}

TEST(BoardReader, ReadsASlantedPhotographWhicheverWayItLies) {
  const GreyImage original = own_picture(pictured_middlegame, true);
  Random random(6);
  Corners corners{{{40, 25}, {385, 50}, {410, 400}, {15, 380}}};
  for (int turns = 0; turns < 4; ++turns) {
    GreyImage page = noisy_page(430, 420, random);
    paint_between(page, corners, [&](Point place) {
      return original.at(place * (original.width / 8.0)) * (1 - place.x / 24);
    });
    const std::vector<BoardReading> readings = read_boards(page, {}, {});
    ASSERT_EQ(readings.size(), 1U) << turns;
    EXPECT_EQ(to_fen(readings[0].board), pictured_middlegame) << turns;
    EXPECT_EQ(readings[0].bottom, Color::black) << turns;
    std::rotate(corners.begin(), corners.begin() + 1, corners.end());
  }
}

TEST(BoardReader, CoordinatesOutweighPiecesThatHaveCrossedTheBoard) {
  constexpr std::string_view race = "8/1PK3P1/8/8/8/8/1p3kp1/8";
  for (const Color bottom : both_colors) {
    const std::vector<BoardReading> readings = read_boards(own_picture(race, bottom == Color::black), {}, {});
    ASSERT_EQ(readings.size(), 1U);
    EXPECT_EQ(to_fen(readings[0].board), race);
    EXPECT_EQ(readings[0].bottom, bottom);
    EXPECT_TRUE(readings[0].is_bottom_sure);
  }
}

}  // namespace
}  // namespace dejaboard::engine
