#include "search/near/replay.hpp"

#include <fmt/core.h>

#include <string>

#include "base/text.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

/// "white knight", "black piece", "white rook or white queen".
std::string name_of_set(PieceSet pieces) {
  if (pieces == PieceSet::any_piece()) return "piece";
  for (const Color color : both_colors) {
    if (pieces == PieceSet::of(color)) return fmt::format("{} piece", name_of(color));
  }
  std::string names;
  for (const Piece piece : all_pieces) {
    if (pieces.contains(piece)) names += (names.empty() ? "" : " or ") + name_of(piece);
  }
  return names;
}

Difference describe(const WrongClue& wrong, const Board& board) {
  const Clue& clue = wrong.clue;
  const Piece found = board[clue.square];
  const std::string square = name_of(clue.square);
  const std::string wanted = name_of_set(clue.allowed);
  Difference difference{clue.square, clue.allowed, found, {}, {}};
  if (wrong.mistake.kind == Mistake::Kind::slipped) {
    difference.found_on = wrong.neighbours.last();
    difference.text = fmt::format("the {} was on {}, not {}", name_of(board[*difference.found_on]),
                                  name_of(*difference.found_on), square);
  } else if (wrong.mistake.kind == Mistake::Kind::stale) {
    difference.text =
        fmt::format("the {} was on {} {} earlier", wanted, square, counted((wrong.age + 1) / 2, "move"));
  } else if (found == Piece::none) {
    difference.text = fmt::format("there was no {} on {}", wanted, square);
  } else if (clue.allowed.contains(Piece::none)) {
    difference.text = fmt::format("there was a {} on {}", name_of(found), square);
  } else {
    difference.text = fmt::format("{} had a {}, not a {}", square, name_of(found), wanted);
  }
  return difference;
}

}  // namespace

std::vector<Difference> Replay::differences(const Reading& reading) const {
  std::vector<Difference> all;
  Bitboard explained;
  for_each_wrong_clue(reading, [&](const WrongClue& wrong) {
    const Difference& difference = all.emplace_back(describe(wrong, board_));
    if (difference.found_on) explained |= Bitboard(*difference.found_on);
  });
  // On a whole board a slip also fills a square drawn empty, which is no second difference.
  std::erase_if(all, [&](const Difference& each) {
    return each.expected.contains(Piece::none) && explained.contains(each.square);
  });
  return all;
}

}  // namespace dejaboard::engine
