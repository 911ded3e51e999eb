#include "notation/time_control.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <string>
#include <vector>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {
namespace {

constexpr double seconds_a_minute = 60;
constexpr double seconds_an_hour = 3600;
constexpr double seconds_a_day = 86'400;
/// The largest number without a unit that may be minutes, and the largest increment.
constexpr double most_bare_minutes = 180;

/// A number of a time control, with the text on both sides of it up to the next numbers.
struct Amount {
  double value = 0;
  /// In seconds, or zero if none is written.
  double unit = 0;
  std::string_view before;
  std::string_view after;
};

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> beginnings) {
  return std::any_of(beginnings.begin(), beginnings.end(),
                     [&](std::string_view b) { return text.starts_with(b); });
}

bool names_moves(std::string_view text) {
  return starts_with_any(text, {"mov", "mos", "zug", "coup", "jug", "lance", "zet", "trekk", "drag", "ход"});
}

double unit_of(std::string_view after) {
  if (names_moves(after) || after.starts_with("sd")) return 0;
  if (starts_with_any(after, {"day", "tag", "dia", "dag", "jour", "giorn", "дн", "ден"}))
    return seconds_a_day;
  if (starts_with_any(after, {"h", "std", "stund", "uur", "ora", "ore", "ч"})) return seconds_an_hour;
  if (starts_with_any(after, {"''", "’’", "′′", "\"", "\\\"", "”", "s", "с"})) return 1;
  return starts_with_any(after, {"'", "’", "′", "m", "м"}) ? seconds_a_minute : 0;
}

/// Takes the `:30` of `1:30` off the text. In `5400:1800` the colon begins another period instead.
std::optional<int> take_sixtieths(std::string_view& text) {
  if (!text.starts_with(':') || text.size() < 3 || (text.size() > 3 && (is_digit(text[3]) || text[3] == '/')))
    return std::nullopt;
  const std::optional<int> number = parse_number(text.substr(1, 2));
  if (number) text.remove_prefix(3);
  return number;
}

Amount take_amount(std::string_view& text) {
  Amount amount;
  amount.value = take_decimal(text, Exponent::not_allowed).value_or(0);
  if (text.starts_with(",5") && unit_of(trim(text.substr(2))) != 0) {
    amount.value += 0.5;
    text.remove_prefix(2);
  }
  if (const std::optional<int> second_part = amount.value < 100 ? take_sixtieths(text) : std::nullopt) {
    // `1:30` and `1:30:00` are hours, and `5:00` is minutes.
    const std::optional<int> third_part = take_sixtieths(text);
    amount.unit = third_part || amount.value <= 2 ? seconds_an_hour : seconds_a_minute;
    amount.value += *second_part / seconds_a_minute + third_part.value_or(0) / seconds_an_hour;
  }
  return amount;
}

/// The numbers of `text`, which is in lower case.
std::vector<Amount> amounts_in(std::string_view text) {
  constexpr std::size_t most_amounts = 12;
  const auto take_words = [&] {
    const std::string_view words = text.substr(0, text.find_first_of("0123456789"));
    text.remove_prefix(words.size());
    return trim(words);
  };
  std::vector<Amount> amounts;
  for (std::string_view before = take_words(); !text.empty() && amounts.size() < most_amounts;) {
    Amount& amount = amounts.emplace_back(take_amount(text));
    amount.before = before;
    before = amount.after = take_words();
    if (amount.unit == 0) amount.unit = amount.after == "d" && text.empty() ? seconds_a_day : unit_of(before);
  }
  return amounts;
}

/// Removes the numbers that count moves, and returns the first of them, or zero. They stand on either side of
/// their time: `40/5400`, `5400/40`, `90 min for 40 moves`.
double remove_move_counts(std::vector<Amount>& amounts) {
  constexpr double most_moves = 60;
  double first = 0;
  for (std::size_t at = 0; at < amounts.size(); ++at) {
    const Amount& amount = amounts[at];
    const bool has_next = at + 1 < amounts.size();
    const bool is_pair =
        has_next && (amount.after == "/" || amount.after == "in" ||
                     (amount.unit != 0 && amount.after.ends_with('/') && amounts[at + 1].unit == 0));
    if (!is_pair && !names_moves(amount.after)) continue;
    const bool time_is_first =
        is_pair && (amount.unit != 0 || (amount.value > most_moves && amount.value > amounts[at + 1].value));
    const std::size_t count = at + static_cast<std::size_t>(time_is_first);
    if (first == 0) first = amounts[count].value;
    amounts.erase(amounts.begin() + static_cast<std::ptrdiff_t>(count));
  }
  return first;
}

/// Whether an amount that is not the first is an increment or a delay, and not another period.
bool is_per_move(const Amount& amount) {
  if (amount.unit != 0) return amount.unit == 1 && amount.value <= most_bare_minutes;
  const std::string_view before = amount.before;
  const bool is_delay = contains(before, 'd') && !contains(before, "sd");
  return amount.value <= most_bare_minutes &&
         (before.empty() || before.ends_with('+') || before == "|" || contains(before, "inc") || is_delay);
}

/// For `BareTime::likelier`. Engines play with fractions of a second, and sites with a few round numbers.
bool is_likelier_minutes(double base, double per_move, double moves, bool has_more_periods) {
  if (base != std::floor(base) || per_move != std::floor(per_move) || base == most_bare_minutes) return false;
  if (has_more_periods || per_move >= 5 || (moves > 0 && base > 60)) return true;
  constexpr std::array<double, 4> usual_seconds{30, 45, 60, 120};
  return std::find(usual_seconds.begin(), usual_seconds.end(), base) == usual_seconds.end() &&
         (per_move != 1 || base < 10);
}

/// What the periods without a unit are counted in.
double bare_unit(const std::vector<Amount>& periods, double per_move, double moves, BareTime bare) {
  const Amount& first = periods.front();
  if (first.value > most_bare_minutes || moves == 1) return 1;
  // Americans write `40/2, SD/1` for hours, and `G/90` for a whole game in so many minutes.
  if (moves > 0 && first.value <= 3 && periods.size() > 1) return seconds_an_hour;
  const bool says_minutes =
      first.unit > 1 || starts_with_any(first.before, {"g", "sd"}) || first.after == "|";
  // Nobody plays three hours with two seconds a move.
  const bool is_blitz = first.value == most_bare_minutes && per_move > 0 && per_move < 5;
  const bool in_minutes = bare == BareTime::likelier
                              ? is_likelier_minutes(first.value, per_move, moves, periods.size() > 1)
                              : bare == BareTime::minutes && !is_blitz;
  return says_minutes || in_minutes ? seconds_a_minute : 1;
}

/// The quick way for `300` and `180+2`, which is how the sites write every game's clock.
std::optional<TimeControl> plain_seconds(std::string_view text) {
  const std::size_t plus = text.find('+');
  const std::optional<int> base = parse_number(text.substr(0, plus));
  const std::optional<int> increment =
      plus == std::string_view::npos ? 0 : parse_number(text.substr(plus + 1));
  if (!base || !increment || *base < 0 || *increment < 0 || (*base == 0 && *increment == 0))
    return std::nullopt;
  return TimeControl{static_cast<double>(*base), static_cast<double>(*increment)};
}

}  // namespace

std::optional<TimeControl> parse_time_control(std::string_view text, BareTime bare) {
  if (text.empty() || text.starts_with('*')) return std::nullopt;
  if (const std::optional<TimeControl> plain = bare == BareTime::seconds ? plain_seconds(text) : std::nullopt)
    return plain;
  const std::string lower = fold(text);
  std::vector<Amount> amounts = amounts_in(lower);
  const double moves = remove_move_counts(amounts);
  if (amounts.empty()) return std::nullopt;

  TimeControl clock;
  std::vector<Amount> periods{amounts.front()};
  for (std::size_t at = 1; at < amounts.size(); ++at) {
    if (is_per_move(amounts[at])) {
      clock.per_move = amounts[at].value;
    } else if (periods.push_back(amounts[at]); amounts[at].unit == 0 && amounts[at].before == "h") {
      periods.back().unit = seconds_a_minute;  // 1h30
    }
  }
  const double unit = bare_unit(periods, clock.per_move, moves, bare);
  for (const Amount& period : periods) clock.base += period.value * (period.unit != 0 ? period.unit : unit);
  const std::string_view after = periods.front().after;
  const bool is_for_each_move = moves == 1 || (amounts.size() == 1 && moves == 0 && contains(after, "move"));
  if (is_for_each_move) clock = {0, clock.base};
  return clock.base + clock.per_move > 0 ? std::optional(clock) : std::nullopt;
}

Speed speed_of(TimeControl clock, Site site) {
  if (clock.base >= seconds_a_day || clock.per_move >= seconds_an_hour) return Speed::correspondence;
  // The sites assume a game of 40 moves, and FIDE one of 60.
  const double seconds = clock.base + 40 * clock.per_move;
  if (site == Site::chess_com)
    return seconds < 180 ? Speed::bullet : seconds < 600 ? Speed::blitz : Speed::rapid;
  if (seconds < 180) return seconds < 30 ? Speed::ultra_bullet : Speed::bullet;
  if (site == Site::lichess)
    return seconds < 480 ? Speed::blitz : seconds < 1500 ? Speed::rapid : Speed::classical;
  const double by_fide = clock.base + 60 * clock.per_move;
  // FIDE counts ten minutes without an increment as blitz, but most players know it from the sites as rapid.
  if (by_fide <= 600 && clock.base < 600) return Speed::blitz;
  return by_fide < seconds_an_hour ? Speed::rapid : Speed::classical;
}

}  // namespace dejaboard::engine
