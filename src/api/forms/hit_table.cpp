#include "api/forms/hit_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "api/forms/game_forms.hpp"
#include "api/forms/listing.hpp"
#include "base/parallel.hpp"
#include "notation/dates.hpp"
#include "notation/endings.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"

namespace dejaboard::engine {
namespace {

struct HitColumn {
  TableField field;
  void (*add)(const Hit& hit, Column& column);
};

template <std::string GameHeader::*text>
void add_header_text(const Hit& hit, Column& column) {
  column.add(hit.game.header.*text);
}
template <auto term>
void add_header_term(const Hit& hit, Column& column) {
  column.add(to_string(hit.game.header.*term));
}

void add_whole(std::size_t number, Column& column) { column.add_number(static_cast<std::int32_t>(number)); }
void add_if_known(std::size_t number, Column& column) {
  number == 0 ? column.add("") : add_whole(number, column);
}
void add_list(const std::vector<std::string>& items, Column& column) {
  column.add(items.empty() ? "" : items.size() == 1 ? items.front() : fmt::to_string(fmt::join(items, "; ")));
}

std::span<const HitColumn> table_columns(bool near) {
  using enum CellType;
  static constexpr std::array all{
      HitColumn{{"id", text}, [](const Hit& hit, Column& column) { column.add(to_string(hit.game.id)); }},
      HitColumn{{"collections", text},
                [](const Hit& hit, Column& column) { add_list(hit.place.collections(), column); }},
      HitColumn{{"url", text}, add_header_text<&GameHeader::url>},
      HitColumn{{"white", text}, add_header_text<&GameHeader::white>},
      HitColumn{{"black", text}, add_header_text<&GameHeader::black>},
      HitColumn{{"white_elo", whole},
                [](const Hit& hit, Column& column) { add_if_known(hit.game.header.white_elo, column); }},
      HitColumn{{"black_elo", whole},
                [](const Hit& hit, Column& column) { add_if_known(hit.game.header.black_elo, column); }},
      HitColumn{{"date", text},
                [](const Hit& hit, Column& column) { column.add(date_text(hit.game.header.time)); }},
      HitColumn{{"year", whole},
                [](const Hit& hit, Column& column) { add_if_known(hit.game.header.time.year(), column); }},
      HitColumn{{"event", text}, add_header_text<&GameHeader::event>},
      HitColumn{{"result", text}, add_header_term<&GameHeader::result>},
      HitColumn{{"variant", text}, add_header_term<&GameHeader::variant>},
      HitColumn{{"plies", whole}, [](const Hit& hit, Column& column) { add_whole(hit.game.plies, column); }},
      HitColumn{{"round", text}, add_header_text<&GameHeader::round>},
      HitColumn{{"eco", text}, add_header_term<&GameHeader::eco>},
      HitColumn{{"opening", text}, add_header_text<&GameHeader::opening>},
      HitColumn{{"speed", text}, add_header_term<&GameHeader::speed>},
      HitColumn{{"time_control", text}, add_header_text<&GameHeader::time_control>},
      HitColumn{{"ended", text}, add_header_term<&GameHeader::ending>},
      HitColumn{{"ply", whole}, [](const Hit& hit, Column& column) { add_whole(hit.ply, column); }},
      HitColumn{{"fen", text}, [](const Hit& hit, Column& column) { column.add(to_fen(hit.position)); }},
      HitColumn{{"link", text}, [](const Hit& hit, Column& column) { column.add(hit.link().value_or("")); }},
      HitColumn{{"move", text}, [](const Hit& hit, Column& column) { column.add(hit.last_move); }},
      HitColumn{{"next_move", text}, [](const Hit& hit, Column& column) { column.add(hit.next_move); }},
      HitColumn{{"transform", text},
                [](const Hit& hit, Column& column) { add_list(hit.transform.names(), column); }},
      HitColumn{{"score", real},
                [](const Hit& hit, Column& column) { column.add_number(hit.score.value_or(1)); }},
      HitColumn{{"differences", text},
                [](const Hit& hit, Column& column) { add_list(hit.mistakes(), column); }},
  };
  return std::span(all).first(all.size() - (near ? 0 : 2));
}

}  // namespace

std::vector<TableField> hit_fields(bool near) {
  std::vector<TableField> fields;
  for (const HitColumn& column : table_columns(near)) fields.push_back(column.field);
  return fields;
}

std::vector<Column> hit_columns(const Search& search, std::span<const GamePlace> places, bool near,
                                const Stop& stop) {
  constexpr std::size_t share = 1024;
  const std::span<const HitColumn> columns = table_columns(near);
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
    RecordReader records;
    for (std::size_t made = number * share; made < std::min(places.size(), (number + 1) * share); ++made) {
      const std::size_t row = std::get<2>(order[made]);
      made_as[row] = made;
      const Hit hit = Hit::found(search, places[row], records, stop);
      for (std::size_t column = 0; column < columns.size(); ++column)
        columns[column].add(hit, shares[number][column]);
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
