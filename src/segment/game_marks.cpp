#include "segment/game_marks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "chess/attacks.hpp"

namespace dejaboard::engine {
namespace {

/// A board as four sets of squares, few enough to stay in registers. A pawn is in `stepping` alone, a knight
/// also in `diagonal`, and a king also in `straight`.
struct FourSets {
  std::uint64_t diagonal = 0;
  std::uint64_t straight = 0;
  std::uint64_t stepping = 0;
  std::uint64_t black = 0;
};

/// By a step's code, every square or none for each set.
constexpr std::array<FourSets, 16> sets_of_code = [] {
  std::array<FourSets, 16> table{};
  for (std::size_t code = 0; code < table.size(); ++code) {
    const Piece piece = Step::piece_of_code(code);
    if (piece == Piece::none) continue;
    const Role role = role_of(piece);
    const auto all_if = [](bool is_member) { return is_member ? ~std::uint64_t{0} : 0; };
    table[code] = {all_if(role == Role::bishop || role == Role::queen || role == Role::knight),
                   all_if(role == Role::rook || role == Role::queen || role == Role::king),
                   all_if(role == Role::pawn || role == Role::knight || role == Role::king),
                   all_if(color_of(piece) == Color::black)};
  }
  return table;
}();

/// A board that follows steps and tests for check with few branches, since an import does so at every ply.
class SteppedBoard {
 public:
  explicit SteppedBoard(const Board& board) {
    for (const Square square : all_squares) apply(Step::completing(square, square, board[square]));
  }

  /// Returns whether the step took a piece.
  bool apply(Step step) {
    const std::uint64_t from = Bitboard(step.from()).bits(), to = Bitboard(step.to()).bits();
    const bool takes = (occupied() & ~from & to) != 0;
    const std::uint64_t rest = ~(from | to);
    const FourSets& placed = sets_of_code[step.code()];
    sets_ = {(sets_.diagonal & rest) | (placed.diagonal & to),
             (sets_.straight & rest) | (placed.straight & to),
             (sets_.stepping & rest) | (placed.stepping & to), (sets_.black & rest) | (placed.black & to)};
    return takes;
  }

  /// As `Position::in_check`, except in atomic chess and antichess.
  bool is_checked(Color color) const {
    const std::uint64_t own = side(color);
    const std::uint64_t kings = sets_.stepping & sets_.straight;
    const std::uint64_t own_kings = kings & own;
    if (own_kings == 0 || (own_kings & (own_kings - 1)) != 0) return false;
    const Square king(std::countr_zero(own_kings));
    std::uint64_t checkers =
        ~own & ((reach(Role::knight, king).bits() & sets_.stepping & sets_.diagonal) |
                (reach(Role::king, king).bits() & kings) | (pawn_attacks(color, king).bits() & pawns()));
    std::uint64_t sliders = ~own & ~sets_.stepping &
                            ((reach(Role::bishop, king).bits() & sets_.diagonal) |
                             (reach(Role::rook, king).bits() & sets_.straight));
    // The first slider is tested even if there is none. A second is rare enough to be predicted.
    do {
      const Square slider(std::countr_zero(sliders | lane_bit(63)));
      checkers |= sliders & -static_cast<std::uint64_t>((between(slider, king).bits() & occupied()) == 0);
      sliders &= sliders - 1;
    } while (sliders != 0);
    return checkers != 0;
  }

  FinalMaterial material() const {
    FinalMaterial material;
    for (const Color color : both_colors) {
      material.pieces[index(color)] = static_cast<std::uint8_t>(std::popcount(occupied() & side(color)));
      material.pawns[index(color)] = static_cast<std::uint8_t>(std::popcount(pawns() & side(color)));
    }
    return material;
  }

 private:
  std::uint64_t occupied() const { return sets_.diagonal | sets_.straight | sets_.stepping; }
  std::uint64_t pawns() const { return sets_.stepping & ~(sets_.diagonal | sets_.straight); }
  /// White's includes the empty squares.
  std::uint64_t side(Color color) const { return color == Color::black ? sets_.black : ~sets_.black; }

  FourSets sets_;
};

/// For the variants in which an attacked king may not be in check.
void mark_checks_by_the_rules(const Game& game, std::size_t lane, std::span<MomentMarks> marks) {
  const std::vector<Position> positions = game.positions();
  std::size_t ply = 0;
  for (std::size_t moment = 0; moment <= game.steps.size(); ++moment) {
    if (moment > 0 && !game.steps[moment - 1].completes()) continue;
    const bool is_check = ply < positions.size() && positions[ply++].in_check();
    marks[moment].checks = (marks[moment].checks & ~lane_bit(lane)) | static_cast<LaneMask>(is_check) << lane;
  }
}

}  // namespace

FinalMaterial mark_game(const Game& game, std::size_t lane, std::span<MomentMarks> marks) {
  static const SteppedBoard usual(standard_board);
  SteppedBoard board = game.origin.is_usual() ? usual : SteppedBoard(game.origin.setup().board);
  Color turn = game.origin.is_usual() ? Color::white : game.origin.setup().turn;
  MomentMarks* moment = marks.data();
  moment->checks |= static_cast<LaneMask>(board.is_checked(turn)) << lane;
  bool follows_removal = false;
  for (const Step step : game.steps) {
    const bool takes = board.apply(step);
    ++moment;
    if (!step.completes()) {
      follows_removal = step.piece() == Piece::none;
      continue;
    }
    turn = opposite(turn);
    moment->captures |= (static_cast<LaneMask>(takes) | static_cast<LaneMask>(follows_removal)) << lane;
    moment->checks |= static_cast<LaneMask>(board.is_checked(turn)) << lane;
    follows_removal = false;
  }
  const Variant variant = game.header.variant;
  if (variant == Variant::atomic || variant == Variant::antichess)
    mark_checks_by_the_rules(game, lane, marks);
  // Without drops no count ever rises, so the last board has the fewest.
  return variant == Variant::crazyhouse || variant == Variant::bughouse ? FinalMaterial() : board.material();
}

}  // namespace dejaboard::engine
