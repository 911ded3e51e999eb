#include "chess/ending.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

namespace dejaboard::engine {
namespace {

bool has_usual_goal(Variant variant) {
  return variant == Variant::standard || variant == Variant::chess960 || variant == Variant::from_position ||
         variant == Variant::crazyhouse;
}

bool cannot_mate(const Position& position) {
  const auto all = [&](Role role) {
    return position.pieces(Color::white, role) | position.pieces(Color::black, role);
  };
  const Bitboard non_kings = position.occupied() & ~all(Role::king);
  if (non_kings == all(Role::knight)) return !non_kings.several();
  return non_kings == all(Role::bishop) &&
         ((non_kings & Bitboard::light()).empty() || (non_kings & ~Bitboard::light()).empty());
}

/// The plies since the last capture or pawn move. It is recounted here, since the tuned reader does not keep
/// the half-move clock.
std::size_t quiet_plies(const Game& game) {
  const Setup start = game.origin.setup();
  Board board = start.board;
  auto plies = static_cast<std::size_t>(std::max(start.halfmove_clock, 0));
  for (const Step step : game.steps) {
    const bool is_pawn = board[step.from()] == Piece::white_pawn || board[step.from()] == Piece::black_pawn;
    plies =
        is_pawn || board[step.to()] != Piece::none ? 0 : plies + static_cast<std::size_t>(step.completes());
    step.apply(board);
  }
  return plies;
}

std::size_t steps_since_pawn_move(const Game& game) {
  const auto latest = std::find_if(game.steps.rbegin(), game.steps.rend(), [](Step step) {
    return step.piece() == Piece::white_pawn || step.piece() == Piece::black_pawn;
  });
  return static_cast<std::size_t>(latest - game.steps.rbegin());
}

/// A quick test that every threefold repetition passes: undoing the last `reversible` steps gives the last
/// board twice more. It does not put captured pieces back, so other games may pass too.
bool is_third_board(const Game& game, const Position& last, std::size_t reversible) {
  constexpr std::size_t shortest_cycles = 8;
  if (reversible < shortest_cycles) return false;
  Board board = last.board();
  int times = 1;
  for (std::size_t back = 1; back <= reversible; ++back) {
    const Step step = game.steps[game.steps.size() - back];
    if (!step.completes()) break;
    Step::completing(step.to(), step.from(), step.piece()).apply(board);
    times += static_cast<int>(back % 2 == 0 && board == last.board());
  }
  return times >= 3;
}

/// By the rules, positions differ if a right to castle or to capture en passant has been lost between them.
bool is_same_position(const Position& a, const Position& b) {
  return a.turn() == b.turn() && a.board() == b.board() &&
         a.setup().castling_rooks == b.setup().castling_rooks && a.setup().pockets == b.setup().pockets &&
         a.can_capture_en_passant() == b.can_capture_en_passant();
}

bool is_third_position(const Game& game, const Position& last) {
  Position position = game.start();
  int times = static_cast<int>(is_same_position(position, last));
  for (std::span<const Step> steps = game.steps;
       const std::optional<Move> move = take_move(position, steps);) {
    position.play(*move);
    times += static_cast<int>(is_same_position(position, last));
  }
  return times >= 3;
}

Ending draw_on_board(const Game& game, const Position& last) {
  constexpr std::size_t fifty_moves = 100;
  if (cannot_mate(last) && has_usual_goal(last.variant())) return Ending::material;
  const std::size_t pawnless = steps_since_pawn_move(game);
  if (is_third_board(game, last, pawnless) && is_third_position(game, last)) return Ending::repetition;
  // A FEN's count of quiet plies goes on until a pawn moves.
  const bool may_be_fifty = pawnless >= fifty_moves || pawnless == game.steps.size();
  return may_be_fifty && quiet_plies(game) >= fifty_moves ? Ending::fifty_moves : Ending::unknown;
}

}  // namespace

Ending ending_of(const Game& game, const Position& last, Termination said) {
  if (game.ends_in_mate) return Ending::mate;
  if (last.is_stalemate()) return Ending::stalemate;
  if (said.ending != Ending::unknown || game.truncated || game.header.result == Result::unknown)
    return said.ending;
  if (game.header.result != Result::draw)
    return said.is_normal && has_usual_goal(last.variant()) ? Ending::resignation : Ending::unknown;
  const Ending forced = draw_on_board(game, last);
  return forced == Ending::unknown && said.is_normal ? Ending::agreement : forced;
}

}  // namespace dejaboard::engine
