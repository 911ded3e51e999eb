#pragma once

#include <string>
#include <string_view>

#include "mosaic/submission.hpp"

namespace dejaboard::engine {

/// Reads a table, the community's JSON, or a list with a tile a line, and tells which from the content.
/// `text` is UTF-8 with LF line ends. Throws `InputError` only for too many submissions, and for JSON that
/// cannot be parsed at all.
std::vector<Submission> read_submissions(std::string text, const RowProblem& report, const Stop& stop = {});

/// The same for a format that is known.
std::vector<Submission> read_submission_json(std::string& text, const RowProblem& report, StopMeter& meter);
std::vector<Submission> read_submission_lines(std::string_view text, const RowProblem& report,
                                              StopMeter& meter);

// Sets a square from a cell such as `Kb` or `Pw`; an empty cell leaves it empty. Cells count from a8, along
// the ranks.
void set_cell(Board& board, std::size_t number, std::string_view cell);

/// Reads a whole number, also as a spreadsheet shows it: `1849.0`, `1,849`, `1.849E+03`.
std::optional<int> parse_count(std::string_view text, std::string_view field);

/// Returns nothing for an empty text or `none`. An unknown fill is reported, and the row is kept without one.
std::optional<Fill> read_fill(std::string_view text, const std::string& place, const RowProblem& report);

/// The weight of a submission with so many net confirmations. People who confirm a board are less careful
/// than those who type it in, so each adds less than the last.
double weight_of(double net_votes);

}  // namespace dejaboard::engine
