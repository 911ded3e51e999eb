// The community's JSON: an object of submissions keyed by id.
#include <fmt/core.h>
#include <simdjson.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "mosaic/reading/submissions.hpp"

namespace dejaboard::engine {
namespace {

using Element = simdjson::simdjson_result<simdjson::dom::element>;

template <typename Value>
Value value_or(const Element& element, Value otherwise) {
  Value value{};
  return element.get(value) == simdjson::SUCCESS ? value : otherwise;
}

/// The cells of `size` rows of `size`, or none for anything else.
std::vector<simdjson::dom::element> cells_of(const Element& grid, std::size_t size) {
  std::vector<simdjson::dom::element> cells;
  simdjson::dom::array rows;
  if (grid.get(rows) != simdjson::SUCCESS || rows.size() != size) return {};
  for (const simdjson::dom::element element : rows) {
    simdjson::dom::array row;
    if (element.get(row) != simdjson::SUCCESS || row.size() != size) return {};
    for (const simdjson::dom::element cell : row) cells.push_back(cell);
  }
  return cells;
}

Board read_board(const Element& entry) {
  const std::vector<simdjson::dom::element> cells = cells_of(entry["symbols"], 8);
  if (cells.empty()) throw InputError("\"symbols\" should be 8 rows of 8 cells");
  Board board;
  for (std::size_t number = 0; number < cells.size(); ++number) {
    std::string_view cell;
    if (cells[number].get(cell) == simdjson::SUCCESS) {
      set_cell(board, number, cell);
    } else {
      set_cell(board, number, simdjson::minify(cells[number]));
    }
  }
  return board;
}

std::optional<bool> truth_of(const Element& element) {
  if (element.is_bool()) return value_or(element, false);
  if (element.is_number()) return value_or(element, 0.0) != 0;
  return std::nullopt;
}

void read_qr(const Element& entry, Submission& submission) {
  const std::optional<bool> has_qr = truth_of(entry["hasQR"]);
  submission.states_qr = has_qr == false;
  if (has_qr != true) return;
  QrCells qr;
  int number = 0;
  for (simdjson::dom::element cell : cells_of(entry["qrData"], 4)) {
    const std::optional<bool> is_black = truth_of(Element(simdjson::dom::element(cell)));
    if (!is_black) return;
    if (!*is_black) qr.whiten(number / 4, number % 4);
    ++number;
  }
  submission.states_qr = number > 0;
  if (submission.states_qr) submission.qr = qr;
}

std::optional<int> read_frequency(const Element& field) {
  if (field.error() != simdjson::SUCCESS || field.is_null()) return std::nullopt;
  if (field.is_string()) return parse_count(value_or(field, std::string_view()), "sequence");
  return parse_count(simdjson::minify(field.value_unsafe()), "sequence");
}

double read_weight(const Element& entry) {
  constexpr double vouching = 4;
  const std::string_view aion = value_or(entry["aion"], std::string_view());
  const double weight =
      weight_of(value_or(entry["communityVerified"], 0.0) + value_or(entry["verified"], 0.0));
  return aion == "correct" || aion == "confirmed" ? weight + vouching : weight;
}

void read_entry(std::string_view id, const std::string& place, const Element& entry, const RowProblem& report,
                std::vector<Submission>& submissions) {
  try {
    Submission submission{std::string(id), read_frequency(entry["sequence"]), read_board(entry),
                          read_fill(value_or(entry["fill"], std::string_view()), place, report)};
    read_qr(entry, submission);
    submission.weight = read_weight(entry);
    submissions.push_back(std::move(submission));
  } catch (const InputError& error) {
    report(place, std::string(error.what()) + " (skipped)");
  }
}

/// simdjson does not say where a fault is, and nlohmann/json does.
std::string fault_in(const std::string& text, simdjson::error_code error, StopMeter& meter) {
  try {
    const auto keep_nothing = [&](int /*depth*/, auto /*event*/, auto& /*value*/) {
      meter.add();
      return false;
    };
    if (error != simdjson::DEPTH_ERROR) std::ignore = Json::parse(text, keep_nothing);
  } catch (const Json::exception& fault) {
    return describe_json_fault(fault);
  }
  return simdjson::error_message(error);
}

}  // namespace

std::vector<Submission> read_submission_json(std::string& text, const RowProblem& report, StopMeter& meter) {
  simdjson::dom::parser parser;
  const Element root = parser.parse(text);
  if (root.error() == simdjson::MEMALLOC) throw std::bad_alloc();
  if (root.error() != simdjson::SUCCESS) {
    throw InputError("the JSON is broken or truncated: " + fault_in(text, root.error(), meter));
  }
  std::vector<Submission> submissions;
  simdjson::dom::object by_id;
  simdjson::dom::array list;
  if (root.get(by_id) == simdjson::SUCCESS) {
    for (const auto [id, entry] : by_id) {
      meter.add();
      read_entry(id, fmt::format(" entry {}", excerpt(id)), Element(simdjson::dom::element(entry)), report,
                 submissions);
    }
  } else if (root.get(list) == simdjson::SUCCESS) {
    std::size_t number = 0;
    for (const simdjson::dom::element entry : list) {
      meter.add();
      read_entry(value_or(entry["id"], std::string_view()), fmt::format(" entry {}", ++number),
                 Element(simdjson::dom::element(entry)), report, submissions);
    }
  }
  return submissions;
}

}  // namespace dejaboard::engine
