#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/stop_meter.hpp"
#include "chess/tile.hpp"

namespace dejaboard::engine {

/// One tile as one person typed it in. Anything in it may be wrong.
struct Submission {
  std::string id;
  std::optional<int> frequency;
  Board board;
  std::optional<Fill> fill;
  /// False when the source does not say. When it is true, no `qr` means that the tile has no cells.
  bool states_qr = false;
  std::optional<QrCells> qr;
  /// How many unverified submissions this one is worth.
  double weight = 1;
  /// Whether `id` was made from the content, so that a repeat is another vote and not a copy.
  bool anonymous = false;
};

/// Called for each row that is skipped or only partly read. The place is a line number, or an entry's id.
using RowProblem = std::function<void(const std::string& place, const std::string& cause)>;

/// Throws `InputError` if there are too many to assemble.
void check_submission_count(std::size_t count);

/// The interval of the `StopMeter`s in this layer. Their unit is about one submission or tile looked at.
inline constexpr std::size_t mosaic_work_between_checks = 512;

/// Gives an id to each submission without one, merges duplicates, and sorts by content, so that nothing that
/// follows depends on the order of the input.
std::vector<Submission> canonical(std::vector<Submission> submissions, StopMeter& meter);

}  // namespace dejaboard::engine
