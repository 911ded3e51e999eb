#include "notation/game_speed.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "notation/addresses.hpp"
#include "notation/game_terms.hpp"
#include "notation/phrases.hpp"
#include "notation/time_control.hpp"

namespace dejaboard::engine {
namespace {

/// What the phrases of speeds.txt say of one tag.
struct SpeedHints {
  /// A speed that is named outright, or by a clock.
  Speed named = Speed::unknown;
  /// That of a well-known series.
  Speed usual = Speed::unknown;
  /// Several speeds are named, as in `Rapid & Blitz`.
  bool is_mixed = false;
  bool is_other_than_classical = false;
  bool is_playoff = false;
  bool is_knockout = false;
  bool is_online = false;
  bool is_online_as_a_site = false;
};

/// Whether a word of an event's name begins a clock: `g/25`, `g15+5`, `5'`, `3m+1spm`, `10 min` or `3+2`. It
/// must not be a year (`Linares 94'`) or an age (`Seniors 50+ 2019`).
bool begins_clock(std::string_view text) {
  if (consume(text, "g/")) return !text.empty() && is_digit(text.front());
  consume(text, "g");
  const auto take_number = [&] {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return parse_number(digits).value_or(-1);
  };
  const int minutes = take_number();
  if (minutes < 1 || (minutes > 60 && minutes != 90)) return false;
  if (consume(text, "'")) return text.empty() || contains(" +-)", text.front());
  if (text.starts_with("m+") || text.starts_with("m +") || trim(text).starts_with("min")) return true;
  const int increment = consume(text, "+") ? take_number() : -1;
  return increment >= 0 && increment <= 30;
}

Speed speed_of_clock_in(std::string_view name) {
  const std::string lower = to_lower(name);
  for (std::size_t at = 0; at < lower.size(); ++at) {
    if ((!is_digit(lower[at]) && lower[at] != 'g') || (at > 0 && is_alphanumeric(lower[at - 1]))) continue;
    std::string_view text = std::string_view(lower).substr(at);
    if (!begins_clock(text)) continue;
    // What follows may be a year, or the other player's time.
    const std::size_t last_part = text.substr(0, text.find(' ') + 2).ends_with(" +") ? text.find('+') + 2 : 0;
    text = text.substr(0, text.find_first_of(" -)", last_part));
    if (const std::optional<TimeControl> clock = parse_time_control(text, BareTime::minutes))
      return speed_of(*clock, Site::none);
  }
  return Speed::unknown;
}

SpeedHints hints_in(std::string_view text) {
  static const PhraseTable table(
#include "speeds.inc"
  );
  SpeedHints hints;
  std::array<int, static_cast<std::size_t>(Speed::correspondence) + 1> mentions{};
  for (PhraseTable::Found found : table.find(spaced_words(text))) {
    if (consume(found.meaning, "usually ")) {
      hints.usual = parse_speed(found.meaning).value_or(Speed::unknown);
    } else if (const std::optional<Speed> speed = parse_speed(found.meaning)) {
      ++mentions[static_cast<std::size_t>(*speed)];
    }
    hints.is_other_than_classical |= found.meaning == "other";
    hints.is_playoff |= found.meaning == "playoff";
    hints.is_knockout |= found.meaning == "knockout";
    hints.is_online |= found.meaning == "online";
    hints.is_online_as_a_site |= found.meaning.starts_with("online");
  }
  // In `Rapid & Blitz 2024, Blitz` the speed that is named again is this game's.
  const auto most = std::max_element(mentions.begin(), mentions.end());
  hints.is_mixed = *most > 0 && std::count(mentions.begin(), mentions.end(), *most) > 1;
  hints.named =
      *most > 0 && !hints.is_mixed ? static_cast<Speed>(most - mentions.begin()) : speed_of_clock_in(text);
  return hints;
}

/// `hints_in`, through a cache for each thread, since a database repeats its events and sites.
SpeedHints cached_hints_in(std::string_view text) {
  struct Entry {
    std::uint64_t hash = 0;
    SpeedHints hints;
  };
  constexpr std::size_t cache_size = std::size_t{1} << 14U;
  // No real name is longer, and looking for clocks takes quadratic time.
  constexpr std::size_t longest_name = 256;
  if (text.empty()) return {};
  text = text.substr(0, longest_name);
  thread_local std::vector<Entry> cache(cache_size);
  const std::uint64_t hash = XXH3_64bits(text.data(), text.size());
  Entry& entry = cache[hash % cache_size];
  if (entry.hash != hash) entry = {hash, hints_in(text)};
  return entry.hints;
}

/// Whether a round such as `2.3` is the third game of a match, or a later one.
bool is_after_two_games(std::string_view round) {
  const std::size_t dot = round.find('.');
  return dot != std::string_view::npos && parse_number(round.substr(dot + 1)).value_or(0) > 2;
}

bool is_tournament_game(const GameHeader& header, const SpeedHints& event) {
  constexpr unsigned first_year_of_quick_playoffs = 1990;
  const bool may_break_a_tie = (event.is_playoff && header.time.year() >= first_year_of_quick_playoffs) ||
                               (event.is_knockout && is_after_two_games(header.round));
  return !header.event.empty() && !header.white.empty() && !header.black.empty() &&
         header.result != Result::unknown && !event.is_other_than_classical && !may_break_a_tie &&
         (header.variant == Variant::standard || header.variant == Variant::chess960);
}

/// `named` settles whether a number such as the 60 of `60+0` is seconds or minutes.
Speed speed_by_clock(std::string_view time_control, BareTime bare, Speed named) {
  const auto read_as = [&](BareTime unit) {
    const std::optional<TimeControl> clock = parse_time_control(time_control, unit);
    return clock ? speed_of(*clock, Site::none) : Speed::unknown;
  };
  const Speed speed = read_as(bare);
  const bool is_settled = named != Speed::unknown && speed != named &&
                          (read_as(BareTime::seconds) == named || read_as(BareTime::minutes) == named);
  return is_settled ? named : speed;
}

Speed speed_on_site(const GameHeader& header, std::string_view time_control) {
  if (const std::optional<TimeControl> clock = parse_time_control(time_control, BareTime::seconds))
    return speed_of(*clock, header.site);
  if (const Speed named = cached_hints_in(header.event).named; named != Speed::unknown) return named;
  return time_control == "-" && header.site == Site::lichess ? Speed::correspondence : Speed::unknown;
}

}  // namespace

Speed game_speed(const GameHeader& header, const SpeedTags& tags) {
  if (header.site != Site::none) return speed_on_site(header, tags.time_control);
  const SpeedHints event = cached_hints_in(header.event);
  const SpeedHints type = cached_hints_in(tags.event_type);
  // A broadcast's address says where the game was shown, and not where it was played.
  const SpeedHints place =
      cached_hints_in(tags.is_broadcast && is_on_lichess(tags.site, "broadcast/") ? "" : tags.site);
  const bool is_online = place.is_online_as_a_site || tags.mode == "ICS";

  Speed named = type.named != Speed::unknown ? type.named : event.named;
  if (place.named == Speed::correspondence || tags.mode == "EM" || tags.mode == "PM")
    named = Speed::correspondence;
  if (!header.time_control.empty()) {
    const BareTime bare = is_online           ? BareTime::seconds
                          : tags.is_broadcast ? BareTime::minutes
                                              : BareTime::likelier;
    // Postal players write `10/50` for ten moves in fifty days.
    if (named == Speed::correspondence) return named;
    if (const Speed speed = speed_by_clock(header.time_control, bare, named); speed != Speed::unknown)
      return speed;
    const Speed in_words = cached_hints_in(header.time_control).named;
    return in_words != Speed::unknown ? in_words : named;
  }
  if (named != Speed::unknown) return named;
  if (event.is_mixed) return header.round.empty() ? Speed::unknown : cached_hints_in(header.round).named;
  if (event.usual != Speed::unknown) return event.usual;
  const bool is_over_the_board =
      !is_online && !event.is_online && !type.is_other_than_classical && header.chapter == 0;
  return is_over_the_board && is_tournament_game(header, event) ? Speed::classical : Speed::unknown;
}

}  // namespace dejaboard::engine
