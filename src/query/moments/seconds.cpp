#include "query/moments/seconds.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "query/move_range.hpp"

namespace dejaboard::engine {
namespace {

constexpr int last_tenth = tenths_in_a_second - 1;

/// A whole number of seconds gets the tenth `unsaid`.
int parse_tenths(std::string_view text, int unsaid) {
  const std::vector<std::string_view> parts = split(trim(text), '.');
  const std::optional<std::size_t> seconds = parse_number<std::size_t>(parts.front());
  const bool has_tenth = parts.size() == 2 && parts[1].size() == 1 && is_digit(parts[1][0]);
  if (!seconds || (parts.size() > 1 && !has_tenth))
    throw InputError(fmt::format("'{}' is not a number of seconds, such as 30 or 0.5", excerpt(trim(text))));
  if (*seconds >= unbounded / tenths_in_a_second) return unbounded;
  return static_cast<int>(*seconds) * tenths_in_a_second + (has_tenth ? parts[1][0] - '0' : unsaid);
}

std::string tenths_text(int tenths, int unsaid) {
  const int tenth = tenths % tenths_in_a_second;
  return std::to_string(tenths / tenths_in_a_second) + (tenth == unsaid ? "" : fmt::format(".{}", tenth));
}

}  // namespace

Range<int> parse_seconds_range(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, '-');
  if (ends.size() > 2 || text.empty() || text == "-")
    throw InputError(fmt::format("'{}' is not a range of seconds like 0-9, 60- or 2", excerpt(text)));
  const Range<int> range{ends.front().empty() ? 0 : parse_tenths(ends.front(), 0),
                         ends.back().empty() ? unbounded : parse_tenths(ends.back(), last_tenth)};
  if (range.least > range.most) throw InputError("the range ends before it begins");
  return range;
}

std::string seconds_range_text(Range<int> tenths) {
  const std::string least = tenths_text(tenths.least, 0);
  if (tenths.most == unbounded) return least + "-";
  const std::string most = tenths_text(tenths.most, last_tenth);
  return least == most ? least : fmt::format("{}-{}", least, most);
}

std::string time_in_words(int tenths) {
  const int rest = tenths % tenths_in_a_minute;
  if (tenths < 2 * tenths_in_a_minute && tenths != tenths_in_a_minute)
    return fmt::format("{} second{}", tenths_text(tenths, 0), tenths == tenths_in_a_second ? "" : "s");
  const std::string minutes = counted(static_cast<std::size_t>(tenths / tenths_in_a_minute), "minute");
  return rest < tenths_in_a_second ? minutes
                                   : minutes + " " + time_in_words(rest - rest % tenths_in_a_second);
}

std::string time_in_words(Range<int> tenths) {
  const auto [least, most] = tenths;
  if (most == unbounded) return least == 0 ? "any time" : "at least " + time_in_words(least);
  const bool ends_whole = most % tenths_in_a_second == last_tenth;
  if (least == 0) return ends_whole ? "under " + time_in_words(most + 1) : "at most " + time_in_words(most);
  const int shown = ends_whole ? most - last_tenth : most;
  if (shown <= least) return time_in_words(least);
  const bool is_in_seconds = shown < 2 * tenths_in_a_minute && shown != tenths_in_a_minute;
  return fmt::format("{} to {}", is_in_seconds ? tenths_text(least, 0) : time_in_words(least),
                     time_in_words(shown));
}

}  // namespace dejaboard::engine
