#include "search/material.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "notation/input_error.hpp"
#include "notation/symbols.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"

namespace dejaboard {
namespace {

void read_side(std::string_view text, Color color, Material& material) {
  while (!(text = trim(text)).empty()) {
    const std::optional<Role> role = parse_role(to_upper(text.front()));
    if (!role) {
      throw InputError(fmt::format("'{}' among the {} men is not one of K, Q, R, B, N and P",
                                   first_character(text), name_of(color)));
    }
    text.remove_prefix(1);
    const std::size_t piece = index(make_piece(color, *role));
    const bool any_number = consume(text, "*");
    const bool open_ended = any_number || consume(text, "+");
    const auto raise = [](std::uint8_t& count, int by) {
      count = static_cast<std::uint8_t>(std::min<int>(count + by, Material::unlimited));
    };
    raise(material.least[piece], any_number ? 0 : 1);
    raise(material.most[piece], open_ended ? Material::unlimited : 1);
  }
}

}  // namespace

Material Material::parse(std::string_view text) {
  const std::size_t versus = text.find_first_of("vV");
  if (versus == std::string_view::npos) {
    throw InputError(
        fmt::format("'{}' needs White's men, a v, then Black's, as in 'KRP* v KR'", excerpt(text)));
  }
  std::string_view black = text.substr(versus + 1);
  if (consume(black, "s")) consume(black, ".");
  Material material;
  read_side(text.substr(0, versus), Color::white, material);
  read_side(black, Color::black, material);
  return material;
}

Material Material::with_other_colors() const {
  Material swapped;
  for (const Piece piece : all_pieces) {
    swapped.least[index(with_other_color(piece))] = least[index(piece)];
    swapped.most[index(with_other_color(piece))] = most[index(piece)];
  }
  return swapped;
}

Material Material::within(const Material& other) const {
  Material both;
  for (std::size_t piece = 0; piece < content_count; ++piece) {
    both.least[piece] = std::max(least[piece], other.least[piece]);
    both.most[piece] = std::min(most[piece], other.most[piece]);
  }
  return both;
}

bool Material::matches(const Board& board) const {
  std::array<std::uint8_t, content_count> counts{};
  for (const Square square : all_squares) ++counts[index(board[square])];
  return std::all_of(all_pieces.begin(), all_pieces.end(), [&](Piece piece) {
    return counts[index(piece)] >= least[index(piece)] && counts[index(piece)] <= most[index(piece)];
  });
}

}  // namespace dejaboard
