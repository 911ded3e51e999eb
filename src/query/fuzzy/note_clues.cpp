#include "query/fuzzy/note_clues.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "query/language/parser.hpp"
#include "query/moments/judgements.hpp"
#include "query/moments/seconds.hpp"
#include "query/move_range.hpp"

namespace dejaboard::engine {
namespace {

using TimeRange = std::optional<Range<int>>;

TimeRange widened_time(TimeRange time, int factor) {
  if (!time) return time;
  return Range<int>{time->least / factor,
                    std::min(unbounded, (time->most + 2 * tenths_in_a_second) * factor)};
}

/// Adds a moment unless nothing is left of it.
void add_looser(std::vector<LooserMoment>& looser, LooserMoment one) {
  if (one.moment.parts() > 0) looser.push_back(std::move(one));
}

void loosen_clocks(const Moment& given, std::vector<LooserMoment>& looser) {
  // Clocks that go with no play have no one position whose times could be quoted.
  const Discrepancy differs = without_notes(given).parts() > 0
                                  ? Discrepancy{"the clocks showed ", Discrepancy::Fact::clocks}
                                  : Discrepancy{"the clock came near that time, but did not show it"};
  Moment moment = given;
  for (const auto& [factor, chance] : {std::pair{2, 0.2}, {5, 0.08}}) {
    moment.clock = widened_time(given.clock, factor);
    moment.other_clock = widened_time(given.other_clock, factor);
    looser.push_back({moment, chance, differs});
  }
  moment.clock = given.other_clock;
  moment.other_clock = given.clock;
  looser.push_back(
      {moment, 0.05,
       differs.fact == Discrepancy::Fact::none ? Discrepancy{"it was the other side's clock"} : differs});
  moment.clock = moment.other_clock = std::nullopt;
  add_looser(looser, {moment, 0.08, differs.fact == Discrepancy::Fact::none ? Discrepancy() : differs});
}

void loosen_thought(Moment moment, std::vector<LooserMoment>& looser) {
  const Discrepancy differs{"the time spent on the move was ", Discrepancy::Fact::time_spent};
  moment.thought = widened_time(moment.thought, 2);
  looser.push_back({moment, 0.25, differs});
  moment.thought.reset();
  add_looser(looser, {moment, 0.08, differs});
}

std::string unmarked_move(const std::string& moves) {
  const std::string plain = without_marks(moves);
  return plain == "*" && moves != "*" ? "" : plain;
}

void loosen_marks(const Moment& given, std::vector<LooserMoment>& looser) {
  const std::string mark = first_mark(given.move);
  const Discrepancy differs = mark.empty() ? Discrepancy{"the moves had no such marks"}
                                           : Discrepancy{"the move had ", Discrepancy::Fact::mark};
  const std::string_view similar = mark == "!"    ? "!! !?"
                                   : mark == "?"  ? "?? ?!"
                                   : mark == "!!" ? "!"
                                   : mark == "??" ? "?"
                                   : mark == "!?" ? "! ?!"
                                   : mark == "?!" ? "? !?"
                                                  : "";
  Moment moment = given;
  for (const std::string_view other : split_words(similar)) {
    moment.move = with_mark(given.move, other);
    looser.push_back({moment, 0.2, differs});
  }
  moment.move = unmarked_move(given.move);
  add_looser(looser, {moment, 0.3, differs});
}

void loosen_comment(const Moment& given, std::vector<LooserMoment>& looser) {
  constexpr std::size_t most_words = 6;
  constexpr std::size_t stem = 5;
  const std::vector<std::string_view> words = split_words(given.comment, " \"");
  Moment moment = given;
  const auto add = [&](const auto& kept, double chance, std::string difference) {
    moment.comment = fmt::to_string(fmt::join(kept, " "));
    looser.push_back({moment, chance, {std::move(difference)}});
  };
  if (words.size() > 1) add(words, 0.2, "the comment has those words, but not side by side");
  for (std::size_t number = 0; words.size() > 1 && number < std::min(words.size(), most_words); ++number) {
    std::vector<std::string_view> others = words;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(number));
    add(others, 0.2 / static_cast<double>(words.size()),
        fmt::format("the comment lacks '{}'", words[number]));
  }
  std::vector<std::string> stems;
  for (const std::string_view word : words) {
    const bool is_long = word.size() > stem && std::all_of(word.begin(), word.end(), is_letter);
    stems.push_back(is_long ? fmt::format("{}*", word.substr(0, stem)) : std::string(word));
  }
  if (!stems.empty()) add(stems, 0.08, "the comment has only similar words");
  moment.comment.clear();
  add_looser(looser, {moment, 0.1, {"the move had no such comment"}});
}

}  // namespace

Moment without_notes(Moment moment) {
  moment.clock = moment.other_clock = moment.thought = std::nullopt;
  moment.comment.clear();
  if (moment.move.find_first_of("!?") != std::string::npos) moment.move = unmarked_move(moment.move);
  return moment;
}

Moment with_notes_of(const Moment& noted, Moment play) {
  play.clock = noted.clock;
  play.other_clock = noted.other_clock;
  play.thought = noted.thought;
  play.comment = noted.comment;
  if (const std::string mark = first_mark(noted.move); !mark.empty()) play.move = with_mark(play.move, mark);
  return play;
}

std::vector<LooserMoment> with_looser_notes(const Moment& given) {
  std::vector<LooserMoment> looser;
  if (given.clock || given.other_clock) loosen_clocks(given, looser);
  if (given.thought) loosen_thought(given, looser);
  if (given.move.find_first_of("!?") != std::string::npos) loosen_marks(given, looser);
  if (!given.comment.empty()) loosen_comment(given, looser);
  return looser;
}

double share_of_notes(const Moment& moment) {
  double share = 1;
  for (const TimeRange& clock : {moment.clock, moment.other_clock}) {
    if (clock) share *= std::clamp((clock->most - clock->least) / (2.0 * tenths_in_a_minute), 0.005, 0.8);
  }
  if (moment.thought) share *= std::clamp(5.0 * tenths_in_a_second / (moment.thought->least + 1), 0.005, 0.8);
  if (const std::string mark = first_mark(moment.move); !mark.empty()) share *= mark == "!!" ? 0.02 : 0.1;
  // Each word makes a comment rarer, and so do quotes. A star allows more.
  for (const std::string_view word : split_words(moment.comment)) share *= word.ends_with('*') ? 0.1 : 0.04;
  return contains(moment.comment, '"') ? share / 4 : share;
}

bool take_as_clock(const std::string& condition, const Motifs& motifs, Moment& moment) {
  const AllOf parsed = parse_condition(condition, motifs);
  const Clocked* const test = parsed.parts.size() == 1 ? parsed.find<Clocked>() : nullptr;
  if (test == nullptr || test->clocks.size() != 1 || test->clocks[0].plies != 0 ||
      (test->relation != Clocked::Relation::below && test->relation != Clocked::Relation::at_most))
    return false;
  const std::int64_t margin = test->relation == Clocked::Relation::below ? 1 : 0;
  const bool is_least = test->clocks[0].is_subtracted;
  const std::int64_t limit = is_least ? test->tenths + margin : -test->tenths - margin;
  TimeRange& clock = test->clocks[0].color == Color::white ? moment.clock : moment.other_clock;
  if (clock || limit < 0 || limit >= unbounded) return false;
  clock = is_least ? Range<int>{static_cast<int>(limit), unbounded} : Range<int>{0, static_cast<int>(limit)};
  return true;
}

}  // namespace dejaboard::engine
