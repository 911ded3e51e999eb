#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "mosaic/reports/reports.hpp"
#include "notation/fen.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"
#include "notation/tile_text.hpp"

namespace dejaboard::engine {
namespace {

std::string name_of(Place place) { return fmt::format("row {}, column {}", place.row, place.column); }

std::string name_of(const MosaicTile& tile) {
  return name_of(tile.place) + (tile.frequency ? fmt::format(", frequency {}", *tile.frequency) : "");
}

/// "3, 7-9".
std::string ranges(const std::vector<int>& sorted) {
  std::vector<std::string> parts;
  for (std::size_t first = 0, last = 0; first < sorted.size(); first = ++last) {
    while (last + 1 < sorted.size() && sorted[last + 1] - 1 == sorted[last]) ++last;
    parts.push_back(last == first ? std::to_string(sorted[first])
                                  : fmt::format("{}-{}", sorted[first], sorted[last]));
  }
  return parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string section(std::string_view title, const std::vector<std::string>& lines) {
  return lines.empty() ? "" : fmt::format("\n{}\n  {}\n", title, fmt::join(lines, "\n  "));
}

std::vector<std::string> hole_lines(const Mosaic& mosaic, StopMeter& meter) {
  std::vector<std::string> lines;
  std::size_t unknown = 0;
  for (const Hole& hole : mosaic.holes) {
    meter.add();
    if ((hole.pattern.constrained() & ring_squares).empty()) {
      ++unknown;
    } else {
      lines.push_back(fmt::format("{}: {}", name_of(hole.place), to_ppn(hole.pattern)));
    }
  }
  if (unknown > 0) lines.push_back(counted(unknown, "more place") + " that no tile touches");
  return lines;
}

std::string doubts_about_the_answer(const Mosaic& mosaic) {
  if (!mosaic.answer || mosaic.unsure.empty()) return "";
  std::array<std::string, 64> marks;
  std::vector<std::string> lines;
  for (const UnsureSquare& square : mosaic.unsure) {
    marks[index(square.square)] = "?";
    lines.push_back(
        fmt::format("{}: {}", engine::name_of(square.square), fmt::join(reasons_for(square), "; ")));
    if (!square.frequencies.empty())
      lines.back() += fmt::format("; check {}", fmt::join(square.frequencies, ", "));
  }
  std::vector<std::string> ranks(8);
  for (const Square square : all_squares) {
    const Piece piece = (*mosaic.answer)[square];
    ranks[static_cast<std::size_t>(7 - square.rank())] +=
        fmt::format("{}{:2}", piece == Piece::none ? '.' : letter_of(piece), marks[index(square)]);
  }
  return section("The answer, with ? on its unsure squares", ranks) + section("Why they are unsure", lines) +
         (mosaic.recheck.empty() ? ""
                                 : section("Frequencies worth checking again, the most useful first",
                                           {fmt::format("{}", fmt::join(mosaic.recheck, ", "))}));
}

std::string repairs_of(const std::vector<MosaicTile>& tiles, StopMeter& meter) {
  std::vector<std::string> repairs;
  std::vector<std::string> doubts;
  std::vector<std::string> joins;
  for (const MosaicTile& tile : tiles) {
    meter.add();
    if (!tile.repairs.empty())
      repairs.push_back(fmt::format("{}: {}", name_of(tile), fmt::join(tile.repairs, "; ")));
    if (const std::vector<std::string> sides = lone_sides(tile); !sides.empty())
      joins.push_back(fmt::format("{}: {}", name_of(tile), fmt::join(sides, ", ")));
    if (tile.doubtful.any()) doubts.push_back(name_of(tile) + ":");
    for (const Square square : tile.doubtful) doubts.back() += " " + engine::name_of(square);
  }
  return section("Repairs", repairs) + section("Squares on which the vote was close", doubts) +
         section("Joins that rest on one edge", joins);
}

}  // namespace

std::vector<std::string> lone_sides(const MosaicTile& tile) {
  constexpr std::array names{"top", "right", "bottom", "left"};
  std::vector<std::string> sides;
  for (const Side side : all_sides) {
    if (tile.lone_seams[index(side)]) sides.emplace_back(names[index(side)]);
  }
  return sides;
}

std::vector<std::string> reasons_for(const UnsureSquare& square) {
  std::vector<std::string> reasons;
  if (square.holes > 0) reasons.push_back(counted(square.holes, "hole"));
  if (square.votes > 0) reasons.push_back("a close or thin vote on " + counted(square.votes, "centre"));
  if (square.lacks_solution) reasons.emplace_back("no single solution");
  return reasons;
}

std::string mosaic_summary(const Mosaic& mosaic) {
  const auto repaired = std::count_if(mosaic.tiles.begin(), mosaic.tiles.end(),
                                      [](const MosaicTile& tile) { return !tile.repairs.empty(); });
  std::string text =
      fmt::format("Placed {} of {} on a grid of {}x{}, from {}.\n{} repaired, {} left.\n",
                  with_commas(mosaic.tiles.size()), counted(mosaic.size.places(), "tile"),
                  mosaic.size.columns, mosaic.size.rows, counted(mosaic.submissions.size(), "submission"),
                  counted(static_cast<std::size_t>(repaired), "tile"), counted(mosaic.holes.size(), "hole"));
  if (!mosaic.islands.empty()) {
    text += fmt::format("{} with no known place; the largest has {} tiles.\n",
                        counted(mosaic.islands.size(), "island"), with_commas(mosaic.islands.front().size()));
  }
  if (!mosaic.unplaced.empty())
    text +=
        counted(mosaic.unplaced.size(), "submission") + " not used: blank, faulty or without a neighbour.\n";
  std::string qr = mosaic.qr.value_or("");
  replace_all(qr, "\r\n", "\n");
  qr = printable(qr, true);
  replace_all(qr, "\n", "\n         ");
  text +=
      mosaic.qr ? fmt::format("QR code: {}\n", qr) : "QR code: none could be read from these submissions.\n";
  if (mosaic.answer) text += fmt::format("Answer: {}\n", to_fen(*mosaic.answer));
  if (!mosaic.unsure.empty())
    text += fmt::format("Unsure: {} of its 64 squares; the report says why.\n", mosaic.unsure.size());
  return text;
}

std::string mosaic_report(const Mosaic& mosaic, const Stop& stop) {
  StopMeter meter(stop, mosaic_work_between_checks);
  std::string text = mosaic_summary(mosaic);
  const auto has_frequency = [](const Submission& submission) { return submission.frequency.has_value(); };
  if (std::any_of(mosaic.submissions.begin(), mosaic.submissions.end(), has_frequency))
    text += fmt::format("\nFrequencies that nobody submitted: {}\nFrequencies submitted but not used: {}\n",
                        ranges(mosaic.missing), ranges(mosaic.unused));
  text += doubts_about_the_answer(mosaic) +
          section("Holes, each with the PPN that its tile must match", hole_lines(mosaic, meter)) +
          repairs_of(mosaic.tiles, meter);
  for (std::size_t number = 0; number < mosaic.islands.size(); ++number) {
    std::vector<std::string> lines;
    for (const MosaicTile& tile : mosaic.islands[number]) {
      meter.add();
      lines.push_back(fmt::format("{}: {}", name_of(tile), to_lefen(tile.tile)));
    }
    text += section(fmt::format("Island {}, in its own rows and columns", number + 1), lines) +
            repairs_of(mosaic.islands[number], meter);
  }
  std::vector<std::string> blocks;
  const GridSize grid{mosaic.size.columns / 8, mosaic.size.rows / 8};
  for (std::size_t number = 0; number < mosaic.centres.size() && !mosaic.tiles.empty(); ++number) {
    blocks.push_back(fmt::format("{}: {}", name_of(grid.place_of(number)), to_fen(mosaic.centres[number])));
  }
  return text + section("The centres of each block of 8x8 tiles", blocks);
}

}  // namespace dejaboard::engine
