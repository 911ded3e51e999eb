#include "collection/duplicates/same_game.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "collection/duplicates/event_names.hpp"
#include "collection/duplicates/fingerprints.hpp"
#include "notation/addresses.hpp"
#include "notation/dates.hpp"
#include "notation/names.hpp"

namespace dejaboard::engine {
namespace {

/// If records of this many plies have one address, different names mean that an account was renamed.
constexpr std::size_t plies_to_outweigh_names = 20;

template <typename Value>
bool differ_where_known(const Value& a, const Value& b) {
  return a != Value() && b != Value() && a != b;
}

bool days_agree(PlayTime a, PlayTime b) {
  return !differ_where_known(a.year(), b.year()) && !differ_where_known(a.month(), b.month()) &&
         !differ_where_known(a.day(), b.day());
}

bool clocks_differ(PlayTime a, PlayTime b) {
  return (start_second(a) && start_second(b) && a != b) || differ_where_known(end_second(a), end_second(b));
}

bool time_controls_differ(const GameHeader& a, const GameHeader& b) {
  if (a.time_control == b.time_control) return false;
  const std::vector<std::uint64_t> own = clock_readings(a);
  const std::vector<std::uint64_t> others = clock_readings(b);
  return !own.empty() && !others.empty() && !share_a_hash(own, others);
}

bool tags_show_a_rematch(const Game& a, const Game& b) {
  return is_told_apart_by_ratings(a) && is_told_apart_by_ratings(b) &&
         (differ_where_known(a.header.white_elo, b.header.white_elo) ||
          differ_where_known(a.header.black_elo, b.header.black_elo) ||
          time_controls_differ(a.header, b.header));
}

/// Round 3 agrees with 03 and with 3.1, which is its first board.
bool rounds_agree(std::string_view a, std::string_view b) {
  const std::vector<std::string> parts = name_words(a);
  const std::vector<std::string> others = name_words(b);
  const auto is_same = [](const std::string& part, const std::string& other) {
    return part == other || (parse_number(part) && parse_number(part) == parse_number(other));
  };
  const auto [part, other] = std::mismatch(parts.begin(), parts.end(), others.begin(), others.end(), is_same);
  return part == parts.end() || other == others.end();
}

/// For records whose players, days and rounds agree. Two people may meet in the same round of two events on
/// one day, so nothing may point to a second event.
bool event_is_reworded(const Game& shorter, const Game& longer) {
  const GameHeader& a = shorter.header;
  const GameHeader& b = longer.header;
  return shorter.plies > 0 && (is_finished(shorter) || is_finished(longer)) && is_named(a) &&
         has_day_and_round(a) && has_day_and_round(b) && !differ_where_known(a.speed, b.speed) &&
         !tags_show_a_rematch(shorter, longer) && may_be_one_event(a.event, b.event);
}

bool players_agree(const GameHeader& a, const GameHeader& b) {
  const auto agree = [](const std::string& name, const std::string& other) {
    if (name.empty() || other.empty()) return true;
    const NumberedName first = split_namesake_number(name);
    const NumberedName second = split_namesake_number(other);
    return !differ_where_known(first.number, second.number) && are_alike(first.name, second.name);
  };
  return agree(a.white, b.white) && agree(a.black, b.black);
}

bool are_on_a_site(const GameHeader& a, const GameHeader& b) {
  return a.site != Site::none && b.site != Site::none;
}

bool have_one_address(const GameHeader& a, const GameHeader& b) {
  if (are_on_a_site(a, b)) {
    const std::optional<SiteGame> first = recognise_game_url(a.url);
    const std::optional<SiteGame> second = recognise_game_url(b.url);
    return first && second && first->id() == second->id();
  }
  return a.url == b.url && links_to_a_source(a);
}

bool contradict(const GameHeader& a, const GameHeader& b) {
  const bool are_years_apart = a.time.known() && b.time.known() &&
                               std::max(a.time, b.time).year() > std::min(a.time, b.time).year() + 1;
  return a.variant != b.variant || differ_where_known(a.result, b.result) ||
         differ_where_known(a.chapter, b.chapter) || are_years_apart ||
         (are_on_a_site(a, b) && !have_one_address(a, b));
}

/// For records that name the same page or chapter as their source.
bool agree_from_one_source(const Game& shorter, const Game& longer) {
  const GameHeader& a = shorter.header;
  const GameHeader& b = longer.header;
  // A record that continues a finished game under another event's name is an analysis of it.
  if (shorter.plies < longer.plies && is_finished(shorter) && !events_agree(a.event, b.event)) return false;
  return shorter.plies >= plies_to_outweigh_names || players_agree(a, b);
}

bool agree_from_two_sources(const Game& shorter, const Game& longer) {
  const GameHeader& a = shorter.header;
  const GameHeader& b = longer.header;
  const bool is_draw = a.result == Result::draw || b.result == Result::draw;
  const bool moves_are_distinctive =
      shorter.plies >= (is_draw ? distinctive_plies_of_a_draw : distinctive_plies);
  const bool is_one_occasion = !clocks_differ(a.time, b.time) && rounds_agree(a.round, b.round);
  const bool is_spelled_the_same = a.white == b.white && a.black == b.black;
  // Engines do repeat long games, and one source has no reason to number a game twice.
  if (is_spelled_the_same && a.event == b.event && (!is_one_occasion || tags_show_a_rematch(shorter, longer)))
    return false;
  if (!players_agree(a, b)) return false;

  const bool are_named = is_named(a) && is_named(b);
  if (shorter.plies < longer.plies) {
    // Two records that end the game at different moves contradict each other.
    if (!are_named || is_finished(shorter)) return false;
    // In a repertoire one line is often the start of another, and each has its own notes.
    if (shorter.notes == Notes::written && b.result == Result::unknown) return false;
  }
  if (moves_are_distinctive && (are_named || !is_spelled_the_same)) return true;
  if (!is_one_occasion || !days_agree(a.time, b.time)) return false;
  return is_spelled_the_same ? events_agree(a.event, b.event) || event_is_reworded(shorter, longer)
                             : are_named;
}

bool have_one_source(const GameHeader& a, const GameHeader& b) {
  return (a.chapter != 0 && a.chapter == b.chapter && events_agree(a.event, b.event)) ||
         have_one_address(a, b);
}

bool share_a_fragment(const std::string& name, const std::string& other) {
  if (name.empty() || other.empty() || name == other) return true;
  return share_a_hash(name_fragments(name), name_fragments(other));
}

}  // namespace

bool are_compatible(const Game& a, const Game& b) {
  const Game& shorter = a.plies <= b.plies ? a : b;
  const Game& longer = a.plies <= b.plies ? b : a;
  const auto& moves = shorter.steps;
  if (std::mismatch(moves.begin(), moves.end(), longer.steps.begin(), longer.steps.end()).first !=
          moves.end() ||
      contradict(a.header, b.header) || !(a.origin == b.origin || a.origin.setup() == b.origin.setup())) {
    return false;
  }
  // A study's chapter may stand for its game only if it has the same moves and event, or a search could miss
  // the game.
  if (a.header.chapter != b.header.chapter &&
      (a.plies != b.plies || !events_agree(a.header.event, b.header.event)))
    return false;
  return have_one_source(a.header, b.header) ? agree_from_one_source(shorter, longer)
                                             : agree_from_two_sources(shorter, longer);
}

bool are_linked(const Game& first, const Game& second) {
  const GameHeader& a = first.header;
  const GameHeader& b = second.header;
  if (have_one_source(a, b)) return true;
  if (digits_of_players(a) != digits_of_players(b) || !share_a_fragment(a.white, b.white) ||
      !share_a_fragment(a.black, b.black))
    return false;
  const std::size_t steps = std::min(first.steps.size(), second.steps.size());
  const bool have_same_surnames = surnames_of_players(a) == surnames_of_players(b);
  if (first.plies == second.plies) return steps >= steps_to_link_equal_games || have_same_surnames;
  return steps >= steps_to_link_a_beginning || (have_same_surnames && a.time.date() == b.time.date() &&
                                                a.site == Site::none && b.site == Site::none);
}

bool are_one_game(std::span<const Game> copies, std::span<const Game> others) {
  bool has_link = false;
  for (const Game& copy : copies) {
    for (const Game& other : others) {
      if (!are_compatible(copy, other)) return false;
      has_link = has_link || are_linked(copy, other);
    }
  }
  return has_link;
}

}  // namespace dejaboard::engine
