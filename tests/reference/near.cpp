#include "reference/near.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>
#include <utility>
#include <variant>

#include "reference/terms.hpp"

namespace dejaboard::engine::reference {
namespace {

constexpr int least_cost_of_a_miss = 1024;

/// Costs are in 64ths of a nat, and each is rounded to a 16th.
int nats(double amount) { return 4 * static_cast<int>(std::floor(amount * 16 + 0.5)); }

}  // namespace

/// One square of the pattern, after the transform.
struct SquareClue {
  Square square;
  PieceSet allowed;
  double rarity = 0;
  /// Less than 1 for the usual pieces around a castled king.
  double share = 1;
};

/// A written move, as tests of the move that led to a ply.
struct WrittenMove {
  RecalledMove text;
  PlyTest fits;
  /// Ignoring who moved and whether it captured.
  PlyTest fits_loosely;
};

/// What a story has and a sketch lacks.
struct Story {
  /// Whether the move that led to a ply took the remembered piece to the remembered square.
  PlyTest is_such_a_move;
  std::vector<WrittenMove> written{};
  Color side = Color::white;
  int without_the_move = 0;
  /// If set, the player whom this filter names is expected to have made the move.
  std::optional<GameFilter> expected_mover{};
};

struct NearSearch::Interpretation {
  std::vector<SquareClue> clues{};
  std::optional<Story> story{};
  std::vector<PlyTest> must_hold{};
  std::optional<int> year{};
  /// What every near miss pays: for the transform, and for the choice between sketch and story.
  int fixed_cost = 0;
  bool can_be_exact = false;
};

namespace {

using Interpretation = NearSearch::Interpretation;

// Interpreting the query.

double rarity_among(std::span<const ReplayedGame> games, PieceSet pieces, Square square) {
  const auto with_piece = std::count_if(games.begin(), games.end(), [&](const ReplayedGame& game) {
    return std::any_of(game.positions.begin(), game.positions.end(),
                       [&](const Position& position) { return pieces.contains(position.board()[square]); });
  });
  return std::min(std::log(static_cast<double>(games.size() + 1) / static_cast<double>(with_piece + 1)), 7.0);
}

/// The squares on which the pattern has the usual rook, bishop and pawns of that side's castled king.
std::set<Square> king_shelter(const Pattern& pattern, Color color) {
  std::set<Square> shelter;
  // Squares are named as for White.
  const auto square_at = [&](char file, int rank) {
    return Square(file - 'a', color == Color::white ? rank - 1 : 8 - rank);
  };
  const auto has = [&](Role role, char file, int rank) {
    return pattern[square_at(file, rank)] == PieceSet(make_piece(color, role));
  };
  const auto add = [&](Role role, std::string_view files, int rank) {
    for (const char file : files) {
      if (has(role, file, rank)) shelter.insert(square_at(file, rank));
    }
  };
  for (const bool is_kingside : {true, false}) {
    if (!has(Role::king, is_kingside ? 'g' : 'b', 1) && !has(Role::king, is_kingside ? 'h' : 'c', 1))
      continue;
    add(Role::rook, is_kingside ? "f" : "d", 1);
    add(Role::bishop, is_kingside ? "g" : "b", 2);
    for (const int rank : {2, 3}) add(Role::pawn, is_kingside ? "fgh" : "abc", rank);
  }
  return shelter;
}

PieceSet recoloured(PieceSet pieces, const Transform& transform) {
  return transform.swap_colors ? pieces.with_other_colors() : pieces;
}

std::vector<SquareClue> clues_for(const Query& query, const Transform& transform, bool is_story,
                                  std::span<const ReplayedGame> games) {
  Pattern pattern;
  for (const Square square : all_squares)
    pattern[Laying{transform}.lay(square)] = recoloured(query.pattern()[square], transform);
  std::vector<SquareClue> clues;
  for (const Square square : pattern.constrained()) {
    SquareClue clue{square, pattern[square], rarity_among(games, pattern[square], square)};
    for (const Color color : both_colors) {
      if (const std::set<Square> shelter = king_shelter(pattern, color); shelter.contains(square))
        clue.share = is_story ? 0.8 / static_cast<double>(shelter.size()) : 0.85;
    }
    clues.push_back(clue);
  }
  return clues;
}

/// The piece and the destination of `--move`, or else of a piece list's first piece.
std::optional<MovePattern> remembered_move(const Query& query) {
  if (query.stated("move") == nullptr) {
    const std::optional<Square> first = query.recollection.first_listed;
    if (!first || !query.pattern()[*first].single()) return std::nullopt;
    return MovePattern{.movers = query.pattern()[*first], .to = Bitboard(*first)};
  }
  const MovePattern& written = query.recollection.moves.front().pattern;
  MovePattern move{
      .kind = written.kind, .movers = written.movers, .to = written.to, .castlings = written.castlings};
  if (written.to.several()) {
    move.promotions = written.promotions;
  } else if (const PieceSet drawn = query.pattern()[written.to.first()] & written.movers; drawn.single()) {
    move.movers = drawn;
  }
  return move;
}

Story story_for(const Query& query, const MovePattern& move, const Transform& transform,
                std::span<const ReplayedGame> games) {
  const auto test_of = [&](const MovePattern& pattern) { return check_of({Moved{pattern}}, transform); };
  const bool is_written = query.stated("move") != nullptr;
  const std::optional<Color> mover = query.recollection.mover;
  Story story{test_of(move)};
  for (const RecalledMove& text : is_written ? query.recollection.moves : std::vector<RecalledMove>()) {
    MovePattern loose = text.pattern;
    loose.movers = PieceSet::any_piece();
    loose.captures = false;
    MovePattern exact = text.pattern;
    if (mover && story.written.empty()) exact.movers = exact.movers & PieceSet::of(*mover);
    story.written.push_back({text, test_of(exact), test_of(loose)});
  }
  const bool is_drawn_for_white =
      mover ? mover == Color::white : !(move.movers & PieceSet::of(Color::white)).empty();
  story.side = is_drawn_for_white != transform.swap_colors ? Color::white : Color::black;
  const PieceSet movers = recoloured(move.movers, transform) & PieceSet::of(story.side);
  const double rarity =
      move.to.several() ? 0 : rarity_among(games, movers, Laying{transform}.lay(move.to.first()));
  story.without_the_move = nats((is_written ? 5.5 : 3.5) + 0.25 * rarity);
  for (const GameTest& test : query.filter) {
    const auto* played_by = std::get_if<PlayedBy>(&test);
    const bool names_a_player = played_by != nullptr && !played_by->player.empty() && !played_by->outcome;
    if (is_written && names_a_player && !query.doer.is_subject) story.expected_mover = query.filter;
  }
  return story;
}

/// Everything except the pattern's squares and the move.
std::vector<PlyTest> conditions_for(const Query& query, const Transform& transform) {
  // Turning the board half round moves only what is drawn.
  const Transform of_the_rest = transform == Transform::rotate() ? Transform() : transform;
  std::vector<PlyTest> tests;
  for (const Condition& part : query.position.parts) {
    const auto* stated = std::get_if<Stated>(&part.node);
    if (const auto* squares = std::get_if<Squares>(&part.node)) {
      if (!squares->zones.empty()) tests.push_back(check_of({Squares{{}, squares->zones}}, transform));
    } else if (stated == nullptr || stated->field != "move") {
      const bool is_drawn = std::holds_alternative<Then>(part.node);
      tests.push_back(check_of(part, is_drawn ? transform : of_the_rest, query.filter));
    }
  }
  AnyOf motif;
  for (const Alternative& form : query.motif) motif.parts.push_back({form.condition});
  if (!motif.parts.empty()) tests.push_back(check_of({motif}, of_the_rest, query.filter));
  return tests;
}

// Judging a game.

/// For each ply and square, a number that stays with a piece as it moves.
std::vector<std::array<int, 64>> follow_pieces(const ReplayedGame& game) {
  std::vector<std::array<int, 64>> ids(1);
  std::iota(ids[0].begin(), ids[0].end(), 0);
  for (std::size_t ply = 1; ply < game.positions.size(); ++ply) {
    const PlayedMove& move = game.moves[ply];
    std::array<int, 64> now = ids.back();
    if (move.castles) {
      const bool is_short = move.to.file() == 6;
      const Move castling = game.positions[ply - 1].legal_castling(is_short).value();
      now[index(castling.castled_rook())] = ids.back()[index(castling.to)];
    }
    const bool is_drop = move.from == move.to && !move.castles;
    if (move.mover != Piece::none)
      now[index(move.to)] = is_drop ? 64 + static_cast<int>(ply) : ids.back()[index(move.from)];
    ids.push_back(now);
  }
  return ids;
}

/// Bishop and knight are mistaken for each other, and so are rook and queen.
bool is_mistaken_for(Piece piece, PieceSet allowed) {
  for (const auto& [one, other] : {std::pair(Role::bishop, Role::knight),
                                   {Role::knight, Role::bishop},
                                   {Role::rook, Role::queen},
                                   {Role::queen, Role::rook}}) {
    if (piece != Piece::none && role_of(piece) == one)
      return allowed.contains(make_piece(color_of(piece), other));
  }
  return false;
}

/// The total for the clues that are wrong at `ply`, or nothing if all are right.
std::optional<int> cost_of_clues(const Interpretation& way, const ReplayedGame& game,
                                 const std::vector<std::array<int, 64>>& ids, std::size_t ply) {
  const bool is_story = way.story.has_value();
  const Board& board = game.positions[ply].board();
  // Each piece explains one clue only, and the clues that are right have the first claim.
  std::vector<int> used;
  for (const SquareClue& clue : way.clues) {
    if (!clue.allowed.contains(Piece::none) && clue.allowed.contains(board[clue.square]))
      used.push_back(ids[ply][index(clue.square)]);
  }
  std::optional<int> total;
  for (const SquareClue& clue : way.clues) {
    if (clue.allowed.contains(board[clue.square])) continue;
    if (clue.allowed.contains(Piece::none)) {
      total = total.value_or(0) + nats(is_story ? 0.625 : 2);
      continue;
    }
    const auto cost = [&](double base, double by_rarity) {
      return nats(clue.share * (base + by_rarity * clue.rarity));
    };
    const int unexplained = is_story ? cost(2.125, 0.38) : cost(7.25, 0.75);
    const int similar_piece = is_story ? cost(1.5, 0.09) : cost(5, 0.3);
    const int one_square_off = is_story ? cost(1.625, 0.125) : cost(4.5, 0.4);
    const int another_time = is_story ? cost(0, 0.045) : cost(4, 0.15);

    // Of equally cheap explanations, the first one tried wins.
    int least = unexplained;
    std::optional<int> explainer;
    const auto consider = [&](int amount, std::size_t when, Square where) {
      if (amount >= least || std::count(used.begin(), used.end(), ids[when][index(where)]) > 0) return;
      least = amount;
      explainer = ids[when][index(where)];
    };
    if (is_mistaken_for(board[clue.square], clue.allowed)) consider(similar_piece, ply, clue.square);
    for (const Square square : reach(Role::king, clue.square)) {
      if (clue.allowed.contains(board[square])) consider(one_square_off, ply, square);
    }
    for (std::size_t away = 1; away <= 24; ++away) {
      const int amount = another_time + static_cast<int>(away) * nats(0.1875);
      if (amount >= least) break;
      // Before the start, the subtraction wraps round to a ply beyond the end.
      for (const std::size_t when : {ply - away, ply + away}) {
        if (when < game.positions.size() && clue.allowed.contains(game.positions[when].board()[clue.square]))
          consider(amount, when, clue.square);
      }
    }
    if (explainer) used.push_back(*explainer);
    total = total.value_or(0) + least;
  }
  return total;
}

int points(Piece piece) {
  return piece == Piece::none ? 0 : std::array{1, 3, 3, 5, 9, 0}[index(role_of(piece))];
}

/// Whether the mover has lost material two plies later, or has offered the piece to a cheaper one.
bool is_sacrifice(const ReplayedGame& game, std::size_t ply) {
  const PlayedMove& move = game.moves[ply];
  const auto balance = [&](int offset) {
    const int when =
        std::clamp(static_cast<int>(ply) + offset, 0, static_cast<int>(game.positions.size()) - 1);
    int sum = 0;
    for (const Square square : all_squares) {
      const Piece piece = game.positions[static_cast<std::size_t>(when)].board()[square];
      sum += PieceSet::of(color_of(move.mover)).contains(piece) ? points(piece) : -points(piece);
    }
    return sum;
  };
  if (balance(2) < balance(-1) && balance(2) < balance(-2)) return true;
  if (points(game.positions[ply - 1].board()[move.to]) >= points(move.mover)) return false;
  for (const Role role : {Role::pawn, Role::knight, Role::bishop, Role::rook}) {
    const bool is_cheaper = points(make_piece(Color::white, role)) < points(move.mover);
    if (is_cheaper && game.positions[ply].origins(role, move.to).any()) return true;
  }
  return false;
}

int number_of_move(const ReplayedGame& game, std::size_t ply) {
  return game.positions[ply - 1].setup().move_number;
}

bool ends_in_mate_at(const ReplayedGame& game, std::size_t ply) {
  return ply + 1 == game.positions.size() && game.positions[ply].is_checkmate();
}

bool is_as_written(const WrittenMove& move, const ReplayedGame& game, std::size_t ply) {
  return ply < game.positions.size() && move.fits(game, ply) &&
         (!move.text.number || *move.text.number == number_of_move(game, ply)) &&
         (!move.text.checks || game.positions[ply].in_check()) &&
         (!move.text.mates || ends_in_mate_at(game, ply));
}

/// For taking the move that led to `ply` to be the remembered one.
int cost_of_move(const Story& story, const ReplayedGame& game, std::size_t ply) {
  int cost = is_sacrifice(game, ply) ? 0 : nats(2.75);
  if (color_of(game.moves[ply].mover) != story.side) cost += nats(1.25);
  if (story.written.empty()) return cost;
  const RecalledMove& text = story.written.front().text;
  // A mark that was left out is a mistake only if the move names its square.
  const auto is_wrong = [&](bool written, bool played) {
    return written ? !played : played && !text.pattern.to.several();
  };
  if (is_wrong(text.pattern.captures, game.moves[ply].taken.has_value())) cost += nats(2.75);
  if (is_wrong(text.checks || text.mates, game.positions[ply].in_check())) cost += nats(1.5);
  if (text.mates && !ends_in_mate_at(game, ply)) cost += nats(1.5);
  if (!story.written.front().fits_loosely(game, ply)) cost += nats(1.5);
  if (text.number) cost += nats(0.25) * std::min(std::abs(*text.number - number_of_move(game, ply)), 10);
  for (std::size_t later = 1; later < story.written.size(); ++later) {
    if (!is_as_written(story.written[later], game, ply + later)) cost += nats(1.5);
  }
  return cost;
}

/// For each ply, the cost of the best of the game's moves, or of doing without one.
std::vector<int> move_costs_by_ply(const Story& story, const ReplayedGame& game) {
  std::vector<int> costs(game.positions.size(), story.without_the_move);
  for (std::size_t played = 1; played < costs.size(); ++played) {
    if (!story.is_such_a_move(game, played)) continue;
    const int cost = cost_of_move(story, game, played);
    for (std::size_t ply = 0; ply < costs.size(); ++ply)
      costs[ply] =
          std::min(costs[ply], cost + 6 * std::abs(static_cast<int>(ply) - static_cast<int>(played)));
  }
  return costs;
}

int cost_of_header(const Interpretation& way, const ReplayedGame& game) {
  const GameHeader& header = game.header;
  const int year = static_cast<int>(header.time.year());
  int cost = 0;
  if (way.year && year == 0) cost += nats(3);
  for (int off = 1; way.year && year != 0 && off <= std::min(std::abs(year - *way.year), 16); ++off)
    cost += nats(off <= 3 ? 0.125 : 0.625);
  if (!way.story) return cost;

  const Story& story = *way.story;
  if (header.result != (story.side == Color::white ? Result::white_wins : Result::black_wins))
    cost += nats(3);
  if (!game.positions.back().is_checkmate()) cost += nats(0.25);
  if (story.expected_mover && !is_seated(header, *story.expected_mover, {}, story.side)) cost += nats(2.5);
  int rating = std::min(header.white_elo, header.black_elo);
  if (rating == 0) rating = year != 0 && year < 1985 ? 2650 : 2400;
  cost += (2700 - std::clamp(rating, 2300, 2700)) * 5 / 8;
  return cost + std::clamp(year == 0 ? 2010 : year, 1920, 2010) - 1920;
}

/// For a long game and, in a sketch, a crowded board: both fit by chance more easily.
int cost_of_chance(const Interpretation& way, const ReplayedGame& game, std::size_t ply) {
  const double plies = std::clamp(static_cast<double>(game.positions.size() - 1), 30.0, 399.0);
  const double pieces = std::max(game.positions[ply].occupied().count(), 10);
  return nats(1.625 * std::log(plies / 30)) + (way.story ? 0 : nats(5 * std::log(pieces / 10)));
}

/// If the clues are the whole board of an endgame, for each piece too many or too few.
int cost_of_other_endgame(const Interpretation& way, const Board& board) {
  int kings = 0;
  int officers = 0;
  std::map<std::pair<Color, int>, int> surplus;
  const auto add = [&](Piece piece, int count) {
    if (points(piece) > 1) surplus[{color_of(piece), points(piece)}] += count;
  };
  for (const SquareClue& clue : way.clues) {
    const std::optional<Piece> drawn = clue.allowed.single();
    if (!drawn) return 0;
    kings += static_cast<int>(drawn == Piece::white_king || drawn == Piece::black_king);
    officers += static_cast<int>(points(*drawn) > 1);
    add(*drawn, -1);
    add(board[clue.square], 1);
  }
  if (way.clues.size() < 64 || kings != 2 || officers > 6) return 0;
  int cost = 0;
  for (const auto& [kind, count] : surplus) cost += std::abs(count) * nats(kind.second == 9 ? 20 : 10);
  return cost;
}

bool has_written_moves_at(const Interpretation& way, const ReplayedGame& game, std::size_t ply) {
  for (std::size_t i = 0; way.story && i < way.story->written.size(); ++i) {
    if (!way.story->is_such_a_move(game, ply) || !is_as_written(way.story->written[i], game, ply + i))
      return false;
  }
  return true;
}

}  // namespace

NearSearch::NearSearch(const Query& query, std::span<const ReplayedGame> games) {
  const std::optional<MovePattern> move = remembered_move(query);
  const bool may_be_either = move && query.stated("move") == nullptr;
  for (const bool is_story : {true, false}) {
    if (!may_be_either && is_story != move.has_value()) continue;
    const double turned = is_story ? 6 : 4;
    const double flipped = query.flip ? 0 : is_story ? 4.5 : 3;
    const double mirrored = query.mirror ? 0 : turned;
    for (const auto& [transform, amount] :
         {std::pair(Transform(), 0.0),
          {Transform::flip(), flipped},
          {Transform::mirror(), mirrored},
          {Transform::rotate(), turned},
          {Transform::flip_and_mirror(), std::min(flipped + mirrored, turned)}}) {
      Interpretation way{.clues = clues_for(query, transform, is_story, games),
                         .must_hold = conditions_for(query, transform),
                         .year = query.recollection.year,
                         .fixed_cost = nats(amount),
                         .can_be_exact = amount == 0};
      if (is_story) way.story = story_for(query, *move, transform, games);
      if (is_story && way.clues.empty() && way.must_hold.empty()) way.must_hold = {way.story->is_such_a_move};
      if (may_be_either && is_story)
        way.fixed_cost += nats(std::max(0.0, 2.5 * static_cast<double>(way.clues.size()) - 11));
      if (may_be_either && !is_story) {
        // The story ranks a piece list's exact matches, and the sketch pays the smallest cost that there is.
        way.fixed_cost += nats(1.0 / 16);
        way.can_be_exact = false;
      }
      interpretations_.push_back(std::move(way));
    }
  }
}

NearSearch::~NearSearch() = default;

std::optional<std::uint32_t> NearSearch::cost_of(const ReplayedGame& game) const {
  const std::vector<std::array<int, 64>> ids = follow_pieces(game);
  std::optional<std::uint32_t> least;
  for (const Interpretation& way : interpretations_) {
    const int of_header = cost_of_header(way, game);
    const std::vector<int> of_move =
        way.story ? move_costs_by_ply(*way.story, game) : std::vector<int>(game.positions.size());
    for (std::size_t ply = 0; ply < game.positions.size(); ++ply) {
      const auto holds = [&](const PlyTest& test) { return test(game, ply); };
      if (!std::all_of(way.must_hold.begin(), way.must_hold.end(), holds)) continue;
      const std::optional<int> of_clues = cost_of_clues(way, game, ids, ply);
      const bool is_exact = way.can_be_exact && !of_clues && has_written_moves_at(way, game, ply);
      const auto cost = static_cast<std::uint32_t>(
          is_exact
              ? std::min((of_header + of_move[ply]) / 2, least_cost_of_a_miss - 1)
              : least_cost_of_a_miss + way.fixed_cost + of_header + of_move[ply] + of_clues.value_or(0) +
                    cost_of_chance(way, game, ply) + cost_of_other_endgame(way, game.positions[ply].board()));
      least = std::min(least.value_or(cost), cost);
    }
  }
  return least;
}

}  // namespace dejaboard::engine::reference
