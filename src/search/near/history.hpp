#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "chess/move_pattern.hpp"
#include "notation/move_notes.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// Every position of one game, with each piece followed from square to square. It keeps its memory for the
/// next game.
class History {
 public:
  /// Tells the pieces of a game apart, such as White's two knights. A piece keeps its id when it moves or
  /// promotes.
  using PieceId = std::uint8_t;

  void replay(const Segment& segment, Slot slot);

  std::size_t plies() const { return plies_.size() - 1; }
  const Board& board(std::size_t ply) const { return plies_[ply].board; }
  PieceId piece_id_on(std::size_t ply, Square square) const { return plies_[ply].piece_ids[index(square)]; }
  /// The moment in the game's block at which the ply is complete.
  std::size_t moment_of(std::size_t ply) const { return plies_[ply].moment; }

  /// These are for the move that led to a ply, which is not 0.
  PlayedMove move(std::size_t ply) const;
  Square destination(std::size_t ply) const { return plies_[ply].last.to(); }
  int move_number(std::size_t ply) const {
    return first_number_ + static_cast<int>(ply - 1 + index(first_turn_)) / 2;
  }

  bool has_mark(std::size_t ply, Nag mark) const;

  bool is_mate(std::size_t ply) const { return ends_in_mate_ && ply == plies(); }
  /// Without castling rights or en passant.
  Position position(std::size_t ply) const;

 private:
  struct Ply {
    Board board;
    std::array<PieceId, 64> piece_ids{};
    std::uint32_t moment = 0;
    Step first{};
    Step last{};
  };

  const Segment* segment_ = nullptr;
  Slot slot_ = 0;
  std::vector<Ply> plies_;
  Color first_turn_ = Color::white;
  int first_number_ = 1;
  Variant variant_ = Variant::standard;
  bool ends_in_mate_ = false;
};

}  // namespace dejaboard::engine
