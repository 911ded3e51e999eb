#include "vision/likeliest_board.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace dejaboard::engine {
namespace {

// Costs are negative logarithms of probabilities.

/// A reading that costs less than this much more than the best one is kept as a choice.
constexpr double doubt = 3;
/// Nothing that is gained elsewhere on the board makes up for a square that looks this much worse.
constexpr float hopeless = 14;
/// A side that would cost more than this is plainly from no game, such as a tile of the mosaic.
constexpr double no_game = 45;

struct Change {
  Square square;
  Piece piece;
};

double cost_of_army(const Board& board, Color color) {
  std::array<int, 6> counts{};
  std::array<int, 2> bishops{};
  int stranded_pawns = 0;
  for (const Square square : all_squares) {
    if (board[square] == Piece::none || color_of(board[square]) != color) continue;
    const Role role = role_of(board[square]);
    ++counts[index(role)];
    if (role == Role::bishop) ++bishops[static_cast<std::size_t>(square.file() + square.rank()) % 2];
    if (role == Role::pawn && (square.rank() == 0 || square.rank() == 7)) ++stranded_pawns;
  }
  const auto count = [&](Role role) { return counts[index(role)]; };
  const auto beyond = [](int number, int usual) { return std::max(number - usual, 0); };
  const int promoted = beyond(count(Role::rook), 2) + beyond(count(Role::knight), 2) + beyond(bishops[0], 1) +
                       beyond(bishops[1], 1);
  const int impossible = beyond(count(Role::king), 1) + beyond(count(Role::pawn), 8) + stranded_pawns;
  return std::min((count(Role::king) == 0 ? 5 : 0) + 3.0 * beyond(count(Role::queen), 1) + 4.0 * promoted +
                      6.0 * impossible,
                  no_game);
}

class BoardCosts {
 public:
  explicit BoardCosts(const SquareLooks& looks) : looks_(looks) {
    for (const Square square : all_squares) {
      const auto& own = looks[index(square)];
      const float best = *std::max_element(own.begin(), own.end());
      const auto is_possible = [&](float each) { return each > best - hopeless; };
      for (std::size_t content = 0; content < own.size(); ++content) {
        if (own[content] == best) by_looks_[square] = static_cast<Piece>(content);
        if (is_possible(own[content])) changes_.push_back({square, static_cast<Piece>(content)});
      }
    }
  }

  const Board& by_looks() const { return by_looks_; }
  const std::vector<Change>& changes() const { return changes_; }

  double of(const Board& board) const {
    double cost = cost_of_army(board, Color::white) + cost_of_army(board, Color::black);
    for (const Square square : all_squares) cost -= looks_[index(square)][index(board[square])];
    return cost;
  }

  /// The cheapest board that has the change, and perhaps one more that makes room for it or replaces what it
  /// took away, as when a king and a queen were taken for each other.
  Board best_with(Board board, Change first) const {
    const Piece replaced = std::exchange(board[first.square], first.piece);
    Board best = board;
    double least = of(board);
    for (const Change second : changes_) {
      const bool makes_room = first.piece != Piece::none && board[second.square] == first.piece;
      const bool replaces = replaced != Piece::none && second.piece == replaced;
      if (second.square == first.square || second.piece == board[second.square] || !(makes_room || replaces))
        continue;
      Board both = board;
      both[second.square] = second.piece;
      if (const double cost = of(both); cost < least) {
        least = cost;
        best = both;
      }
    }
    return best;
  }

 private:
  const SquareLooks& looks_;
  Board by_looks_;
  std::vector<Change> changes_;
};

}  // namespace

LikeliestBoard likeliest_board(const SquareLooks& looks) {
  constexpr int most_rounds = 12;
  const BoardCosts costs(looks);
  LikeliestBoard result{costs.by_looks(), {}};
  for (int round = 1;; ++round) {
    const double cost = costs.of(result.board);
    Board best = result.board;
    double least = cost;
    result.choices = Pattern(result.board);
    for (const Change change : costs.changes()) {
      if (result.board[change.square] == change.piece) continue;
      const Board changed = costs.best_with(result.board, change);
      const double new_cost = costs.of(changed);
      if (new_cost < cost + doubt)
        result.choices[change.square] = result.choices[change.square] | PieceSet(change.piece);
      if (new_cost < least) {
        least = new_cost;
        best = changed;
      }
    }
    if (least == cost || round == most_rounds) return result;
    result.board = best;
  }
}

}  // namespace dejaboard::engine
