#include "api/summaries/summarise.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "api/forms/request_forms.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/san.hpp"
#include "notation/symbols.hpp"
#include "query/spec/derived.hpp"

namespace dejaboard::engine {
namespace {

void add_results(Score& score, const ResultCounts& counts) {
  score.unknown += counts[static_cast<std::size_t>(Result::unknown)];
  score.white += counts[static_cast<std::size_t>(Result::white_wins)];
  score.black += counts[static_cast<std::size_t>(Result::black_wins)];
  score.draw += counts[static_cast<std::size_t>(Result::draw)];
}

std::optional<Board> only_board(const Pattern& pattern) {
  Board board;
  for (const Square square : all_squares) {
    if (!pattern[square].single()) return std::nullopt;
    board[square] = *pattern[square].single();
  }
  return board;
}

/// A move in SAN, as far as that is possible without the position: `Nd2`, never `Nbd2+`.
std::string bare_san(const PlayedMove& move) {
  if (move.castles) return move.to.file() >= 4 ? "O-O" : "O-O-O";
  const auto letter = [](Piece piece) {
    return std::string{letter_of(make_piece(Color::white, role_of(piece)))};
  };
  if (move.from == move.to) return letter(move.mover) + "@" + name_of(move.to);
  const std::string mover = role_of(move.mover) != Role::pawn ? letter(move.mover)
                            : move.taken                      ? std::string{file_letter(move.from.file())}
                                                              : "";
  return mover + (move.taken ? "x" : "") + name_of(move.to) +
         (move.promotion != Piece::none ? "=" + letter(move.promotion) : "");
}

/// Maps all the moves that `bare_san` writes alike to one of them, so that they are counted together.
PlayedMove as_written(PlayedMove move) {
  if (move.taken) move.taken = move.to;
  if (move.castles) move.to = Square(move.to.file() >= 4 ? 6 : 2, 0);
  const bool names_file = role_of(move.mover) == Role::pawn && move.taken;
  if (move.from != move.to || move.castles)
    move.from = Square(names_file ? move.from.file() : 0, 7 - move.to.rank());
  return move;
}

/// Names the move, and sets `leads_to` to the search that follows it.
NextMove next_move_of(const PlayedMove& played, const std::optional<Board>& board, SearchSpec& leads_to) {
  NextMove next{bare_san(played), color_of(played.mover) == Color::black};
  const auto as_condition = [&] {
    leads_to = with_next_move(std::move(leads_to), color_of(played.mover), next.move);
    return next;
  };
  if (!board) return as_condition();
  const Bitboard corners = (Bitboard::file(0) | Bitboard::file(7)) & (Bitboard::rank(0) | Bitboard::rank(7));
  Position position(
      {.board = *board,
       .turn = color_of(played.mover),
       .castling_rooks = corners,
       .en_passant = played.taken && played.taken != played.to ? std::optional(played.to) : std::nullopt});
  const std::string promotion =
      played.promotion != Piece::none
          ? std::string{letter_of(make_piece(Color::black, role_of(played.promotion)))}
          : "";
  const ParsedMove parsed =
      parse_san(position, played.castles ? next.move : name_of(played.from) + name_of(played.to) + promotion);
  if (!parsed.ok()) return as_condition();
  next.move = to_san(position, parsed.move);
  position.play(parsed.move);
  next.fen = to_fen(position.board()) + (position.turn() == Color::white ? " w" : " b");
  leads_to = moved_to(std::move(leads_to), position.board(), position.turn());
  return next;
}

std::vector<NextMove> next_moves_of(const SearchSpec& spec, const Tallies& tallies) {
  const std::optional<Board> board = only_board(spec.pattern().pattern);
  std::unordered_map<std::uint32_t, NextMove> counted;
  for (const auto& [key, counts] : tallies.next_moves) {
    NextMove& next = counted[board ? key : key_of(as_written(move_of(key)))];
    add_results(next.results, counts);
    next.games += std::accumulate(counts.begin(), counts.end(), std::size_t{0});
  }
  std::vector<std::pair<std::size_t, std::uint32_t>> order;
  order.reserve(counted.size());
  for (const auto& [key, next] : counted) order.emplace_back(next.games, key);
  std::sort(order.begin(), order.end(), std::greater());
  if (!board) order.resize(std::min(order.size(), Summary::most_moves));
  const ChangesFrom changes(spec);
  std::vector<NextMove> moves;
  for (const auto& [games, key] : order) {
    SearchSpec leads_to = spec;
    NextMove& next = moves.emplace_back(next_move_of(move_of(key), board, leads_to));
    next.changes = changes.to(leads_to);
    next.games = games;
    next.results = counted[key].results;
  }
  return moves;
}

}  // namespace

std::vector<Counted> most_frequent(const NameCounts& names, std::size_t count) {
  std::vector<Counted> first;
  for (const auto& [name, games] : names.most_frequent(count)) first.push_back({std::string(name), games});
  return first;
}

Summary summarise(const SearchSpec& spec, const Query& query, std::size_t total, const Tallies& tallies) {
  Summary summary{.total = total,
                  .next_moves = next_moves_of(spec, tallies),
                  .openings = most_frequent(tallies.openings, Summary::most_names),
                  .players = most_frequent(tallies.players, Summary::most_names),
                  .questions = best_questions(spec, query, total, tallies)};
  add_results(summary.results, tallies.results);
  for (const auto& [year, games] : tallies.years()) summary.years.push_back({std::to_string(year), games});
  NameCounts speeds;
  for (std::size_t speed = 1; speed < tallies.speeds.size(); ++speed) {
    if (tallies.speeds[speed] != 0) speeds.add(to_string(static_cast<Speed>(speed)), tallies.speeds[speed]);
  }
  summary.speeds = most_frequent(speeds, speeds.size());
  return summary;
}

}  // namespace dejaboard::engine
