#include "search/near/anchor.hpp"

#include <cstdlib>

#include <algorithm>
#include <array>

namespace dejaboard::engine {
namespace {

constexpr Cost wrong_capture = cost_of(2.75);
constexpr Cost wrong_mark = cost_of(1.5);
constexpr Cost wrong_side = cost_of(1.25);
constexpr Cost number_off_by_one = cost_of(0.25);
constexpr int furthest_number = 10;
constexpr Cost no_sacrifice = cost_of(2.75);

int worth(Piece piece) {
  constexpr std::array<int, content_count> points{0, 1, 3, 3, 5, 9, 0, 1, 3, 3, 5, 9, 0};
  return points[index(piece)];
}

int lead_of(Color color, const Board& board) {
  int lead = 0;
  for (const Square square : all_squares)
    lead += color_of(board[square]) == color ? worth(board[square]) : -worth(board[square]);
  return lead;
}

/// Whether the move is a sacrifice: the mover has less material two plies later, or has put the piece where a
/// cheaper one attacks it.
bool is_sacrifice(const History& history, std::size_t ply, const PlayedMove& move, const Position& after) {
  const auto lead_at = [&](std::size_t at) {
    return lead_of(color_of(move.mover), history.board(std::min(at, history.plies())));
  };
  if (lead_at(ply + 2) < std::min(lead_at(ply - 1), lead_at(std::max<std::size_t>(ply, 2) - 2))) return true;
  return worth(history.board(ply - 1)[move.to]) < worth(move.mover) &&
         std::any_of(all_roles.begin(), all_roles.end(), [&](Role role) {
           return role != Role::king && worth(make_piece(Color::white, role)) < worth(move.mover) &&
                  after.origins(role, move.to).any();
         });
}

bool fits_as_written(const RecalledMove& written, const History& history, std::size_t ply) {
  return ply <= history.plies() && written.pattern.fits(history.move(ply)) &&
         written.number.value_or(history.move_number(ply)) == history.move_number(ply) &&
         (!written.mates || history.is_mate(ply)) && (!written.checks || history.position(ply).in_check()) &&
         (written.mark == 0 || history.has_mark(ply, written.mark));
}

/// The cost of the differences between the written move and the played one. Someone who remembers the square
/// seldom forgets a capture or a check, so leaving out the `x` or `+` is a mistake too.
Cost cost_of_marks(const RecalledMove& written, const History& history, std::size_t ply,
                   const PlayedMove& move, bool checks) {
  const bool is_spelt_out = !written.pattern.to.several();
  const auto is_wrong = [&](bool said, bool happened) { return said != happened && (said || is_spelt_out); };
  MovePattern unmarked = written.pattern;
  unmarked.captures = false;
  unmarked.movers = PieceSet::any_piece();
  const int numbers_off =
      std::abs(written.number.value_or(history.move_number(ply)) - history.move_number(ply));
  return (is_wrong(written.pattern.captures, move.taken.has_value()) ? wrong_capture : 0) +
         (is_wrong(written.checks || written.mates, checks) ? wrong_mark : 0) +
         (written.mates && !history.is_mate(ply) ? wrong_mark : 0) + (unmarked.fits(move) ? 0 : wrong_mark) +
         (written.mark != 0 && !history.has_mark(ply, written.mark) ? wrong_mark : 0) +
         number_off_by_one * static_cast<Cost>(std::min(numbers_off, furthest_number));
}

}  // namespace

void find_anchorings(const Anchor& anchor, const History& history, std::vector<Anchoring>& found) {
  found.clear();
  const Bitboard destinations = anchor.skeleton.to | anchor.skeleton.castlings;
  for (std::size_t ply = 1; ply <= history.plies(); ++ply) {
    if (!destinations.contains(history.destination(ply))) continue;
    const PlayedMove move = history.move(ply);
    if (!anchor.skeleton.fits(move)) continue;
    const Position after = history.position(ply);
    Anchoring& anchoring =
        found.emplace_back(Anchoring{ply, is_sacrifice(history, ply, move, after) ? 0 : no_sacrifice});
    if (color_of(move.mover) != anchor.side) anchoring.cost += wrong_side;
    if (anchor.moves.empty()) continue;
    anchoring.cost += cost_of_marks(anchor.moves.front(), history, ply, move, after.in_check());
    anchoring.is_exact = fits_as_written(anchor.moves.front(), history, ply);
    for (std::size_t i = 1; i < anchor.moves.size(); ++i) {
      if (fits_as_written(anchor.moves[i], history, ply + i)) continue;
      anchoring.cost += wrong_mark;
      anchoring.is_exact = false;
    }
  }
}

}  // namespace dejaboard::engine
