#include "notation/time_control.hpp"

#include <cmath>
#include <optional>
#include <string>

#include "base/decimal.hpp"
#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

constexpr double minute = 60;
constexpr double hour = 3600;

/// A number of a time control, with what stands around it.
struct Amount {
  double value = 0;
  /// In seconds, or zero if none is written.
  double unit = 0;
  bool counts_moves = false;
  bool follows_plus = false;
  bool in_first_period = true;
};

double unit_of(std::string_view rest) {
  if (rest.starts_with("''") || rest.starts_with('"') || rest.starts_with("\\\"") || rest.starts_with("″") ||
      rest.starts_with('s'))
    return 1;
  if (rest.starts_with('\'') || rest.starts_with("’") || rest.starts_with("′") || rest.starts_with('m'))
    return minute;
  return rest.starts_with('h') ? hour : 0;
}

/// Takes the next number off `text`, which is in lower case.
std::optional<Amount> take_amount(std::string_view& text, bool in_first_period) {
  const std::size_t begin = text.find_first_of("0123456789");
  if (begin == std::string_view::npos) return std::nullopt;
  const std::string_view before = text.substr(0, begin);
  Amount amount{.follows_plus = contains(before, '+'),
                .in_first_period = in_first_period && !contains(before, ':')};
  text.remove_prefix(begin);
  amount.value = take_decimal(text, Exponent::not_allowed).value_or(0);
  text = trim(text);
  amount.counts_moves = text.starts_with('/') || text.starts_with("mo");
  amount.unit = amount.counts_moves ? 0 : unit_of(text);
  return amount;
}

/// The first period's time and forty increments, in seconds.
std::optional<double> expected_seconds(std::string_view text, BareTime bare) {
  // The American "G/90" is a whole game in so many minutes.
  const bool in_minutes = text.starts_with("g/");
  std::optional<double> base;
  double last_unit = 0;
  for (std::optional<Amount> amount = Amount(); (amount = take_amount(text, amount->in_first_period));) {
    if (amount->counts_moves) continue;
    if (!base) {
      const bool minutes = in_minutes || (bare == BareTime::often_minutes && amount->value <= 180);
      base = amount->value * (amount->unit != 0 ? amount->unit : minutes ? minute : 1);
    } else if (last_unit == hour && !amount->follows_plus && amount->unit != 1) {
      *base += amount->value * minute;
    } else if (amount->unit == 1 || (amount->unit == 0 && amount->follows_plus && amount->in_first_period)) {
      return *base + 40 * std::floor(amount->value);
    }
    last_unit = amount->unit;
  }
  return base;
}

}  // namespace

Speed speed_of(std::string_view time_control, Site site, BareTime bare) {
  if (time_control.empty()) return Speed::unknown;
  if (time_control == "-") return site == Site::lichess ? Speed::correspondence : Speed::unknown;
  const std::string lower = to_lower(time_control);
  if (lower.starts_with("1/") || contains(lower, "day")) return Speed::correspondence;
  // `*180` is a sandglass, and `?` an unknown time control. Neither has a speed.
  const std::optional<double> seconds =
      contains("*?", lower.front()) ? std::nullopt : expected_seconds(lower, bare);
  if (!seconds) return Speed::unknown;
  if (site == Site::chess_com)
    return seconds < 180 ? Speed::bullet : seconds < 600 ? Speed::blitz : Speed::rapid;
  if (seconds < 180) return seconds < 30 ? Speed::ultra_bullet : Speed::bullet;
  if (seconds < 1500) return seconds < 480 ? Speed::blitz : Speed::rapid;
  return Speed::classical;
}

}  // namespace dejaboard::engine
