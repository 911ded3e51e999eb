// The sites write a comment after every move: `1. e4 { [%clk 0:05:00] } 1... e5 { [%clk 0:04:58] }`. What
// follows a move, up to the end of its comment, is called its trail. Removing the trails leaves ordinary
// moves for the tuned reader, and a clock can be stored in about one byte. docs/library.md has the format.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "chess/game.hpp"
#include "notation/move_notes.hpp"

namespace dejaboard::engine {

/// The length of ` { [%clk 0:05:00] } `, with both outer spaces.
inline constexpr std::size_t spaced_clock_length = 20;

/// Returns the seconds on the clock if `text` begins with such a comment. `text` must have at least
/// `spaced_clock_length` bytes.
inline std::optional<unsigned> clock_at(const char* text) {
  constexpr std::uint64_t top_bits = 0x8080808080808080;
  // XOR with " 0:00:00" leaves each digit's value, and 0 for each separator. Adding these margins then sets a
  // byte's top bit if it is too large for its place.
  constexpr std::uint64_t margins = 0x767a7f767a7f767f;
  std::uint64_t digits = 0;
  std::memcpy(&digits, text + 8, sizeof digits);
  digits ^= 0x30303a30303a3020;
  if (std::memcmp(text, " { [%clk", 8) != 0 || std::memcmp(text + 16, "] } ", 4) != 0 ||
      ((digits | (digits + margins)) & top_bits) != 0) {
    return std::nullopt;
  }
  // Bytes 3 and 6 become the minutes and the seconds.
  const std::uint64_t pairs = digits * 10 + (digits >> 8U);
  const auto byte = [](std::uint64_t bytes, unsigned place) {
    return static_cast<unsigned>(bytes >> 8 * place) & 0xffU;
  };
  return (byte(digits, 1) * 60 + byte(pairs, 3)) * 60 + byte(pairs, 6);
}

/// A game's text with the trails of its first moves removed.
struct Unclocked {
  /// Valid until the thread's next call of `without_clocks`.
  std::string_view text;
  std::size_t moves_begin = 0;
  /// How many moves had a trail.
  std::size_t plies = 0;
  /// The removed trails, encoded for `TrailReader`.
  std::string trails{};
  /// The last of them, unless it was only a clock. It points into the game's text.
  std::string_view last_trail{};
  /// The kind of notes that the trails held.
  Notes notes = Notes::automatic;
};

/// Returns nothing unless the first move has a comment in the sites' layout. It does not check that the words
/// are moves.
std::optional<Unclocked> without_clocks(std::string_view text);

/// Decodes `Unclocked::trails`, one move's trail at a time.
class TrailReader {
 public:
  explicit TrailReader(std::string_view trails) : trails_(trails) {}
  bool has_more() const { return !trails_.empty(); }
  /// Throws `InputError` if the bytes are truncated.
  void append_next(std::string& text);
  /// Reads a clock, or `no_clock`, from each trail for which there is room.
  void read_clocks(std::span<Tenths> clocks);

 private:
  /// The text of a written trail, or else nothing and a clock's seconds.
  std::pair<std::optional<std::string_view>, unsigned> next();
  std::string_view take(std::size_t count);
  unsigned take_byte() { return static_cast<unsigned char>(take(1).front()); }

  std::string_view trails_;
  std::array<unsigned, 2> clocks_{};
  std::size_t ply_ = 0;
};

}  // namespace dejaboard::engine
