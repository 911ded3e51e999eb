// What players call a move. Most games have no marks, so some of these can also be seen on the board.
#pragma once

#include <string>
#include <string_view>

namespace dejaboard::engine {

struct Judgement {
  std::string_view name;
  std::string_view in_words;
  /// A move with one of these marks is such a move. Each list has spaces between its items.
  std::string_view marks;
  /// So is one with one of these motifs, or that meets the condition, unless it has one of `other_marks`.
  std::string_view motifs{};
  std::string_view condition{};
  std::string_view other_marks{};
};

/// Throws `InputError` if there is none of that name.
const Judgement& judgement_named(std::string_view name);

/// `Nxf7+ Kxf7` for `Nxf7+!! Kxf7?`, and `*` for `!!`.
std::string without_marks(std::string_view moves);
/// The mark of the first of some moves, or nothing.
std::string first_mark(std::string_view moves);
/// The moves with this mark on the first, and no others. No moves at all stand for any.
std::string with_mark(std::string_view moves, std::string_view mark);

}  // namespace dejaboard::engine
