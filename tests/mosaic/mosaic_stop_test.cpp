// Reading, solving and drawing a mosaic must check their `Stop` as they go. These tests time nothing.
#include <functional>
#include <string>
#include <vector>

#include "mosaic/reading/submissions.hpp"
#include "mosaic/reports/reports.hpp"
#include "mosaic/solving/assembly.hpp"
#include "picture/png.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

/// Returns how often `work` checks its `Stop`.
std::size_t checks_in(const std::function<void(const Stop&)>& work) {
  std::size_t checks = 0;
  work({.is_abandoned = [&] { return ++checks == 0; }});
  return checks;
}

/// Whether `work` is cancelled by a `Stop` that lets so many checks pass.
bool is_cancelled_after(std::size_t checks, const std::function<void(const Stop&)>& work) {
  return code_of([&] { work({.is_abandoned = [&] { return checks-- == 0; }}); }) == ErrorCode::cancelled;
}

/// A square of tiles whose edges agree, cut from one random field of pieces.
std::vector<Submission> matching_tiles(int side) {
  Random random(25);
  const GridSize field{7 * side + 1, 7 * side + 1};
  std::vector<Piece> pieces(field.places());
  for (Piece& piece : pieces) piece = random.pick(all_pieces);
  std::vector<Submission> tiles;
  for (int number = 0; number < side * side; ++number) {
    Submission& tile = tiles.emplace_back(Submission{.frequency = number + 1});
    for (const Square square : ring_squares) {
      tile.board[square] = pieces[field.number_of(
          {7 * (number / side) + 7 - square.rank(), 7 * (number % side) + square.file()})];
    }
  }
  return tiles;
}

TEST(MosaicStop, ReadingEndsWithinAFewBadRows) {
  struct Format {
    std::string head, row, tail;
  };
  for (const Format& format : {Format{"", "x\n", ""},
                               {"", "x/\n", ""},
                               {"board\n", "x\n", ""},
                               {"[", "{},", "{}]"},
                               {"{", "\"a\":1,", "\"a\":1}"}}) {
    std::string text = format.head;
    for (int row = 0; row < 10'000; ++row) text += format.row;
    text += format.tail;
    std::size_t bad_rows = 0;
    const auto count = [&](const std::string& /*place*/, const std::string& /*cause*/) { ++bad_rows; };
    EXPECT_TRUE(is_cancelled_after(0, [&](const Stop& stop) { read_submissions(text, count, stop); }))
        << format.row;
    EXPECT_GT(bad_rows, 0);
    EXPECT_LT(bad_rows, 1'000);
  }
}

TEST(MosaicStop, TheSolverCanBeStoppedAllThrough) {
  const auto solve = [](int side) {
    return [tiles = matching_tiles(side)](const Stop& stop) {
      assemble(tiles, GridSize{16, 16}, most_grid_places, stop);
    };
  };
  const std::size_t checks = checks_in(solve(16));
  EXPECT_GT(checks, 2 * checks_in(solve(8))) << "four times the tiles need more checks, not the same stages";
  for (std::size_t eighth = 0; eighth < 8; ++eighth)
    EXPECT_TRUE(is_cancelled_after(checks * eighth / 8, solve(16)));
}

TEST(MosaicStop, EachReportOfALargeGridCanBeStopped) {
  const Mosaic mosaic = assemble(matching_tiles(4), GridSize{50, 50});
  ASSERT_EQ(mosaic.islands.size(), 1);
  const Json json = mosaic_json(mosaic);
  EXPECT_EQ(stoppable_json_line(json, {}), json_line(json));
  EXPECT_TRUE(is_cancelled_after(2, [&](const Stop& stop) { stoppable_json_line(json, stop); }));
  EXPECT_TRUE(is_cancelled_after(2, [&](const Stop& stop) { mosaic_json(mosaic, stop); }));
  EXPECT_TRUE(is_cancelled_after(2, [&](const Stop& stop) { mosaic_report(mosaic, stop); }));
  EXPECT_TRUE(is_cancelled_after(2, [&](const Stop& stop) { mosaic_picture(mosaic, stop); }));
}

TEST(PictureStop, IsCheckedWhilePaintingAndWhileEncoding) {
  // Many shapes on few pixels are all painting, and one shape on many pixels is all encoding.
  Drawing crowded{1, 1};
  crowded.shapes.assign(20'000, Box{0, 0, 1, 1, solid(0)});
  EXPECT_TRUE(is_cancelled_after(100, [&](const Stop& stop) { to_png(crowded, 1, stop); }));
  EXPECT_TRUE(is_cancelled_after(10, [&](const Stop& stop) { to_svg(crowded, stop); }));

  Drawing sparse{45, 45};
  sparse.shapes.emplace_back(Figure{{0, 0, 45}, Piece::white_queen});
  const auto encode = [&](const Stop& stop) { to_png(sparse, 40, stop); };
  const std::size_t checks = checks_in(encode);
  EXPECT_GT(checks, 5);
  EXPECT_TRUE(is_cancelled_after(checks - 1, encode));
}

}  // namespace
}  // namespace dejaboard::engine
