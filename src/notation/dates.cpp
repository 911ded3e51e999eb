#include "notation/dates.hpp"

#include <fmt/compile.h>

#include <array>

#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

struct Field {
  unsigned value = 0;
  unsigned digits = 0;
};

/// Three numbers between separators. One with a `?` in it comes out as zero.
std::array<Field, 3> read_fields(std::string_view text) {
  std::array<Field, 3> fields{};
  for (Field& field : fields) {
    bool doubtful = false;
    for (; !text.empty() && (is_digit(text.front()) || text.front() == '?'); text.remove_prefix(1)) {
      doubtful = doubtful || text.front() == '?';
      field.value = field.value * 10 + static_cast<unsigned>(text.front() - '0');
      ++field.digits;
    }
    if (doubtful) field.value = 0;
    if (!text.empty()) text.remove_prefix(1);
  }
  return fields;
}

PlayTime checked(unsigned year, unsigned month, unsigned day) {
  if (year == 0) return {};
  if (month == 0 || month > 12) return {year, 0, 0};
  return {year, month, day > 31 ? 0 : day};
}

}  // namespace

PlayTime parse_date(std::string_view date) {
  const auto [first, second, third] = read_fields(trim(date));
  if (first.digits == 4) return checked(first.value, second.value, third.value);
  if (first.digits == 8) return checked(first.value / 10000, first.value / 100 % 100, first.value % 100);
  if (third.digits != 4) return {};
  if (first.value > 12 || first.value == second.value) return checked(third.value, second.value, first.value);
  if (second.value > 12) return checked(third.value, first.value, second.value);
  return checked(third.value, 0, 0);
}

PlayTime at_clock(PlayTime date, std::string_view clock) {
  const auto [hours, minutes, seconds] = read_fields(clock);
  if (date.day() == 0 || minutes.digits != 2 || contains(clock, '?')) return date;
  if (hours.value > 23 || minutes.value > 59 || seconds.value > 59) return date;
  return PlayTime(PlayTime(date.year(), date.month(), date.day()).key() + 1 +
                  ((hours.value * 60 + minutes.value) * 60 + seconds.value));
}

std::string date_text(PlayTime time) {
  if (!time.known()) return "";
  if (time.month() == 0) return fmt::format(FMT_COMPILE("{:04}"), time.year());
  if (time.day() == 0) return fmt::format("{:04}-{:02}", time.year(), time.month());
  return fmt::format(FMT_COMPILE("{:04}-{:02}-{:02}"), time.year(), time.month(), time.day());
}

}  // namespace dejaboard::engine
