#pragma once

#include <string>
#include <string_view>

#include "mosaic/submission.hpp"

namespace dejaboard::engine {

/// Reads a table, the community's JSON, or a tile a line, told by content. `text` is UTF-8 with LF line
/// ends. Throws `InputError` only for too many, and for JSON that cannot be parsed at all.
std::vector<Submission> read_submissions(std::string text, const RowProblem& report);

/// The same for a format that is known.
std::vector<Submission> read_submission_json(std::string& text, const RowProblem& report);
std::vector<Submission> read_submission_lines(std::string_view text, const RowProblem& report);

// What the community's two formats share. The parsers throw `InputError`.
/// `Kb`, `Pw` or nothing. Cells count from a8, along the ranks.
void set_cell(Board& board, std::size_t number, std::string_view cell);

/// Also as a spreadsheet shows it: `1849.0`, `1,849`, `1.849E+03`.
std::optional<int> parse_count(std::string_view text, std::string_view field);

/// `none` is no fill. An unknown one is reported and costs only the fill.
std::optional<Fill> read_fill(std::string_view text, const std::string& place, const RowProblem& report);

/// People who confirm a board are less careful than those who type it in, so each adds less than the last.
double weight_of(double net_votes);

}  // namespace dejaboard::engine
