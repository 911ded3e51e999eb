#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "chess/position.hpp"

namespace dejaboard::engine {

/// A change to a board that needs no knowledge of chess to apply: the origin becomes empty, then the
/// destination gets a content. A move is one step or, for castling, en passant and explosions, several.
///
/// Each nibble can index a 16-entry table, which is what a vector byte shuffle offers:
///
///     bits 0-3  origin, low four bits        bits 8-9    origin, high two bits
///     bits 4-7  destination, low four bits   bits 10-11  destination, high two bits
///                                            bits 12-15  code
///
/// Codes 0 to 12 are a `Piece` and complete a ply. After 13 (white rook), 14 (black rook) and
/// 15 (empty) the position is still half built.
class Step {
 public:
  constexpr Step() = default;
  constexpr explicit Step(std::uint16_t bits) : bits_(bits) {}

  static constexpr Step completing(Square from, Square to, Piece piece) {
    return make(from, to, index(piece));
  }
  static constexpr Step castling_rook(Square from, Square to, Color color) {
    return make(from, to, content_count + index(color));
  }
  static constexpr Step removal(Square square) { return make(square, square, removal_code); }
  /// Fills a lane after its game has ended. It completes nothing, so it is never tested.
  static constexpr Step padding() { return removal(Square(0)); }

  static constexpr Piece piece_of_code(std::size_t code) {
    if (code < content_count) return static_cast<Piece>(code);
    if (code == removal_code) return Piece::none;
    return code == content_count ? Piece::white_rook : Piece::black_rook;
  }

  constexpr std::uint16_t bits() const { return bits_; }
  constexpr Square from() const { return Square((bits_ & 0x0f) | ((bits_ >> 4) & 0x30)); }
  constexpr Square to() const { return Square(((bits_ >> 4) & 0x0f) | ((bits_ >> 6) & 0x30)); }
  constexpr std::size_t code() const { return bits_ >> 12U; }
  constexpr Piece piece() const { return piece_of_code(code()); }
  constexpr bool completes() const { return code() < content_count; }

  /// Sets the origin of a step that was made with a1 as a placeholder.
  constexpr Step with_origin(Square from) const { return Step(bits_ | make(from, Square(0), 0).bits_); }

  constexpr void apply(Board& board) const {
    board[from()] = Piece::none;
    board[to()] = piece();
  }
  constexpr bool operator==(const Step&) const = default;

 private:
  static constexpr std::size_t removal_code = 15;

  static constexpr Step make(Square from, Square to, std::size_t code) {
    return Step(static_cast<std::uint16_t>((index(from) & 0x0fU) | (index(to) & 0x0fU) << 4U |
                                           (index(from) & 0x30U) << 4U | (index(to) & 0x30U) << 6U |
                                           code << 12U));
  }

  std::uint16_t bits_ = 0;
};

/// Appends the steps of `move`, which is about to be played in `position`.
void append_steps(const Position& position, Move move, std::vector<Step>& steps);

std::size_t plies_in(std::span<const Step> steps);
/// The steps of the first `count` plies, or of all if there are fewer.
std::span<const Step> first_plies(std::span<const Step> steps, std::size_t count);

/// Takes one ply's steps off the front of `steps` and returns its move in `position`.
/// Returns nothing when the steps have run out or make no sense there.
std::optional<Move> take_move(const Position& position, std::span<const Step>& steps);

}  // namespace dejaboard::engine
