#include "api/forms/hit_batches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "api/forms/game_forms.hpp"
#include "base/parallel.hpp"

namespace dejaboard::engine {
namespace {

struct ArrowCell : CellWriter {
  explicit ArrowCell(Column& target) : column(target) {}

  void unknown() override { column.add(""); }
  void text(std::string_view value) override { column.add(value); }
  void whole(std::size_t value) override { column.add_number(static_cast<std::int32_t>(value)); }
  void real(double value) override { column.add_number(value); }

  Column& column;
};

std::vector<ColumnDefinition> table_columns(bool near) {
  std::vector<ColumnDefinition> columns;
  for (const ColumnDefinition& column : columns_of(near ? RowKind::near_miss : RowKind::hit)) {
    if (column.write != nullptr) columns.push_back(column);
  }
  return columns;
}

}  // namespace

std::vector<TableField> hit_fields(bool near) {
  std::vector<TableField> fields;
  for (const ColumnDefinition& column : table_columns(near)) fields.push_back({column.name, column.type});
  return fields;
}

std::vector<Column> hit_columns(const HitReader& hits, std::span<const GamePlace> places, bool near,
                                const Stop& stop) {
  constexpr std::size_t share = 1024;
  const std::vector<ColumnDefinition> columns = table_columns(near);
  // Rows are worked out in their order on disk, where neighbours share cache lines, and then put in place.
  std::vector<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> order;
  for (const GamePlace game : places) {
    order.emplace_back(game.part, game.slot, order.size());
  }
  std::sort(order.begin(), order.end());
  std::vector<std::size_t> made_as(places.size());
  std::vector<std::vector<Column>> shares((places.size() + share - 1) / share,
                                          std::vector<Column>(columns.size()));
  parallel_for(shares.size(), [&](std::size_t number) {
    for (std::size_t made = number * share; made < std::min(places.size(), (number + 1) * share); ++made) {
      const std::size_t row = std::get<2>(order[made]);
      made_as[row] = made;
      const Hit hit = hits.shown(places[row], stop);
      for (std::size_t column = 0; column < columns.size(); ++column) {
        ArrowCell cell(shares[number][column]);
        columns[column].write(hit.row(), cell);
      }
    }
  });
  std::vector<Column> table(columns.size());
  parallel_for(table.size(), [&](std::size_t column) {
    std::size_t bytes = 0;
    for (const std::vector<Column>& made : shares) bytes += made[column].bytes.size();
    Column whole;
    whole.bytes.reserve(bytes);
    whole.offsets.reserve(made_as.size() + 1);
    for (const std::size_t made : made_as) whole.add(shares[made / share][column][made % share]);
    table[column] = std::move(whole);
  });
  return table;
}

}  // namespace dejaboard::engine
