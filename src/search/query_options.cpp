#include "search/query_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "notation/diagram.hpp"
#include "notation/game_terms.hpp"
#include "notation/input_error.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"
#include "search/motifs.hpp"

namespace dejaboard {
namespace {

using Text = std::string_view;
constexpr int no_bound = 1'000'000;
constexpr std::size_t most_thens = 16;

[[noreturn]] void refuse(Text value, Text wanted) {
  throw InputError(fmt::format("'{}' is not {}", excerpt(value), wanted));
}

std::size_t count_of(Text value) {
  const auto number = parse_number<std::size_t>(value);
  if (!number) refuse(value, "a whole number of 0 or more");
  return *number;
}

int small_number(Text value) {
  return static_cast<int>(std::min<std::size_t>(count_of(trim(value)), no_bound));
}

Color color_named(Text value) {
  const std::string name = to_lower(value);
  if (name != "white" && name != "w" && name != "black" && name != "b") refuse(value, "white or black");
  return name.front() == 'w' ? Color::white : Color::black;
}

std::string name_part(Text value) {
  std::string part = fold(value);
  if (part.empty()) throw InputError("give at least part of a name");
  return part;
}

template <typename Value>
Range<Value> ordered(Range<Value> range) {
  if (range.least > range.most) throw InputError("the range ends before it begins");
  return range;
}

void set_moves(Query& query, Text value) {
  const std::vector<Text> ends = split(value, '-');
  if (ends.size() > 2 || value.empty() || value == "-") refuse(value, "a range like 20-35, 40- or 12");
  query.target.moves = ordered<int>({ends.front().empty() ? 0 : small_number(ends.front()),
                                     ends.back().empty() ? no_bound : small_number(ends.back())});
}

void set_turn(Query& query, Text value) {
  std::optional<Color>& turn = query.target.sketch.turn;
  if (turn && turn != color_named(value))
    throw InputError("the pattern has the other side to move; give its board alone");
  turn = color_named(value);
}

void set_result(Query& query, Text value) {
  const std::string word = to_lower(value);
  const std::optional<ResultWord> score = leading_result(word);
  if (word == "win" || word == "loss") {
    query.filter.outcome = word == "win" ? GameFilter::Outcome::win : GameFilter::Outcome::loss;
  } else if (word == "draw") {
    query.filter.result = Result::draw;
  } else if (score && score->length == word.size()) {
    query.filter.result = score->result;
  } else {
    refuse(value, "1-0, 0-1, draw, win or loss");
  }
}

PlayTime date_of(Text value) {
  const PlayTime time = PlayTime::parse(value);
  const std::vector<Text> parts = split_words(value, "-./");
  const std::size_t known_parts = !time.known() ? 0 : time.month() == 0 ? 1 : time.day() == 0 ? 2 : 3;
  const std::chrono::year_month_day day{std::chrono::year(static_cast<int>(time.year())),
                                        std::chrono::month(std::max(1U, time.month())),
                                        std::chrono::day(std::max(1U, time.day()))};
  if (known_parts == 0 || parts.size() != known_parts || parts[0].size() != 4 || !day.ok() ||
      !std::all_of(parts.begin(), parts.end(), [](Text part) { return parse_number(part).has_value(); })) {
    refuse(value, "a date like 2022, 2022-11 or 2022-11-03");
  }
  return time;
}

/// Narrows one end of a range that starts out as `whole`.
template <typename Value>
void bound(std::optional<Range<Value>>& range, Range<Value> whole, Value Range<Value>::*end, Value value) {
  Range<Value> narrowed = range.value_or(whole);
  narrowed.*end = value;
  range = ordered(narrowed);
}
constexpr Range<PlayTime> all_time{PlayTime(), PlayTime(~std::uint64_t{0})};
/// Starts at 1, since 0 is an unknown rating.
constexpr Range<int> all_ratings{1, no_bound};

void add_ecos(Query& query, Text value) {
  for (const Text item : split(value, ',')) {
    const std::vector<Text> ends = split(trim(item), '-');
    const auto code = [&](Text prefix, Text filler) {
      const Eco eco = prefix.size() > 3 ? Eco() : parse_eco(std::string(prefix).append(filler));
      if (eco == Eco() || ends.size() > 2) refuse(item, "an opening code like B90, B9, B or B90-B99");
      return eco;
    };
    query.filter.ecos.push_back(ordered<Eco>({code(ends.front(), "00"), code(ends.back(), "99")}));
  }
}

template <typename Value>
void add_named(std::vector<Value>& values, Text list, std::optional<Value> (*parse)(Text), Text wanted) {
  for (const Text name : split(list, ',')) {
    const std::optional<Value> value = parse(name);
    if (!value) refuse(name, wanted);
    values.push_back(*value);
  }
}

void add_then(Query& query, Text value) {
  if (query.target.then.size() == most_thens)
    throw InputError(fmt::format("a search can have up to {}", most_thens));
  query.target.then.push_back(parse_sketch(value, query.pieces_only));
}

void set_motif(Query& query, Text name) {
  const Motif& motif = find_motif(name);
  OptionValues values{{"flip", {""}}};
  if (motif.either_wing) values["mirror"] = {""};
  for (const auto& [option, value] : motif.options) values[std::string(option)].emplace_back(value);
  for (const Text pattern : motif.patterns) {
    for (Alternative& form : alternatives_of(parse_query(pattern, values)))
      query.motif.push_back(std::move(form));
  }
}

constexpr auto flag = QueryOption::Kind::flag;
constexpr auto one = QueryOption::Kind::value;
constexpr auto list = QueryOption::Kind::list;
constexpr Text of_position = "The position";
constexpr Text of_game = "The game";
constexpr Text of_results = "Results";

constexpr std::array options{
    QueryOption{"near", flag, of_position, "", "Rank games by how close they come, allowing for mistakes",
                [](Query& q, Text) { q.near = true; }},
    QueryOption{"motif", one, of_position, "NAME",
                "A named pattern such as smothered-mate; 'dejaboard motifs' lists them", set_motif},
    QueryOption{"pieces-only", flag, of_position, "", "Read a whole board's empty squares as unknown",
                [](Query&, Text) {}},
    QueryOption{"flip", flag, of_position, "", "Also with colours and ranks reversed",
                [](Query& q, Text) { q.flip = true; }},
    QueryOption{"mirror", flag, of_position, "", "Also with the files reversed",
                [](Query& q, Text) { q.mirror = true; }},
    QueryOption{"shift", flag, of_position, "", "Also moved anywhere on the board",
                [](Query& q, Text) { q.shift = true; }},
    QueryOption{"material", one, of_position, "MEN", "White's men, then Black's: 'KRP* v KR'",
                [](Query& q, Text v) { q.target.material = Material::parse(v); }},
    QueryOption{"turn", one, of_position, "white|black", "The side to move", set_turn, "white black"},
    QueryOption{"moves", one, of_position, "A-B", "Reached by a move with one of these numbers", set_moves},
    QueryOption{"mate", flag, of_position, "", "It is checkmate",
                [](Query& q, Text) { q.target.mate = true; }},
    QueryOption{"final", flag, of_position, "", "It is the game's last",
                [](Query& q, Text) { q.target.final = true; }},
    QueryOption{"then", list, of_position, "PATTERN", "A pattern that matches later; repeat for a sequence",
                add_then},
    QueryOption{"player", one, of_game, "NAME", "Part of either player's name",
                [](Query& q, Text v) { q.filter.player = name_part(v); }},
    QueryOption{"white", one, of_game, "NAME", "Part of White's name",
                [](Query& q, Text v) { q.filter.white = name_part(v); }},
    QueryOption{"black", one, of_game, "NAME", "Part of Black's name",
                [](Query& q, Text v) { q.filter.black = name_part(v); }},
    QueryOption{"event", one, of_game, "NAME", "Part of the event's name",
                [](Query& q, Text v) { q.filter.event = name_part(v); }},
    QueryOption{"result", one, of_game, "RESULT",
                "1-0, 0-1, draw; or win, loss for --player or the account's owner", set_result,
                "1-0 0-1 draw win loss"},
    QueryOption{"color", one, of_game, "white|black", "The colour of --player or the account's owner",
                [](Query& q, Text v) { q.filter.color = color_named(v); }, "white black"},
    QueryOption{"opponent", one, of_game, "NAME", "Part of the name of their opponent",
                [](Query& q, Text v) { q.filter.opponent = name_part(v); }},
    QueryOption{
        "since", one, of_game, "DATE", "Played on or after 2022, 2022-11 or 2022-11-03",
        [](Query& q, Text v) { bound(q.filter.time, all_time, &Range<PlayTime>::least, date_of(v)); }},
    QueryOption{"until", one, of_game, "DATE", "Played on or before",
                [](Query& q, Text v) {
                  bound(q.filter.time, all_time, &Range<PlayTime>::most, date_of(v).latest());
                }},
    QueryOption{"min-elo", one, of_game, "N", "Both players rated at least this",
                [](Query& q, Text v) {
                  bound(q.filter.elo, all_ratings, &Range<int>::least, std::max(1, small_number(v)));
                }},
    QueryOption{
        "max-elo", one, of_game, "N", "Both players rated at most this",
        [](Query& q, Text v) { bound(q.filter.elo, all_ratings, &Range<int>::most, small_number(v)); }},
    QueryOption{"eco", list, of_game, "CODE", "Opening codes: B90, B9, B or B90-B99", add_ecos},
    QueryOption{"speed", list, of_game, "SPEED",
                "ultraBullet, bullet, blitz, rapid, classical or correspondence (daily)",
                [](Query& q, Text v) {
                  add_named(q.filter.speeds, v, parse_speed,
                            "ultraBullet, bullet, blitz, rapid, classical or daily");
                },
                "ultraBullet bullet blitz rapid classical correspondence"},
    QueryOption{"variant", list, of_game, "VARIANT", "standard, chess960, crazyhouse and so on",
                [](Query& q, Text v) {
                  add_named(
                      q.filter.variants, v, parse_variant,
                      "standard, chess960, fromPosition, crazyhouse, bughouse, antichess, atomic, horde, "
                      "kingOfTheHill, racingKings or threeCheck");
                }},
    QueryOption{"limit", one, of_results, "N", "List at most this many games",
                [](Query& q, Text v) { q.limit = count_of(v); }},
    QueryOption{"offset", one, of_results, "N", "Pass over this many first",
                [](Query& q, Text v) { q.offset = count_of(v); }},
};

}  // namespace

std::span<const QueryOption> query_options() { return options; }

Query only_counting(Query query) {
  if (query.near) throw InputError("--near ranks every game, so it cannot be combined with --count");
  query.limit = 0;
  return query;
}

Query parse_query(std::string_view pattern, const OptionValues& values) {
  Query query;
  std::string subject = "bad pattern";
  try {
    query.pieces_only = values.contains("pieces-only");
    query.target.sketch = parse_sketch(pattern, query.pieces_only);
    for (const QueryOption& option : options) {
      const auto given = values.find(option.name);
      if (given == values.end()) continue;
      subject = fmt::format("--{}", option.name);
      if (option.kind == one && given->second.size() > 1) throw InputError("give it only once");
      for (const std::string& value : given->second) option.apply(query, trim(value));
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", subject, error.what()));
  }
  return query;
}

}  // namespace dejaboard
