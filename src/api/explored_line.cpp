#include "api/explored_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/text.hpp"
#include "chess/step.hpp"
#include "dejaboard/error.hpp"
#include "notation/diagram.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/openings.hpp"
#include "notation/pasted.hpp"
#include "notation/san.hpp"
#include "notation/symbols.hpp"
#include "notation/typed_game.hpp"

namespace dejaboard::engine {
namespace {

/// A game that is played move by move, and can be written as a pattern at each of them.
class ExploredLine {
 public:
  explicit ExploredLine(const Position& start) : position_(start) {
    const std::string fen = to_fen(start);
    if (fen == to_fen(Position())) return;
    const bool is_chess960 = start.variant() == Variant::chess960;
    game_.origin = {start.setup(), fen};
    game_.header.variant = is_chess960 ? Variant::chess960 : Variant::from_position;
    pgn_ = fmt::format("{}[FEN \"{}\"]", is_chess960 ? "[Variant \"Chess960\"] " : "", fen);
  }

  const Position& position() const { return position_; }

  /// The position, before any move has been played.
  Json start_json() {
    Json json = position_json(nullptr);
    if (game_.header.variant != Variant::chess960) json["pattern"] = json["fen"];
    return json;
  }

  /// Plays a legal or null move, and describes the position after it.
  Json play(Move move) {
    const std::string number = move_number_label(position_);
    const std::string san = to_san(position_, move);
    const bool is_numbered = position_.turn() == Color::white || game_.plies == 0;
    pgn_.append(pgn_.empty() ? "" : " ").append(is_numbered ? number : "").append(san);
    const bool castles = move.kind == Move::Kind::castle;
    const bool passes = move.kind == Move::Kind::null;
    Json described{{"number", number},
                   {"san", san},
                   {"color", name_of(position_.turn())},
                   {"from", passes ? Json() : Json(name_of(move.from))},
                   {"to", passes ? Json() : Json(name_of(castles ? move.castled_king() : move.to))},
                   {"rook", castles ? Json(name_of(move.to)) : Json()},
                   {"promotion", move.new_role ? Json(std::string{letter_of(*move.new_role)}) : Json()}};
    append_steps(position_, move, game_.steps);
    ++game_.plies;
    position_.play(move);
    return position_json(std::move(described));
  }

 private:
  Json position_json(Json move) {
    name_opening(game_);
    const std::string_view opening = game_.header.opening.by_moves();
    const std::optional<Square> checked =
        position_.in_check() ? position_.king(position_.turn()) : std::nullopt;
    return {{"pattern", pgn_},
            {"fen", to_fen(position_)},
            {"move", std::move(move)},
            {"check", checked ? Json(name_of(*checked)) : Json()},
            {"opening", opening.empty() ? Json() : Json(opening)},
            {"eco", opening.empty() ? Json() : Json(to_string(game_.header.eco))}};
  }

  Position position_;
  /// It is kept for the name of its opening.
  Game game_;
  std::string pgn_;
};

/// What a board's text says of how it came about.
struct LineSoFar {
  /// One for each side that may be the first to move.
  std::vector<Position> starts;
  std::vector<Step> steps{};
};

/// A FEN that leaves out the castling rights gets all those that its board allows.
std::vector<Position> starts_on_board(const Diagram& diagram) {
  Setup setup = parse_fen(to_fen(diagram));
  if (split_words(diagram.fen_fields).size() < 2) {
    const Setup usual = Setup::initial();
    for (const Square corner : usual.castling_rooks) {
      const Square king(4, corner.rank());
      if (setup.board[king] == usual.board[king]) setup.castling_rooks |= Bitboard(corner);
    }
  }
  const Position given(setup);
  if (diagram.sketch.turn || setup.board == Setup::initial().board) return {given};
  setup.turn = opposite(setup.turn);
  const Position other(setup);
  if (given.in_check()) return {given};
  if (other.in_check()) return {other};
  return {given, other};
}

LineSoFar line_so_far(std::string_view board) {
  try {
    const std::string typed = as_typed(board);
    std::optional<Game> game = typed_game(typed);
    // A whole board has slashes between its ranks, so this is moves without numbers, such as `e4 c5`.
    if (!game && !contains(typed, '/')) game = typed_game("1. " + typed);
    if (!game) return {starts_on_board(parse_diagram(board))};
    const Variant variant = game->header.variant;
    if (variant != Variant::standard && variant != Variant::from_position && variant != Variant::chess960)
      throw InputError("moves can be played only by the rules of chess and Chess960");
    if (game->plies > longest_explored_line)
      throw InputError(fmt::format("a line can have up to {} half-moves", longest_explored_line));
    return {{game->start()}, std::move(game->steps)};
  } catch (const InputError& error) {
    throw error.in("board");
  }
}

/// Plays `ahead`, which may begin with either side's move, on the first of `lines` that allows it.
void append_moves_ahead(std::span<const ExploredLine> lines, std::string_view ahead, Json& positions,
                        const Stop& stop) {
  const std::vector<std::string_view> words = split_words(ahead);
  if (words.empty()) return;
  if (positions.size() - 1 + words.size() > longest_explored_line)
    throw InputError(fmt::format("a line can have up to {} half-moves", longest_explored_line)).in("ahead");
  // The dots of `...Rd1` tell the sides apart where both could play the move.
  ExploredLine line = contains(words.front(), "...") ? lines.back() : lines.front();
  for (const std::string_view word : words) {
    stop.check();
    const std::string_view san = word.substr(std::min(word.find_first_not_of("0123456789."), word.size()));
    const ParsedMove parsed = parse_san(line.position(), contains(word, '.') && !san.empty() ? san : word);
    if (!parsed.ok()) throw InputError(explain_fault(line.position(), san.empty() ? word : san)).in("ahead");
    positions.push_back(line.play(parsed.move));
  }
}

}  // namespace

std::string explored_line_json(std::string_view board, std::string_view ahead, const Stop& stop) {
  const LineSoFar so_far = line_so_far(board);
  std::vector<ExploredLine> lines(so_far.starts.begin(), so_far.starts.end());
  ExploredLine& first = lines.front();
  Json positions = Json::array({first.start_json()});
  if (lines.size() > 1) positions[0]["pattern"] = positions[0]["fen"] = to_fen(first.position().board());
  for (std::span<const Step> rest = so_far.steps;
       const std::optional<Move> move = take_move(first.position(), rest);) {
    stop.check();
    positions.push_back(first.play(*move));
  }
  const std::size_t ply = positions.size() - 1;

  Json legal = Json::array();
  for (const ExploredLine& line : lines) {
    if (ply == longest_explored_line) break;
    stop.check();
    for (const Move move : line.position().legal_moves()) legal.push_back(ExploredLine(line).play(move));
  }
  append_moves_ahead(lines, ahead, positions, stop);
  return json_line({{"positions", std::move(positions)}, {"ply", ply}, {"legal", std::move(legal)}});
}

}  // namespace dejaboard::engine
