// The sites put a comment after every move, and a number before Black's too. Taken out beforehand, these
// leave ordinary moves for the tuned reader, and can be stored in about a byte each. docs/library.md has the
// format.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Of ` { [%clk 0:05:00] } `, with both spaces.
inline constexpr std::size_t spaced_clock_length = 20;

/// The seconds of such a comment, if `text` begins with one. It has at least that many bytes.
inline std::optional<unsigned> clock_at(const char* text) {
  constexpr std::uint64_t top_bits = 0x8080808080808080;
  // Added to what differs from " 0:00:00", these carry into a top bit wherever a digit is too large.
  constexpr std::uint64_t margins = 0x767a7f767a7f767f;
  std::uint64_t digits = 0;
  std::memcpy(&digits, text + 8, sizeof digits);
  digits ^= 0x30303a30303a3020;
  if (std::memcmp(text, " { [%clk", 8) != 0 || std::memcmp(text + 16, "] } ", 4) != 0 ||
      ((digits | (digits + margins)) & top_bits) != 0) {
    return std::nullopt;
  }
  const auto digit = [digits](unsigned place) { return static_cast<unsigned>(digits >> 8 * place) & 0xffU; };
  return digit(1) * 3600 + digit(3) * 600 + digit(4) * 60 + digit(6) * 10 + digit(7);
}

/// A game's text without what trails each of its first moves.
struct Unclocked {
  /// Valid until the thread's next call of `without_clocks`.
  std::string_view text;
  std::size_t moves_begin = 0;
  /// How many moves had a trail.
  std::size_t plies = 0;
  /// For `TrailReader`.
  std::string trails{};
  /// What the trails held.
  Notes notes = Notes::automatic;
};

/// Nothing unless the first move has a comment, in the sites' layout. The words are not checked to be moves.
std::optional<Unclocked> without_clocks(std::string_view text);

/// Gives back the text of each trail in turn.
class TrailReader {
 public:
  explicit TrailReader(std::string_view trails) : trails_(trails) {}
  bool has_more() const { return !trails_.empty(); }
  /// Throws `InputError` if the bytes are cut short.
  void append_next(std::string& text);

 private:
  std::string_view take(std::size_t count);
  unsigned take_byte() { return static_cast<unsigned char>(take(1).front()); }

  std::string_view trails_;
  std::array<unsigned, 2> clocks_{};
  std::size_t ply_ = 0;
};

}  // namespace dejaboard::engine
