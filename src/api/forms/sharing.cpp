#include "api/forms/sharing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "notation/addresses.hpp"
#include "notation/dates.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/san.hpp"

namespace dejaboard::engine {
namespace {

using BareMoves = std::vector<std::string>;

/// Readers need no sign for check or mate, and an address would have to escape it.
std::string bare_san(const Position& position, Move move) {
  std::string san = to_san(position, move);
  if (san.ends_with('+') || san.ends_with('#')) san.pop_back();
  return san;
}

BareMoves bare_main_line(const Game& game, const Stop& stop) {
  BareMoves moves;
  Position position = game.start();
  for (std::span<const Step> steps = game.steps;
       const std::optional<Move> move = take_move(position, steps);) {
    stop.check();
    moves.push_back(bare_san(position, *move));
    position.play(*move);
  }
  return moves;
}

std::string public_tags(const Game& game) {
  const GameHeader& header = game.header;
  std::string tags;
  const auto add = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) append_tag(tags, name, value);
  };
  const auto rating = [](unsigned elo) { return elo == 0 ? std::string() : std::to_string(elo); };
  std::string date = date_text(header.time);
  std::replace(date.begin(), date.end(), '-', '.');
  add("White", header.white);
  add("Black", header.black);
  add("WhiteElo", rating(header.white_elo));
  add("BlackElo", rating(header.black_elo));
  add("Event", header.event);
  add("Date", date);
  // Only a game's page is surely public. An unlisted study, or any other address, is a secret of those who
  // know it.
  if (const std::optional<SiteGame> online = recognise_game_url(header.url); online && header.chapter == 0)
    add("Site", online->url());
  if (header.variant != Variant::standard) add("Variant", tag_value(header.variant));
  add("FEN", game.origin.fen());
  return tags;
}

/// `line` is every move from the start to the end of the line that `position` is in.
std::optional<std::string> lichess_analysis(const Game& game, const BareMoves& line, const Position& position,
                                            const SharedPlace& place) {
  // Lichess reads no more of a PGN in an address than this.
  constexpr std::size_t longest_pgn = 5000;
  constexpr std::string_view board = "https://lichess.org/analysis";
  const Variant variant = game.header.variant;
  const std::string_view color = place.side == Color::black ? "black" : "white";

  std::string moves = fmt::to_string(fmt::join(line, "_"));
  replace_all(moves, "=", "%3D");
  if (variant == Variant::standard && game.origin.is_usual() && !moves.empty() &&
      moves.size() <= longest_pgn && !contains(moves, "--"))
    return fmt::format("{}/pgn/{}?color={}#{}", board, moves, color, place.ply);

  // A FEN of six fields has neither the pockets nor the checks that were given.
  if (variant == Variant::bughouse || variant == Variant::crazyhouse || variant == Variant::three_check)
    return std::nullopt;
  std::string fen = to_fen(position);
  std::replace(fen.begin(), fen.end(), ' ', '_');
  return fmt::format("{}/{}/{}?color={}", board,
                     to_string(variant == Variant::from_position ? Variant::standard : variant), fen, color);
}

}  // namespace

Sharing sharing_of(const Game& game, const SharedPlace& place, const Stop& stop) {
  const BareMoves main_line = bare_main_line(game, stop);
  const std::vector<std::string_view> written = split_words(place.variation);
  const std::size_t branch = written.empty() ? main_line.size() : place.branch;
  if (branch > main_line.size())
    throw InputError({Field{"branch"}, fmt::format(" must be from 0 to {} for this game", main_line.size())});
  if (place.ply > branch + written.size())
    throw InputError(
        {Field{"ply"}, fmt::format(" must be from 0 to {} for this line", branch + written.size())});

  const std::size_t played = std::min(place.ply, branch);
  const Position last_played = game.position_at(played);
  Position shared = last_played;
  Position position = game.position_at(branch);
  BareMoves line = main_line;
  line.resize(branch);
  for (const std::string_view text : written) {
    stop.check();
    const ParsedMove parsed = parse_san(position, text);
    if (!parsed.ok()) throw InputError(explain_fault(position, text)).in("variation");
    line.push_back(bare_san(position, parsed.move));
    position.play(parsed.move);
    if (line.size() == place.ply) shared = position;
  }

  BareMoves words = main_line.empty() ? line : main_line;
  if (!written.empty() && !main_line.empty()) {
    // A variation replaces a move. So one that goes on after the game's last move begins by repeating it.
    const std::size_t replaced = std::min(branch, main_line.size() - 1);
    words.insert(words.begin() + static_cast<std::ptrdiff_t>(replaced) + 1,
                 fmt::format("({}{})", move_number_label(game.position_at(replaced)),
                             fmt::join(std::span(line).subspan(replaced), " ")));
  }
  words.emplace_back(to_string(game.header.result));
  return {fmt::format("{}\n{}", public_tags(game), fmt::join(words, " ")),
          link_to_move(game.header, last_played, played), lichess_analysis(game, line, shared, place)};
}

}  // namespace dejaboard::engine
