// The names and codes of openings: from a game's moves, or from chess.com's address.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "chess/game.hpp"
#include "notation/opening_book.hpp"

namespace dejaboard::engine {

/// What the book says of a position.
struct OpeningLabel {
  Opening opening = Opening::none;
  Eco eco;

  bool operator==(const OpeningLabel&) const = default;
};

/// The positions that a book's lines pass through. Immutable.
class OpeningPositions {
 public:
  /// A game that has been out of the book for more steps than this is not followed further.
  static constexpr std::size_t longest_detour = 10;

  /// The book must outlive this. Throws `std::logic_error` if it has an illegal move.
  explicit OpeningPositions(const OpeningBook& book);

  /// The label of the last of these positions that the game reaches, by any order of moves. A game from a
  /// set-up position that is not among them is taken to be up to two plies past one. There is no label under
  /// other rules than those of chess.
  OpeningLabel label_of(const Game& game) const;

 private:
  struct Entry {
    std::uint32_t check = 0;
    OpeningLabel label;
  };
  static constexpr std::size_t capacity = 16'384;

  std::size_t place_of(std::uint64_t hash) const;
  Opening name_after(Opening before, Opening reached) const;

  const OpeningBook& book_;
  /// By `Opening`, a bit for each of the book's mergers that may lead from it, and for each that may lead to
  /// it.
  std::vector<std::uint32_t> merges_from_;
  std::vector<std::uint32_t> merges_to_;
  /// Open addressing in a table that stays in the cache, since every imported game is looked up.
  std::array<Entry, capacity> entries_{};
  /// A bit for each position, by its hash. Most positions that the book lacks need no more than this.
  std::bitset<8 * capacity> may_have_;
};

/// Adds the built-in book's name for the game's moves to its header, and the book's code if it has none.
void name_opening(Game& game);

/// The name in chess.com's address of an opening, without the moves that follow it.
std::string opening_in_address(std::string_view address);

}  // namespace dejaboard::engine
