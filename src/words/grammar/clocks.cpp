// Time on the clock: `with two seconds left`, `in time trouble`, `thought for five minutes`.
//
// A term `duration` has tenths of a second as its numbers. Its value is `left` once the words say that it is
// time on a clock, and until then `seconds` or `minutes`.
#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "query/moments/seconds.hpp"
#include "query/move_range.hpp"
#include "query/options.hpp"
#include "words/grammar/grammar.hpp"
#include "words/grammar/rules.hpp"

namespace dejaboard::engine {
namespace {

constexpr int most_in_a_second = tenths_in_a_second - 1;
constexpr Range<int> a_few_seconds{0, 99};
/// The numbers of `time trouble` and `a long think`, until the game's speed is known.
constexpr Range<int> depends_on_speed{-1, -1};

bool is_the_word_second(const WordTerm& term) { return term.value.empty() && term.numbers.least == 2; }

bool make_duration(M m, T made) {
  const WordTerm& unit = m['u'];
  const bool is_minutes = unit.is("minute|hour|at_least:min");
  made.value = unit.value == "left" ? "left" : is_minutes ? "minutes" : "seconds";
  if (!m.has('x') && (m.has('f') || unit.article != "a")) {
    made.numbers = is_minutes ? Range<int>{0, 5 * tenths_in_a_minute - 1} : a_few_seconds;
    return !is_minutes || (made.value == "left" && !unit.is("hour"));
  }
  const int whole = unit.is("hour") ? 60 * tenths_in_a_minute
                    : is_minutes    ? tenths_in_a_minute
                                    : tenths_in_a_second;
  const int size = whole / (m['x'].is("decimal") ? 10 : 1);
  const auto [least, most] = m.has('x') ? made.numbers : Range<int>{1, 1};
  if (most >= unbounded / 2 / size) return false;
  made.numbers = {least * size, most * size + (least < most ? most_in_a_second : 0)};
  return true;
}

/// `0.3`, `0:03` and `30s` are times only if the words around them say so.
bool make_bare_duration(M m, T made) {
  const bool is_short = !m['x'].is("decade") || made.numbers.most < 20;
  if (m['x'].is("decade"))
    made.numbers = {made.numbers.least * tenths_in_a_second, made.numbers.least * tenths_in_a_second};
  made.value = "seconds";
  const bool is_placed = m.after().is("leave|ended:time") || (m.after().is("on") && m.after(2).is("whose"));
  return made.numbers.most < 10 * tenths_in_a_minute && m['x'].article != "the" &&
         (is_placed || (is_short &&
                        (m.before().is("with|have|under|clock|think|unreal:have") ||
                         (m['x'].is("decimal") && m.before().is("be|at|on|to"))) &&
                        m.after().is(".|,|and|but|while")));
}

bool bound_duration(M m, T made) {
  const auto [least, most] = made.numbers;
  const WordTerm& bound = m['b'];
  if (bound.is("under")) made.numbers = {0, std::max(0, least == 0 ? most : least - 1)};
  if (bound.is("at_most|within|or_less"))
    made.numbers = {0, most % tenths_in_a_second == 0 ? most + most_in_a_second : most};
  if (bound.is("over|at_least|or_more")) made.numbers = {least, unbounded};
  made.is_rough = bound.is("about|almost|or_so");
  return !m.after().is("game|speed");
}

bool note_time_left(M m, T made) {
  if (m.has('e')) made.party = Party::anyone;
  // "Five minutes each" and "lost a five minute on time" speak of the game's speed.
  const bool may_be_speed =
      made.value == "minutes" && (m.has('e') || (m.has('t') && !m.before().is("with|have")));
  made.value = "left";
  return !may_be_speed;
}

/// The times that a player would call by one number. A very short one means "no more than that".
Range<int> times_called(const WordTerm& duration) {
  const auto [said, most] = duration.numbers;
  if (said != most) return duration.numbers;
  if (said % tenths_in_a_second != 0 && said <= 3 * tenths_in_a_second) return {0, said + 2};
  const int seconds = said / tenths_in_a_second;
  const int above = seconds / 5 + (duration.is_rough ? 1 + seconds / 5 : 0);
  const int below = seconds <= 3 ? seconds : std::max(2, seconds / (duration.is_rough ? 2 : 4));
  return {(seconds - below) * tenths_in_a_second, (seconds + above) * tenths_in_a_second + most_in_a_second};
}

/// The value of a term `clock_time` is `had` if its clause is about the clock, and `with` if it only goes
/// with something else.
bool make_clock_time(M m, T made) {
  const bool is_had = m.has('h') || m.has('w') || m.before().is("have|be");
  const bool is_exact_minutes =
      made.value == "minutes" && made.numbers.least == made.numbers.most && m['x'].article != "a";
  // No game is played with so little time, so "0.3 seconds" needs no other word.
  const bool is_tiny = made.value == "seconds" && made.numbers.most <= 10 * tenths_in_a_second &&
                       !m.before().is("for|in|after|by|of|and|unknown|common") &&
                       !m.after().is("then|before|after");
  const bool is_time_left =
      made.value == "left" || ((is_had || is_tiny || (m.has('p') && !is_exact_minutes)) &&
                               !m.after().is("game|speed|unknown|common|each|ago|think_noun"));
  if (m.has('w')) made.party = m['w'].party;
  made.numbers = times_called(made);
  made.value = is_had ? "had" : "with";
  return is_time_left;
}

bool make_time_trouble(M m, T made) {
  made.party = made.value == "both" ? Party::anyone : m['w'].party;
  made.numbers = depends_on_speed;
  made.value = m.has('w') || m.before().is("have|be|go") ? "had" : "with";
  return true;
}

bool make_thought(M m, T made) {
  const auto [least, most] = made.numbers;
  // The clocks do not show the increment, so a move seems quicker than it was.
  if (least == most)
    made.numbers = {least * 7 / 100 * tenths_in_a_second,
                    (most * 15 / 100) * tenths_in_a_second + most_in_a_second};
  if (m['x'].is("long_think")) made.numbers = depends_on_speed;
  made.value = "think";
  return m['x'].value != "left" &&
         (!m.has('o') || m.after().is("san|square|sacrifice|piece|play|give|act|did|blunder"));
}

/// `a minute down on the clock`. The numbers of a term `clock_gap` begin at the least gap.
bool make_clock_gap(M m, T made) {
  made.numbers = m.has('x') ? times_called(made) : depends_on_speed;
  return std::exchange(made.value, m['d'].is("up|clock_lead:up") ? "up" : "down") != "left" &&
         !m.after().is("leave");
}

/// `a five minute game` is blitz.
bool make_speed(M m, T made) {
  const int minutes = made.numbers.least / tenths_in_a_minute;
  made.value = minutes < 3 ? "bullet" : minutes < 10 ? "blitz" : "rapid";
  return minutes > 0 && minutes <= 30 && made.numbers.most != unbounded && !m.after().is("ago") &&
         (minutes > 1 || m['x'].article != "a" || m.after().is("game|speed"));
}

constexpr auto duration_rules = std::to_array<WordRule>({
    {"x=num|decimal u=seconds|minute|hour", "duration", make_duration},
    {"x=num u=at_least:min", "duration",
     [](M m, T made) { return made.numbers.most <= 30 && make_duration(m, made); }},
    {"f=few? u=seconds|minute|hour", "duration", make_duration},
    {"x=num|decimal u=nth", "duration",
     [](M m, T made) {
       return is_the_word_second(m['u']) && (m['x'].is("decimal") || made.numbers.most == 1) &&
              !m.after().is("game|piece|round|rank") && make_duration(m, made);
     }},
    {"u=nth", "duration",
     [](M m, T made) {
       return is_the_word_second(m['u']) && m['u'].article == "a" && m.before().is("under|with|have|about") &&
              m.after().is(".|,|on|ended:time|and|but|while|in|against|to|at|at_the_end") &&
              make_duration(m, made);
     }},
    {"x=decimal|clock_reading|decade", "duration", make_bare_duration},
    {"x=short_time|last_moment", "duration",
     [](M m, T made) {
       made.numbers = parse_seconds_range(made.value);
       made.value = m['x'].is("last_moment") ? "left" : "seconds";
       return true;
     }},
});

constexpr auto clock_gap_rules = std::to_array<WordRule>({
    {"x=duration d=clock_lead|up|down", "clock_gap",
     [](M m, T made) { return !m.after().is("piece|exchange|num|to") && make_clock_gap(m, made); }},
    {"d=up|down|clock_lead by? x=duration ended:time?", "clock_gap",
     [](M m, T made) { return !m.before().is("clock|think") && make_clock_gap(m, made); }},
    {"d=clock_lead", "clock_gap", make_clock_gap},
});

constexpr auto duration_phrase_rules = std::to_array<WordRule>({
    {"b=about|almost|under|over|at_least|at_most|within x=duration", "duration", bound_duration},
    {"x=duration b=or_so|or_more|or_less", "duration", bound_duration},
    {"x=duration leave", "duration",
     [](M m, T made) { return !m.after().is("whose|piece") && note_time_left(m, made); }},
    {"x=duration t=ended:time", "duration", note_time_left},
    {"x=duration on whose? whose? clock", "duration",
     [](M m, T made) {
       made.party = m.after(-1).party;
       made.value = "left";
       return true;
     }},
    {"in? whose? last x=duration", "duration",
     [](M m, T made) {
       made.numbers = {0, made.numbers.most / tenths_in_a_second * tenths_in_a_second + most_in_a_second};
       return std::exchange(made.value, "left") == "seconds" && !m.after().is("game|speed");
     }},
    {"x=duration:left for w=who", "duration",
     [](M m, T made) {
       made.party = m['w'].party;
       return true;
     }},
    {"x=duration e=each", "duration", note_time_left},
});

constexpr auto clock_rules = std::to_array<WordRule>({
    {"unreal:have", "have", [](M m, T) { return m.after().is("duration"); }},
    {"after? think|take x=duration o=on|over|before|for?", "clock_time", make_thought},
    {"after? x=duration of? think_noun o=on|over|before?", "clock_time", make_thought},
    {"after? x=long_think o=on|over|before?", "clock_time", make_thought},
    {"x=clock_time:think on_one_move", "clock_time"},
    {"p=with? x=duration", "clock_time", make_clock_time},
    {"h=down to whose? x=duration", "clock_time", make_clock_time},
    {"h=be|go on|at|to x=duration", "clock_time", make_clock_time},
    {"w=whose clock be|have|go|play? down? on|at|to? x=duration", "clock_time", make_clock_time},
    {"to|against w=whose x=duration", "clock_time", make_clock_time},
    {"in|under? w=whose? x=time_trouble", "clock_time", make_time_trouble},
});

constexpr auto unused_time_rules = std::to_array<WordRule>({
    {"x=duration:minutes", "speed", make_speed},
    {"x=duration|decimal|clock_reading|clock|think|think_noun|on_one_move|seconds|hour", "common"},
});

/// The speed that the sentence names, or else that of most of the games.
std::string likely_speed(const LibraryView& library, const WordTerms& terms) {
  const auto named =
      std::find_if(terms.begin(), terms.end(), [](const WordTerm& term) { return term.is("speed"); });
  if (named != terms.end()) return named->value;
  for (const char* speed : {"bullet", "rapid", "classical"}) {
    if (2 * library.count(read_spec("", {{"speed", {speed}}})) > library.games) return speed;
  }
  return "blitz";
}

/// How little time is time trouble at a speed.
int little_time(const std::string& speed) {
  if (speed == "bullet" || speed == "ultraBullet") return 10 * tenths_in_a_second;
  return speed == "blitz" ? 30 * tenths_in_a_second : (speed == "rapid" ? 1 : 5) * tenths_in_a_minute;
}

}  // namespace

void read_clocks(const LibraryView& library, WordTerms& terms) {
  apply_rules(duration_rules, library, terms);
  apply_rules(clock_gap_rules, library, terms);
  apply_rules(duration_phrase_rules, library, terms);
  apply_rules(clock_rules, library, terms);
  apply_rules(unused_time_rules, library, terms);
  int little = 0;
  for (WordTerm& term : terms) {
    if (term.is("clock_time|clock_gap") && term.numbers == depends_on_speed) {
      if (little == 0) little = little_time(likely_speed(library, terms));
      term.numbers = term.is("clock_gap")    ? Range<int>{little, unbounded}
                     : term.value == "think" ? Range<int>{little * 3 / 2, unbounded}
                                             : Range<int>{0, little - 1};
    }
    if (!term.is("clock_gap")) continue;
    const std::string gap = std::to_string(std::max(1, term.numbers.least / tenths_in_a_second));
    term.tag = "act";
    term.value = "where " + std::string(term.value == "up" ? up_on_the_clock : down_on_the_clock) + gap;
  }
}

}  // namespace dejaboard::engine
