#include "segment/game_marks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "chess/attacks.hpp"

namespace dejaboard::engine {
namespace {

/// A board that follows steps and tests for check with few branches, since an import does so at every ply.
class SteppedBoard {
 public:
  explicit SteppedBoard(const Board& board) {
    for (const Square square : all_squares) {
      contents_[index(square)] = static_cast<std::uint16_t>(index(board[square]));
      squares_[index(board[square])] |= Bitboard(square).bits();
    }
  }

  /// Returns whether the step took a piece.
  bool apply(Step step) {
    put(step.from(), Piece::none);
    return put(step.to(), step.piece()) != index(Piece::none);
  }

  /// As `Position::in_check`, except in atomic chess and antichess.
  bool is_checked(Color color) const {
    const Color enemy = opposite(color);
    const std::uint64_t kings = of(color, Role::king);
    if (kings == 0 || (kings & (kings - 1)) != 0) return false;
    const Square king(std::countr_zero(kings));
    std::uint64_t checkers = (reach(Role::knight, king).bits() & of(enemy, Role::knight)) |
                             (reach(Role::king, king).bits() & of(enemy, Role::king)) |
                             (pawn_attacks(color, king).bits() & of(enemy, Role::pawn));
    const std::uint64_t queens = of(enemy, Role::queen);
    std::uint64_t sliders = (reach(Role::bishop, king).bits() & (of(enemy, Role::bishop) | queens)) |
                            (reach(Role::rook, king).bits() & (of(enemy, Role::rook) | queens));
    // The first slider is tested even if there is none. A second is rare enough to be predicted.
    do {
      const Square slider(std::countr_zero(sliders | lane_bit(63)));
      const std::uint64_t blockers = between(slider, king).bits() & ~squares_[index(Piece::none)];
      checkers |= sliders & -static_cast<std::uint64_t>(blockers == 0);
      sliders &= sliders - 1;
    } while (sliders != 0);
    return checkers != 0;
  }

  FinalMaterial material() const {
    FinalMaterial material;
    for (const Piece piece : all_pieces) {
      const auto count = static_cast<std::uint8_t>(std::popcount(squares_[index(piece)]));
      material.pieces[index(color_of(piece))] += count;
      if (role_of(piece) == Role::pawn) material.pawns[index(color_of(piece))] = count;
    }
    return material;
  }

 private:
  std::uint64_t of(Color color, Role role) const { return squares_[index(make_piece(color, role))]; }

  /// Returns what stood there.
  std::size_t put(Square square, Piece piece) {
    const std::size_t old = std::exchange(contents_[index(square)], static_cast<std::uint16_t>(index(piece)));
    squares_[old] ^= Bitboard(square).bits();
    squares_[index(piece)] ^= Bitboard(square).bits();
    return old;
  }

  /// Not bytes, since the compiler must assume that writing a byte changes anything.
  std::array<std::uint16_t, 64> contents_{};
  std::array<std::uint64_t, content_count> squares_{};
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
