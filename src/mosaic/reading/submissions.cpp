#include "mosaic/reading/submissions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/symbols.hpp"
#include "notation/tile_text.hpp"

namespace dejaboard::engine {

std::vector<Submission> read_submissions(std::string text, const RowProblem& report, const Stop& stop) {
  StopMeter meter(stop, mosaic_work_between_checks);
  const std::string_view start = trim(text);
  const bool is_list = start.starts_with('[') && trim(start.substr(1)).find_first_of("[]{") == 0;
  if (start.starts_with('{') || is_list) return read_submission_json(text, report, meter);
  return read_submission_lines(text, report, meter);
}

void set_cell(Board& board, std::size_t number, std::string_view cell) {
  cell = trim(cell);
  if (cell.empty() || cell == "null") return;
  const Square square(static_cast<int>(number % 8), 7 - static_cast<int>(number / 8));
  const std::optional<Role> role = parse_role(to_upper(cell.front()));
  const char colour = to_lower(cell.back());
  if (cell.size() != 2 || !role || (colour != 'w' && colour != 'b')) {
    throw InputError(
        fmt::format("{} has '{}', which is not a piece like Kb or Pw", name_of(square), excerpt(cell)));
  }
  board[square] = make_piece(colour == 'w' ? Color::white : Color::black, *role);
}

std::optional<int> parse_count(std::string_view text, std::string_view field) {
  if (text.empty()) return std::nullopt;
  if (std::string_view rest = text; text.find_first_of("eE") != std::string_view::npos) {
    const std::optional<double> value = take_decimal(rest);
    if (value && rest.empty() && *value == std::trunc(*value) && std::abs(*value) < 1e9)
      return static_cast<int>(*value);
  }
  std::string digits(text);
  replace_all(digits, "\u00a0", " ");
  replace_all(digits, "\u202f", " ");
  const std::vector<std::string_view> groups = split_words(digits, ".,' ");
  std::string whole;
  for (const std::string_view group : groups) {
    if (whole.empty() || group.size() == 3) {
      whole += group;
    } else if (group.find_first_not_of('0') != std::string_view::npos) {
      whole += '?';
    }
  }
  if (const std::optional<int> number = parse_number(whole)) return number;
  throw InputError(fmt::format("the {} '{}' is not a whole number", field, excerpt(text)));
}

std::optional<Fill> read_fill(std::string_view text, const std::string& place, const RowProblem& report) {
  if (text.empty() || to_lower(text) == "none") return std::nullopt;
  try {
    return parse_fill(text);
  } catch (const InputError& error) {
    report(place, std::string(error.what()) + " (kept without a fill)");
    return std::nullopt;
  }
}

double weight_of(double net_votes) {
  const double strength = 1 + std::log2(1 + std::min(std::abs(net_votes), 1000.0));
  return net_votes >= 0 ? strength : 1 / strength;
}

}  // namespace dejaboard::engine
