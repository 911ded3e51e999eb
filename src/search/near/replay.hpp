#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "search/match.hpp"
#include "search/near/model.hpp"

namespace dejaboard::engine {

/// A clue that a board does not meet, and how that is best explained.
struct WrongClue {
  const Clue& clue;
  Mistake mistake;
  /// The squares beside it that have its piece and answer no other clue.
  Bitboard neighbours;
  /// How many plies ago its piece last stood on the square: more than `Clue::memory` if never.
  std::size_t age;
};

/// One game's board as its steps are applied, with what it takes to price a reading's mistakes.
class Replay {
 public:
  explicit Replay(const Board& start) : board_(start) {
    static const std::array<Bitboard, content_count> usual = squares_of(standard_board);
    squares_ = start == standard_board ? usual : squares_of(start);
  }

  void apply(Step step) {
    lift(step.from());
    lift(step.to());
    board_[step.to()] = step.piece();
    squares_[index(Piece::none)] = squares_[index(Piece::none)].with(step.from()).without(step.to());
    squares_[index(step.piece())] |= Bitboard(step.to());
    ply_ += static_cast<std::uint16_t>(step.completes());
  }

  const Board& board() const { return board_; }

  /// Calls `visit` with each `WrongClue`, in the order of the clues.
  template <typename Visit>
  void for_each_wrong_clue(const Reading& reading, const Visit& visit) const {
    assert(reading.clues.size() <= 64);
    // Without branches, since whether a clue is right cannot be predicted.
    Bitboard spoken_for;
    std::uint64_t wrong = 0;
    for (std::size_t i = 0; i < reading.clues.size(); ++i) {
      const Clue& clue = reading.clues[i];
      const auto right = static_cast<std::uint64_t>(clue.allowed.contains(board_[clue.square]));
      spoken_for |=
          Bitboard((right & static_cast<std::uint64_t>(clue.neighbours.any())) << index(clue.square));
      wrong |= (right ^ 1U) << i;
    }
    for_each_lane(wrong, [&](std::size_t i) {
      const Clue& clue = reading.clues[i];
      Bitboard standing;
      std::uint16_t last_seen = 0;
      for_each_lane(clue.allowed.bits(), [&](std::size_t piece) {
        standing |= squares_[piece];
        last_seen = std::max(last_seen, last_seen_[piece][index(clue.square)]);
      });
      const Bitboard neighbours = standing & clue.neighbours & ~spoken_for;
      const auto age = static_cast<std::size_t>(ply_ - last_seen);
      visit(WrongClue{clue, cheapest_mistake(clue, board_[clue.square], neighbours.any(), age), neighbours,
                      age});
    });
  }

  Cost cost(const Reading& reading) const {
    Cost total = reading.price;
    for_each_wrong_clue(reading, [&](const WrongClue& wrong) { total += wrong.mistake.cost; });
    const auto men = static_cast<std::size_t>(64 - squares_[index(Piece::none)].count());
    return total == 0 ? 0 : total + crowding_cost(men);
  }

  /// The wrong clues, in words.
  std::vector<Difference> differences(const Reading& reading) const;

 private:
  static std::array<Bitboard, content_count> squares_of(const Board& board) {
    std::array<Bitboard, content_count> squares{};
    for (const Square square : all_squares) squares[index(board[square])] |= Bitboard(square);
    return squares;
  }

  void lift(Square square) {
    const std::size_t piece = index(board_[square]);
    last_seen_[piece][index(square)] = ply_;
    squares_[piece] = squares_[piece].without(square);
    board_[square] = Piece::none;
  }

  Board board_;
  std::array<Bitboard, content_count> squares_;
  /// Plies count from past a clue's memory, so that zero reads as too long ago.
  std::uint16_t ply_ = Clue::memory + 1;
  std::array<std::array<std::uint16_t, 64>, content_count> last_seen_{};
};

}  // namespace dejaboard::engine
