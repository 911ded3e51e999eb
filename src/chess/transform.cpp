#include "chess/transform.hpp"

#include <cassert>

#include "base/text.hpp"

namespace dejaboard::engine {

bool Transform::fits(Bitboard squares) const {
  for (const Square square : squares) {
    if (!Square::exists(file_of(square), rank_of(square))) return false;
  }
  return true;
}

Square Transform::apply(Square square) const {
  assert(fits(Bitboard(square)));
  return {file_of(square), rank_of(square)};
}

Bitboard Transform::apply(Bitboard squares) const {
  Bitboard moved;
  for (const Square square : squares) moved |= Bitboard(apply(square));
  return moved;
}

Sketch Transform::apply(const Sketch& sketch) const {
  Sketch moved;
  for (const Square square : sketch.pattern.constrained())
    moved.pattern[apply(square)] = apply(sketch.pattern[square]);
  for (const Zone& zone : sketch.zones) moved.zones.push_back({apply(zone.pieces), apply(zone.squares)});
  if (sketch.turn) moved.turn = apply(*sketch.turn);
  return moved;
}

std::vector<std::string> Transform::names() const {
  std::vector<std::string> names;
  if (swap_colors) names.emplace_back("flip");
  if (reverse_files) names.emplace_back(reverse_ranks && !swap_colors ? "rotate" : "mirror");
  if (files != 0 || ranks != 0) names.emplace_back("shift");
  return names;
}

std::vector<std::string> Transform::descriptions() const {
  std::vector<std::string> words;
  if (swap_colors) words.emplace_back("colours reversed");
  if (reverse_files) {
    words.emplace_back(reverse_ranks && !swap_colors ? "the board was turned half round"
                                                     : "mirrored left to right");
  }
  const auto distance = [](int steps, const char* unit) {
    return "moved " + counted(static_cast<std::size_t>(std::abs(steps)), unit);
  };
  if (files != 0) words.push_back(distance(files, "file") + (files > 0 ? " right" : " left"));
  if (ranks != 0) words.push_back(distance(ranks, "rank") + (ranks > 0 ? " up" : " down"));
  return words;
}

std::optional<Square> Transform::undo(Square square) const {
  const int file = square.file() - files;
  const int rank = square.rank() - ranks;
  if (!Square::exists(file, rank)) return std::nullopt;
  return Square(reverse_files ? 7 - file : file, reverse_ranks ? 7 - rank : rank);
}

}  // namespace dejaboard::engine
