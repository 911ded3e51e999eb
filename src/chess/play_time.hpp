#pragma once

#include <compare>
#include <cstdint>

namespace dejaboard::engine {

/// When a game was played, as exactly as is known. Later times compare greater, and an unknown part
/// sorts before every known one. The key is stored in libraries; from the top it holds the year,
/// the month (8 bits), the day (8 bits) and one more than the second of the day (32 bits).
class PlayTime {
 public:
  constexpr PlayTime() = default;
  constexpr explicit PlayTime(std::uint64_t key) : key_(key) {}
  /// Zero stands for an unknown part.
  constexpr PlayTime(unsigned year, unsigned month, unsigned day)
      : key_(std::uint64_t{year} << 48U | std::uint64_t{month} << 40U | std::uint64_t{day} << 32U) {}

  constexpr std::uint64_t key() const { return key_; }
  constexpr unsigned year() const { return static_cast<unsigned>(key_ >> 48U); }
  constexpr unsigned month() const { return (key_ >> 40U) & 0xffU; }
  constexpr unsigned day() const { return (key_ >> 32U) & 0xffU; }
  constexpr bool known() const { return year() != 0; }

  /// The last moment of the year, month or day that this stands for.
  constexpr PlayTime latest() const {
    const unsigned unknown_bits = month() == 0 ? 48 : day() == 0 ? 40 : 32;
    return PlayTime(key_ | ((std::uint64_t{1} << unknown_bits) - 1));
  }

  constexpr auto operator<=>(const PlayTime&) const = default;

 private:
  std::uint64_t key_ = 0;
};

}  // namespace dejaboard::engine
