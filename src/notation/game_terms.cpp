#include "notation/game_terms.hpp"

#include <fmt/compile.h>
#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <utility>

#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

struct VariantNames {
  std::string_view key;
  std::string_view tag;
  /// Further names, simplified, each between spaces.
  std::string_view aliases;
};
constexpr std::array<VariantNames, variant_count> variant_names{{
    {"standard", "Standard", " chess normal classical regular orthodox "},
    {"chess960", "Chess960", " 960 fischerandom fischerrandom fischerrandomchess frc freestyle wildfr "},
    {"fromPosition", "From Position", " oddschess odds custom customposition setup "},
    {"crazyhouse", "Crazyhouse", " zh "},
    {"antichess", "Antichess", " giveaway suicide losingchess "},
    {"atomic", "Atomic", " atomicchess "},
    {"horde", "Horde", " hordechess "},
    {"kingOfTheHill", "King of the Hill", " koth "},
    {"racingKings", "Racing Kings", " racing "},
    {"threeCheck", "Three-check", " 3check "},
    {"bughouse", "Bughouse", " doubles doublesbughouse "},
}};

std::string simplified(std::string_view name) {
  std::string simple = to_lower(name);
  std::erase_if(simple, [](char c) { return !is_alphanumeric(c); });
  return simple;
}

/// A side's score in half points.
std::optional<int> take_score(std::string_view& text) {
  if (consume(text, "1/2") || consume(text, "½") || consume(text, "0.5")) return 1;
  if (consume(text, "1")) return 2;
  if (consume(text, "0")) return 0;
  return std::nullopt;
}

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

std::string to_string(GameId id) { return fmt::format("{:016x}", id.value); }

std::optional<GameId> parse_game_id(std::string_view text) {
  const auto value = parse_number<std::uint64_t>(text, 16);
  if (text.size() != 16 || !value) return std::nullopt;
  return GameId{*value};
}

std::string_view to_string(Result result) {
  switch (result) {
    case Result::white_wins: return "1-0";
    case Result::black_wins: return "0-1";
    case Result::draw: return "1/2-1/2";
    default: return "*";
  }
}

std::optional<ResultWord> leading_result(std::string_view text) {
  if (text.starts_with('*')) return ResultWord{Result::unknown, 1};
  std::string_view rest = text;
  const std::optional<int> white = take_score(rest);
  if (!white) return std::nullopt;
  const bool joined = consume(rest, "-") || consume(rest, "–") || consume(rest, "—") || consume(rest, ":") ||
                      consume(rest, " - ");
  // "1/2" alone is a draw too.
  const std::optional<int> black = joined ? take_score(rest) : 1;
  if (!black || *white + *black != 2 || (!rest.empty() && is_digit(rest.front()))) return std::nullopt;
  const Result result = *white == 1 ? Result::draw : *white == 2 ? Result::white_wins : Result::black_wins;
  return ResultWord{result, text.size() - rest.size()};
}

std::string_view to_string(Variant variant) {
  return variant_names.at(static_cast<std::size_t>(variant)).key;
}
std::string_view tag_value(Variant variant) {
  return variant_names.at(static_cast<std::size_t>(variant)).tag;
}

std::optional<Variant> parse_variant(std::string_view name) {
  const std::string simple = simplified(name);
  for (std::size_t i = 0; i < variant_names.size(); ++i) {
    if (simple == to_lower(variant_names[i].key) || contains(variant_names[i].aliases, " " + simple + " ")) {
      return static_cast<Variant>(i);
    }
  }
  return std::nullopt;
}

std::optional<Speed> parse_speed(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Speed>, 7> names{{
      {"ultrabullet", Speed::ultra_bullet},
      {"bullet", Speed::bullet},
      {"blitz", Speed::blitz},
      {"rapid", Speed::rapid},
      {"classical", Speed::classical},
      {"correspondence", Speed::correspondence},
      {"daily", Speed::correspondence},
  }};
  const std::string simple = simplified(name);
  for (const auto& [word, speed] : names) {
    if (simple == word) return speed;
  }
  return std::nullopt;
}

Speed speed_of(std::string_view time_control, Site site) {
  if (time_control == "-") return site == Site::lichess ? Speed::correspondence : Speed::unknown;
  if (time_control.starts_with("1/") || contains(time_control, "day")) return Speed::correspondence;
  std::string_view period = time_control.substr(0, time_control.find(':'));
  if (contains(period, '/')) period.remove_prefix(period.find('/') + 1);
  const auto whole_seconds = [](std::string_view text) {
    return parse_number<std::uint32_t>(text.substr(0, text.find_first_of(".+")));
  };
  const std::optional<std::uint32_t> base = whole_seconds(period);
  if (!base) return Speed::unknown;
  const std::uint64_t increment =
      contains(period, '+') ? whole_seconds(period.substr(period.find('+') + 1)).value_or(0) : 0;

  const std::uint64_t seconds = *base + 40 * increment;
  if (site == Site::chess_com)
    return seconds < 180 ? Speed::bullet : seconds < 600 ? Speed::blitz : Speed::rapid;
  if (seconds < 180) return seconds < 30 ? Speed::ultra_bullet : Speed::bullet;
  if (seconds < 1500) return seconds < 480 ? Speed::blitz : Speed::rapid;
  return Speed::classical;
}

Eco parse_eco(std::string_view text) {
  if (text.size() < 3 || !is_digit(text[1]) || !is_digit(text[2])) return {};
  const char volume = to_upper(text[0]);
  if (volume < 'A' || volume > 'E') return {};
  return {static_cast<std::uint16_t>(1 + (volume - 'A') * 100 + (text[1] - '0') * 10 + (text[2] - '0'))};
}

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
