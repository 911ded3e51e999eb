#include "notation/tile_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

/// A letter for each field: a row of squares, the centre, the fill or the qr field.
constexpr std::string_view fen_layout = "rrrrrrrr";
constexpr std::string_view leon_layout = "rrrrcfq";
constexpr std::string_view lefen_layout = "rrrrrrrrfq";

bool can_be(char kind, std::string_view field) {
  if (kind == 'f') return field.size() == 1 && contains("GgRr", field[0]);
  if (kind == 'c') return field == "1" || (field.size() == 1 && parse_piece(field[0]));
  if (kind == 'q') return field == "-1" || (field.size() <= 4 && parse_number<unsigned>(field, 16));
  int squares = 0;
  for (const char symbol : field) {
    if (!is_rank(symbol) && !parse_piece(symbol) && !contains("?-0Oo", symbol)) return false;
    squares += is_rank(symbol) ? symbol - '0' : 1;
  }
  return squares == 8;
}

/// Compares fields with a layout. `front` counts those that fit from the start, and `faults` those that are
/// left between them and the ones that fit from the end.
struct Agreement {
  Agreement(std::span<const std::string_view> fields, std::string_view expected) : layout(expected) {
    const std::size_t most = std::min(fields.size(), layout.size());
    while (front < most && can_be(layout[front], fields[front])) ++front;
    std::size_t back = 0;
    while (front + back < most && can_be(layout[layout.size() - 1 - back], fields[fields.size() - 1 - back]))
      ++back;
    faults = std::max(fields.size(), layout.size()) - front - back;
  }

  std::string_view layout;
  std::size_t front = 0;
  std::size_t faults = 0;
};

Agreement nearest_tile(std::span<const std::string_view> fields) {
  const Agreement leon(fields, leon_layout);
  const Agreement lefen(fields, lefen_layout);
  return leon.faults < lefen.faults ? leon : lefen;
}

/// Whether one more slash, in the first field that does not fit, would make the fields fit the layout.
bool lacks_a_slash(std::span<const std::string_view> fields, std::string_view layout) {
  if (fields.size() + 1 != layout.size()) return false;
  const Agreement agreement(fields, layout);
  const std::size_t at = agreement.front;
  if (at == fields.size() || agreement.faults != 2) return false;
  constexpr std::size_t longest_field = 8;
  for (std::size_t cut = 1; cut < fields[at].size() && cut <= longest_field; ++cut) {
    if (can_be(layout[at], fields[at].substr(0, cut)) && can_be(layout[at + 1], fields[at].substr(cut)))
      return true;
  }
  return false;
}

std::string field_name(std::string_view layout, std::size_t number) {
  constexpr std::array edges{"the top row", "the right column", "the bottom row", "the left column"};
  if (layout[number] != 'r')
    return layout[number] == 'c' ? "the centre field" : layout[number] == 'f' ? "the fill" : "the qr field";
  return layout == leon_layout ? edges.at(number) : fmt::format("rank {}", 8 - number);
}

std::string fault_among(std::span<const std::string_view> fields, const Agreement& agreement) {
  const auto [layout, at, faults] = agreement;
  if (at == layout.size())
    return fields[at].empty() ? "an extra '/' follows the qr field"
                              : fmt::format("'{}' follows the qr field", excerpt(fields[at]));
  const std::string name = field_name(layout, at);
  if (at == fields.size()) return "it ends before " + name;
  if (lacks_a_slash(fields, layout))
    return fmt::format("a '/' is missing between {} and {}", name, field_name(layout, at + 1));
  if (fields.size() < layout.size() && faults == layout.size() - fields.size()) {
    if (layout[at] != 'r') return name + " is missing";
    return layout == leon_layout ? "one of the four edges is missing" : "one of the eight ranks is missing";
  }
  if (fields.size() > layout.size() && fields[at].empty()) return "there is an extra '/' before " + name;
  if (fields.size() > layout.size() && can_be(layout[at], fmt::format("{}{}", fields[at], fields[at + 1])))
    return "there is an extra '/' within " + name;
  return fmt::format("'{}' stands where {} should", excerpt(fields[at]), name);
}

}  // namespace

bool seem_a_tile(std::span<const std::string_view> fields) {
  const std::size_t as_tile = nearest_tile(fields).faults;
  const std::size_t as_fen = Agreement(fields, fen_layout).faults;
  // After a FEN's ranks may come its other fields, or the pieces in hand.
  const std::string_view last = fields.back().substr(0, fields.back().find_first_of(" ["));
  const bool are_in_hand = fields.size() == 9 && std::all_of(last.begin(), last.end(), [](char c) {
                             return parse_piece(c).has_value();
                           });
  return as_tile <= 2 && !are_in_hand && !can_be('r', last) &&
         (as_tile < as_fen || (as_tile == as_fen && fields.size() != 8) ||
          lacks_a_slash(fields, lefen_layout));
}

std::string describe_miscount(std::span<const std::string_view> fields) {
  const Agreement agreement = nearest_tile(fields);
  return fmt::format("a {} has {} fields separated by '/', but this has {}: {}",
                     agreement.layout == leon_layout ? "LEON" : "LEFEN", agreement.layout.size(),
                     fields.size(), fault_among(fields, agreement));
}

}  // namespace dejaboard::engine
