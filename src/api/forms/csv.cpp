#include "api/forms/csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {
namespace {

struct CsvCells : CellWriter {
  void unknown() override {}
  void text(std::string_view value) override {
    std::string cell = printable(value);
    const std::string_view start = trim(cell);
    if (!start.empty() && contains("=+-@", start.front())) cell.insert(0, "'");
    if (std::none_of(cell.begin(), cell.end(), [](char c) { return c == ',' || c == ';' || c == '"'; })) {
      line += cell;
      return;
    }
    const std::size_t end = line.size();
    line.resize(end + csv_write(nullptr, 0, cell.data(), cell.size()));
    csv_write(&line[end], line.size() - end, cell.data(), cell.size());
  }
  void whole(std::size_t value) override { line += std::to_string(value); }
  void real(double value) override { line += fmt::to_string(value); }

  std::string line;
};

std::vector<ColumnDefinition> in_csv_order(RowKind kind) {
  std::vector<ColumnDefinition> columns;
  for (const ColumnDefinition& column : columns_of(kind)) {
    if (column.csv_position != 0) columns.push_back(column);
  }
  std::sort(columns.begin(), columns.end(), [](const ColumnDefinition& a, const ColumnDefinition& b) {
    return a.csv_position < b.csv_position;
  });
  return columns;
}

template <typename WriteCell>
std::string csv_line(RowKind kind, const WriteCell& write_cell) {
  static const std::array by_kind{in_csv_order(RowKind::game), in_csv_order(RowKind::hit),
                                  in_csv_order(RowKind::near_miss)};
  CsvCells cells;
  for (const ColumnDefinition& column : by_kind.at(static_cast<std::size_t>(kind))) {
    if (column.csv_position > 1) cells.line += ',';
    write_cell(column, cells);
  }
  return std::move(cells.line) + "\r\n";
}

}  // namespace

std::string csv_header(RowKind kind) {
  return csv_line(kind, [](const ColumnDefinition& column, CsvCells& cells) { cells.text(column.name); });
}

std::string csv_row(const Row& row, RowKind kind) {
  return csv_line(kind, [&](const ColumnDefinition& column, CsvCells& cells) { column.write(row, cells); });
}

}  // namespace dejaboard::engine
