#include "notation/pockets.hpp"

#include "base/text.hpp"
#include "notation/fen.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {

std::string pocket_letters(const Setup& setup) {
  std::string letters;
  for (const Piece piece : all_pieces) letters.append(setup.pockets[index(piece)], letter_of(piece));
  return letters;
}

std::string to_fen_with_pockets(const Position& position) {
  std::string fen = to_fen(position);
  if (position.variant() != Variant::crazyhouse) return fen;
  const std::size_t board_end = fen.find(' ');
  std::string board;
  int passed = 0;
  for (const char symbol : fen.substr(0, board_end)) {
    board += symbol;
    if (is_digit(symbol)) {
      passed += symbol - '0';
    } else if (symbol != '/') {
      if (position.setup().promoted.contains(Square(passed % 8, 7 - passed / 8))) board += '~';
      ++passed;
    }
  }
  return board + "[" + pocket_letters(position.setup()) + "]" + fen.substr(board_end);
}

}  // namespace dejaboard::engine
