#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chess/pattern.hpp"

namespace dejaboard::engine {

/// Moves a pattern on the board: any combination of swapping colours, reflecting and shifting.
struct Transform {
  bool swap_colors = false;
  bool reverse_ranks = false;
  bool reverse_files = false;
  /// The shift, applied last.
  int files = 0;
  int ranks = 0;

  static constexpr Transform flip() { return {true, true, false}; }
  static constexpr Transform mirror() { return {false, false, true}; }
  static constexpr Transform flip_and_mirror() { return {true, true, true}; }
  /// The board turned half round.
  static constexpr Transform rotate() { return {false, true, true}; }

  /// The transform that applies `first` and then this one. `first` must not shift.
  constexpr Transform after(const Transform& first) const {
    return {swap_colors != first.swap_colors, reverse_ranks != first.reverse_ranks,
            reverse_files != first.reverse_files, files, ranks};
  }

  /// Whether every one of the squares stays on the board.
  bool fits(Bitboard squares) const;
  /// The squares given to these must stay on the board; see `fits`.
  Square apply(Square square) const;
  Bitboard apply(Bitboard squares) const;
  Sketch apply(const Sketch& sketch) const;
  PieceSet apply(PieceSet pieces) const { return swap_colors ? pieces.with_other_colors() : pieces; }

  Color apply(Color color) const { return swap_colors ? opposite(color) : color; }

  /// The square that `apply` turns into this one, if that is on the board.
  std::optional<Square> undo(Square square) const;

  /// `flip`, `mirror`, `rotate` and `shift`, as far as they apply.
  std::vector<std::string> names() const;
  /// In players' words: "colours reversed".
  std::vector<std::string> descriptions() const;

  bool operator==(const Transform&) const = default;

 private:
  int file_of(Square square) const { return (reverse_files ? 7 - square.file() : square.file()) + files; }
  int rank_of(Square square) const { return (reverse_ranks ? 7 - square.rank() : square.rank()) + ranks; }
};

}  // namespace dejaboard::engine
