#include "api/forms/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "notation/addresses.hpp"
#include "notation/dates.hpp"
#include "notation/endings.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

template <std::string GameHeader::*tag>
void header_text(const Row& row, CellWriter& cell) {
  cell.text(row.game.header.*tag);
}

template <auto term>
void header_term(const Row& row, CellWriter& cell) {
  cell.text(to_string(row.game.header.*term));
}

void unless_zero(std::size_t number, CellWriter& cell) { number == 0 ? cell.unknown() : cell.whole(number); }

Json marked_json(const Row& row) {
  Json squares = Json::array();
  for (const Square square : row.match->marked) squares.push_back(name_of(square));
  return squares;
}

Json line_json(const Row& row) { return row.match->variation ? Json(row.match->variation->moves) : Json(); }

Json move_difference_json(const Row& row) {
  return row.match->move_difference.empty() ? Json() : Json(row.match->move_difference);
}

Json differences_json(const Row& row) {
  Json differences = Json::array();
  for (const Difference& difference : row.match->differences) {
    differences.push_back({{"square", name_of(difference.square)},
                           {"expected", to_ppn(difference.expected)},
                           {"found", std::string{letter_of(difference.found)}},
                           {"found_on", difference.found_on ? Json(name_of(*difference.found_on)) : Json()},
                           {"text", difference.text}});
  }
  for (const WrongClue& clue : row.match->wrong_clues) {
    differences.push_back({{"square", nullptr},
                           {"expected", nullptr},
                           {"found", nullptr},
                           {"found_on", nullptr},
                           {"text", clue.text},
                           {"field", clue.field.empty() ? Json() : Json(clue.field)}});
  }
  return differences;
}

constexpr auto all_columns = [] {
  using enum CellType;
  using enum RowKind;
  using R = const Row&;
  using C = CellWriter&;
  return std::to_array<ColumnDefinition>({
      {"id", text, game, 1, [](R row, C cell) { cell.text(to_string(row.game.id)); }},
      {"collections", text, game, 2, [](R row, C cell) { cell.list(row.place.collections()); }},
      {"url", text, game, 3, [](R row, C cell) { cell.text(page_of(row.game.header)); }},
      {"white", text, game, 4, header_text<&GameHeader::white>},
      {"black", text, game, 5, header_text<&GameHeader::black>},
      {"white_elo", whole, game, 6, [](R row, C cell) { unless_zero(row.game.header.white_elo, cell); }},
      {"black_elo", whole, game, 7, [](R row, C cell) { unless_zero(row.game.header.black_elo, cell); }},
      {"date", text, game, 8, [](R row, C cell) { cell.text(date_text(row.game.header.time)); }},
      {"year", whole, game, 0, [](R row, C cell) { unless_zero(row.game.header.time.year(), cell); }, nullptr,
       false},
      {"event", text, game, 9, header_text<&GameHeader::event>},
      {"result", text, game, 10, header_term<&GameHeader::result>},
      {"variant", text, game, 11, header_term<&GameHeader::variant>},
      {"plies", whole, game, 12, [](R row, C cell) { cell.whole(row.game.plies); }},
      {"round", text, game, 20, header_text<&GameHeader::round>},
      {"eco", text, game, 21, header_term<&GameHeader::eco>},
      {"opening", text, game, 22, [](R row, C cell) { cell.text(row.game.header.opening.shown()); }},
      {"speed", text, game, 23, header_term<&GameHeader::speed>},
      {"time_control", text, game, 24, header_text<&GameHeader::time_control>},
      {"ended", text, game, 25, header_term<&GameHeader::ending>},

      {"ply", whole, hit, 13, [](R row, C cell) { cell.whole(row.match->ply); }},
      {"fen", text, hit, 14, [](R row, C cell) { cell.text(to_fen(row.match->position)); }},
      {"link", text, hit, 15, [](R row, C cell) { cell.text(row.match->link().value_or("")); }},
      {"move", text, hit, 16, [](R row, C cell) { cell.text(row.match->last_move); }},
      {"next_move", text, hit, 26, [](R row, C cell) { cell.text(row.match->next_move); }},
      {"transform", text, hit, 17, [](R row, C cell) { cell.list(row.match->transform.names()); }},
      {"line", text, hit, 27,
       [](R row, C cell) { cell.text(row.match->variation ? row.match->variation->text : ""); }, line_json},
      {"comment", text, hit, 28, [](R row, C cell) { cell.text(row.match->comment); }},
      {"marked", text, hit, 0, nullptr, marked_json},

      {"score", real, near_miss, 18, [](R row, C cell) { cell.real(row.match->score.value_or(1)); }},
      {"move_difference", text, near_miss, 0, nullptr, move_difference_json},
      {"differences", text, near_miss, 19, [](R row, C cell) { cell.list(row.match->mistakes()); },
       differences_json},
  });
}();

}  // namespace

void CellWriter::list(const std::vector<std::string>& items) {
  if (items.size() > 1) return text(fmt::to_string(fmt::join(items, "; ")));
  items.empty() ? unknown() : text(items.front());
}

std::span<const ColumnDefinition> columns_of(RowKind kind) {
  const auto count =
      std::count_if(all_columns.begin(), all_columns.end(),
                    [kind](const ColumnDefinition& column) { return column.first_in <= kind; });
  return std::span(all_columns).first(static_cast<std::size_t>(count));
}

}  // namespace dejaboard::engine
