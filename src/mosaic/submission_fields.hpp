#pragma once

#include <string_view>

#include "mosaic/submission.hpp"

// What the community's two formats share. The parsers throw `InputError`.
namespace dejaboard {

/// `Kb`, `Pw` or nothing. Cells count from a8, along the ranks.
void set_cell(Board& board, std::size_t number, std::string_view cell);

/// Also as a spreadsheet shows it: `1849.0`, `1,849`, `1.849E+03`.
std::optional<int> parse_count(std::string_view text, std::string_view field);

/// `none` is no fill. An unknown one is reported and costs only the fill.
std::optional<Fill> read_fill(std::string_view text, const std::string& place, const RowProblem& report);

/// People who confirm a board are less careful than those who type it in, so each adds less than the last.
double weight_of(double net_votes);

}  // namespace dejaboard
