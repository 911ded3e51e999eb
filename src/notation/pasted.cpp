#include "notation/pasted.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/addresses.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

std::string with_plain_spaces(std::string_view text) {
  std::string plain(text);
  for (const std::string_view space : {"\u00a0", "\u2007", "\u2009", "\u202f"})
    replace_all(plain, space, " ");
  for (const std::string_view unseen : {"\u200b", "\ufe0e", "\ufe0f", "\ufeff"})
    replace_all(plain, unseen, "");
  return plain;
}

std::string_view without_quotes(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> quotes{
      {{"\"", "\""}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}}};
  for (const auto& [open, close] : quotes) {
    if (std::string_view inside = text; consume(inside, open) && inside.ends_with(close))
      return trim(inside.substr(0, inside.size() - close.size()));
  }
  return text;
}

std::string_view without_label(std::string_view text) {
  const bool has_label =
      to_lower(text.substr(0, 3)) == "fen" && text.size() > 3 && contains(":= \t", text[3]);
  return has_label ? text.substr(std::min(text.find_first_not_of(":= \t\r\n", 3), text.size())) : text;
}

std::string unescaped(std::string_view part) {
  std::string text;
  for (std::size_t at = 0; at < part.size(); ++at) {
    const auto code = part[at] == '%' && at + 2 < part.size()
                          ? parse_number<unsigned char>(part.substr(at + 1, 2), 16)
                          : std::nullopt;
    text += code ? static_cast<char>(*code) : part[at];
    at += code ? 2 : 0;
  }
  return text;
}

/// Makes moves from an address, such as `e4_e5`, begin with `1.`, which is how `parse_diagram` tells moves
/// from a piece list.
std::string as_moves(std::string moves) {
  std::replace(moves.begin(), moves.end(), '_', ' ');
  return moves.starts_with('1') || moves.starts_with('[') ? moves : "1. " + moves;
}

/// Returns the FEN or the moves in the address of an analysis board or editor. `address` is the part after
/// the host.
std::optional<std::string> board_in(std::string_view address) {
  address = address.substr(0, address.find('#'));
  std::string_view path = address.substr(0, address.find('?'));
  std::string query(address.substr(path.size()));
  std::replace(query.begin(), query.end(), '+', ' ');
  for (std::string_view parameter : split_words(query, "?&")) {
    if (consume(parameter, "fen=")) return unescaped(parameter);
    if (consume(parameter, "pgn=") || consume(parameter, "moveList=")) return as_moves(unescaped(parameter));
  }
  if (consume(path, "analysis/pgn/")) {
    std::string moves = unescaped(path);
    std::replace(moves.begin(), moves.end(), '+', ' ');
    return as_moves(moves);
  }
  if (!consume(path, "analysis/") && !consume(path, "editor/")) return std::nullopt;
  if (const std::string_view first = path.substr(0, path.find('/')); parse_variant(first))
    path.remove_prefix(std::min(first.size() + 1, path.size()));
  std::string board = unescaped(path);
  return std::count(board.begin(), board.end(), '/') >= 7 ? std::optional(board) : std::nullopt;
}

std::string with_letters_for_figurines(std::string text) {
  constexpr std::array<std::string_view, 12> figurines{"♙", "♘", "♗", "♖", "♕", "♔",
                                                       "♟", "♞", "♝", "♜", "♛", "♚"};
  for (const Piece piece : all_pieces)
    replace_all(text, figurines[index(piece) - 1], std::string{letter_of(piece)});
  return text;
}

}  // namespace

std::string as_typed(std::string_view pasted) {
  const std::string spaced = with_plain_spaces(pasted);
  std::string text(without_quotes(without_label(without_quotes(trim(spaced)))));
  if (std::string_view address = text;
      consume_host(address, "lichess.org") || consume_host(address, "chess.com")) {
    if (recognise_game_url(text)) {
      throw InputError(
          fmt::format("that is a game's address, not a board; to see the game, run 'dejaboard show {}'",
                      excerpt(text, 100)));
    }
    const std::optional<std::string> board = board_in(address);
    if (!board)
      throw InputError(
          fmt::format("the address {} holds no board; paste the position's FEN", excerpt(text, 100)));
    text = trim(*board);
  }
  if (text.starts_with("1 ")) text.insert(1, ".");
  // In moves a figurine stands for either side's piece, and `parse_san` reads it so.
  if (text.starts_with("1.") || leading_tag(text)) return text;
  std::replace(text.begin(), text.end(), '_', ' ');
  return with_letters_for_figurines(std::move(text));
}

}  // namespace dejaboard::engine
