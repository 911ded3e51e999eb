#include "api/summaries/summarise.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "api/forms/request_forms.hpp"
#include "api/most_frequent.hpp"
#include "api/opening_lists.hpp"
#include "api/summaries/score.hpp"
#include "notation/dates.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/san.hpp"
#include "notation/symbols.hpp"
#include "query/spec/derived.hpp"

namespace dejaboard::engine {
namespace {

Score score_by_colour(const ResultCounts& counts) {
  const auto games = [&](Result result) { return counts[static_cast<std::size_t>(result)]; };
  return {games(Result::white_wins), games(Result::draw), games(Result::black_wins), games(Result::unknown)};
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

/// Whether hits are turned to one colour although there is no board to show which.
bool is_flipped_unseen(const SearchSpec& spec, const Query& query) {
  return query.flip && std::none_of(spec.clues.begin(), spec.clues.end(), is_on_board);
}

/// The doer's colour, if it is the same at every match of every game.
std::optional<Color> only_colour_of(const Doer& doer, const Tallies& tallies) {
  // Both sides of a game can be the doer, unless that has to be the subject or the opponent.
  if (!doer.color || !doer.is_subject || tallies.without_one_subject > 0) return std::nullopt;
  if (tallies.black_doers == 0) return Color::white;
  return tallies.black_doers == tallies.outcomes.games() ? std::optional(Color::black) : std::nullopt;
}

PlayedMove for_other_colour(PlayedMove move) {
  const auto opposite_rank = [](Square square) { return Square(square.file(), 7 - square.rank()); };
  move.mover = with_other_color(move.mover);
  move.from = opposite_rank(move.from);
  move.to = opposite_rank(move.to);
  return move;
}

std::string next_moves_note(const SearchSpec& spec, const Query& query, const Tallies& tallies,
                            const Summary& summary) {
  const Doer& doer = query.doer;
  const std::vector<NextMove>& moves = summary.next_moves;
  if (moves.empty()) return "";
  if (is_flipped_unseen(spec, query) && doer.color && !only_colour_of(doer, tallies)) {
    const std::string who = !doer.is_subject   ? "the side that you asked about"
                            : *doer.is_subject ? summary.score.name
                                               : "the opponent";
    return "These moves are written as if " + who + " always had " +
           (doer.color == Color::white ? "White." : "Black.");
  }
  const auto by_black = static_cast<std::size_t>(
      std::count_if(moves.begin(), moves.end(), [](const NextMove& next) { return next.is_black; }));
  if (doer.color || by_black == 0 || by_black == moves.size()) return "";
  return "Either colour can have played it, so the list has White's moves and, with three dots, Black's.";
}

/// Works out where each next move leads.
class NextMoves {
 public:
  NextMoves(const SearchSpec& spec, const Query& query, const Tallies& tallies)
      : spec_(keeping_doer(spec, query.doer)), tallies_(tallies), board_(spec.whole_board()) {
    const std::optional<Color> real = only_colour_of(query.doer, tallies);
    turns_back_ = is_flipped_unseen(spec, query) && real && real != query.doer.color;
    // A shift that had no square to move would move the one that a next move names.
    if (spec_.shift) {
      const std::vector<Alternative> all = alternatives_of(query);
      spec_.shift = std::any_of(all.begin(), all.end(), [](const Alternative& each) {
        return each.asked.files != 0 || each.asked.ranks != 0;
      });
    }
  }

  bool are_on_whole_board() const { return board_.has_value(); }

  /// Names the move, and returns the search that follows it.
  SearchSpec follow(const PlayedMove& played, NextMove& next) const {
    const PlayedMove shown = turns_back_ ? for_other_colour(played) : played;
    next = {bare_san(shown), color_of(shown.mover) == Color::black};
    if (board_) {
      Position position = position_before(played, *board_);
      const std::string promotion =
          played.promotion != Piece::none
              ? std::string{letter_of(make_piece(Color::black, role_of(played.promotion)))}
              : "";
      const ParsedMove parsed = parse_san(
          position, played.castles ? next.move : name_of(played.from) + name_of(played.to) + promotion);
      if (parsed.ok()) {
        next.move = to_san(position, parsed.move);
        position.play(parsed.move);
        next.fen = to_fen(position.board()) + (position.turn() == Color::white ? " w" : " b");
        return moved_to(spec_, position.board(), position.turn());
      }
    }
    return with_next_move(spec_, color_of(played.mover), condition_for(played));
  }

 private:
  static Position position_before(const PlayedMove& played, const Board& board) {
    const Bitboard corners =
        (Bitboard::file(0) | Bitboard::file(7)) & (Bitboard::rank(0) | Bitboard::rank(7));
    return Position(
        {.board = board,
         .turn = color_of(played.mover),
         .castling_rooks = corners,
         .en_passant = played.taken && played.taken != played.to ? std::optional(played.to) : std::nullopt});
  }

  /// A condition for just the moves that were counted as this one. `Nd5` alone would also find `Nxd5`.
  std::string condition_for(const PlayedMove& played) const {
    std::string san = bare_san(played);
    if (played.castles || played.from == played.to) return "move(" + san + ")";
    const bool is_pawn = role_of(played.mover) == Role::pawn;
    // A whole file, as in `exd5`, cannot be shifted up or down.
    if (spec_.shift && is_pawn && played.taken) san = "P" + name_of(played.from) + san.substr(1);
    std::string condition = "move(" + san + ")";
    if (!played.taken) condition += " and not move(*x*)";
    if (spec_.shift && is_pawn && played.promotion == Piece::none) condition += " and not move(*=*)";
    const PlayedMove drop{played.mover, Piece::none, played.to, played.to};
    if (!played.taken && tallies_.next_moves.contains(key_of(drop))) condition += " and not move(*@*)";
    return condition;
  }

  SearchSpec spec_;
  const Tallies& tallies_;
  std::optional<Board> board_;
  /// Every hit was counted with its colours reversed, so the real moves can be shown.
  bool turns_back_ = false;
};

std::vector<NextMove> next_moves_of(const SearchSpec& spec, const Query& query, const Tallies& tallies,
                                    const Scorer& scorer, const CountOutcomes& count) {
  const NextMoves next_moves(spec, query, tallies);
  std::vector<std::pair<std::size_t, std::uint32_t>> order;
  order.reserve(tallies.next_moves.size());
  for (const auto& [key, outcomes] : tallies.next_moves) order.emplace_back(outcomes.games(), key);
  std::sort(order.begin(), order.end(), std::greater());
  if (!next_moves.are_on_whole_board()) order.resize(std::min(order.size(), Summary::most_moves));
  std::vector<NextMove> moves(order.size());
  std::vector<SearchSpec> followers;
  std::vector<Outcomes> outcomes;
  for (std::size_t i = 0; i < order.size(); ++i) {
    followers.push_back(next_moves.follow(move_of(order[i].second), moves[i]));
    outcomes.push_back(tallies.next_moves.at(order[i].second));
  }
  // Other games may reach the next board by another move order, so only a search can count them.
  if (next_moves.are_on_whole_board() && !followers.empty()) outcomes = count(followers);

  const ChangesFrom changes(spec);
  for (std::size_t i = 0; i < moves.size(); ++i) {
    NextMove& next = moves[i];
    next.changes = changes.to(followers[i]);
    next.games = outcomes[i].games();
    next.in_variations = outcomes[i].in_variations;
    next.average_rating = outcomes[i].played.average_rating();
    next.last_played = date_text(outcomes[i].played.last_date());
    next.played = order[i].first;
    next.results = score_by_colour(outcomes[i].drawn);
    next.score = scorer.score_of(outcomes[i]);
  }
  std::erase_if(moves, [](const NextMove& next) { return next.games == 0; });
  return moves;
}

}  // namespace

Summary summarise(const SearchSpec& spec, const Query& query, const Tallies& tallies,
                  const CountOutcomes& count, const Stop& stop) {
  const std::size_t total = tallies.outcomes.games();
  const Scorer scorer(spec, query, tallies);
  Summary summary{.total = total,
                  .results = score_by_colour(tallies.outcomes.drawn),
                  .score = scorer.score_of(tallies.outcomes),
                  .selects_by_result = selects_by_result(query),
                  .next_moves = next_moves_of(spec, query, tallies, scorer, count),
                  .openings = openings_of_hits(tallies.openings, total, query.filter, stop),
                  .players = most_frequent(tallies.players, Summary::most_names),
                  .questions = best_questions(spec, query, total, tallies)};
  summary.next_moves_note = next_moves_note(spec, query, tallies, summary);
  for (const auto& [year, games] : tallies.years()) summary.years.push_back({std::to_string(year), games});
  NameCounts speeds;
  for (std::size_t speed = 1; speed < tallies.speeds.size(); ++speed) {
    if (tallies.speeds[speed] != 0) speeds.add(to_string(static_cast<Speed>(speed)), tallies.speeds[speed]);
  }
  summary.speeds = most_frequent(speeds, speeds.size());
  return summary;
}

}  // namespace dejaboard::engine
