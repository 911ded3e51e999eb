#include "query/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <variant>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/dates.hpp"
#include "notation/diagram.hpp"
#include "notation/endings.hpp"
#include "notation/game_terms.hpp"
#include "notation/piece_list.hpp"
#include "notation/results.hpp"
#include "query/language/lowering.hpp"
#include "query/language/parser.hpp"

namespace dejaboard::engine {
namespace {

using Text = std::string_view;
constexpr int no_bound = 1'000'000;
constexpr std::size_t most_of_a_kind = 16;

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

NameQuery name_query(const QueryDraft& query, Text value, NameQuery::Kind kind = NameQuery::Kind::player) {
  if (fold(value).empty()) throw InputError("give at least part of a name");
  return NameQuery::of(kind, value, query.whole_words);
}

template <typename Value>
Range<Value> ordered(Range<Value> range) {
  if (range.least > range.most) throw InputError("the range ends before it begins");
  return range;
}

/// The query's test of that kind, which is added if need be.
template <typename Test>
Test& test_of(QueryDraft& query) {
  for (GameTest& test : query.filter) {
    if (auto* found = std::get_if<Test>(&test)) return *found;
  }
  return std::get<Test>(query.filter.emplace_back(Test()));
}

void set_moves(QueryDraft& query, Text value) {
  const std::vector<Text> ends = split(value, '-');
  if (ends.size() > 2 || value.empty() || value == "-") refuse(value, "a range like 20-35, 40- or 12");
  query.position.add(
      {MoveNumber{ordered<int>({ends.front().empty() ? 0 : small_number(ends.front()),
                                ends.back().empty() ? no_bound : small_number(ends.back())})}});
}

void set_turn(QueryDraft& query, Text value) {
  const ToMove turn{color_named(value)};
  if (const auto* drawn = query.position.find<ToMove>(); drawn != nullptr && *drawn != turn)
    throw InputError("the pattern has the other side to move; give its board alone");
  query.position.add({turn});
}

void set_result(QueryDraft& query, Text value) {
  const std::string word = to_lower(value);
  const std::optional<ResultWord> score = leading_result(word);
  if (word == "win" || word == "loss") {
    test_of<PlayedBy>(query).outcome = word == "win" ? PlayedBy::Outcome::win : PlayedBy::Outcome::loss;
  } else if (word == "draw") {
    test_of<ResultIs>(query).result = Result::draw;
  } else if (score && score->length == word.size() && !score->is_irregular) {
    test_of<ResultIs>(query).result = score->result;
  } else {
    refuse(value, "1-0, 0-1, draw, win or loss");
  }
}

PlayTime date_of(Text value) {
  const PlayTime time = parse_date(value);
  const std::vector<Text> parts = split_words(value, "-./");
  const std::size_t known_parts = !time.known() ? 0 : time.month() == 0 ? 1 : time.day() == 0 ? 2 : 3;
  if (known_parts == 0 || parts.size() != known_parts || parts[0].size() != 4 ||
      !std::all_of(parts.begin(), parts.end(), [](Text part) { return parse_number(part).has_value(); })) {
    refuse(value, "a date like 2022, 2022-11 or 2022-11-03");
  }
  return time;
}

template <typename Value>
void set_least(Range<Value>& range, Value least) {
  range = ordered<Value>({least, range.most});
}

template <typename Value>
void set_most(Range<Value>& range, Value most) {
  range = ordered<Value>({range.least, most});
}

template <NameHas::Of of>
void add_name(QueryDraft& query, Text value) {
  const NameQuery::Kind kind = of == NameHas::Of::event     ? NameQuery::Kind::event
                               : of == NameHas::Of::opening ? NameQuery::Kind::opening
                                                            : NameQuery::Kind::player;
  query.filter.emplace_back(NameHas{of, name_query(query, value, kind)});
}

void add_ecos(QueryDraft& query, Text value) {
  for (const Text item : split(value, ',')) {
    const std::vector<Text> ends = split(trim(item), '-');
    const auto code = [&](Text prefix, Text filler) {
      const Eco eco = prefix.size() > 3 ? Eco() : parse_eco(std::string(prefix).append(filler));
      if (eco == Eco() || ends.size() > 2) refuse(item, "an opening code like B90, B9, B or B90-B99");
      return eco;
    };
    test_of<EcoIn>(query).ranges.push_back(ordered<Eco>({code(ends.front(), "00"), code(ends.back(), "99")}));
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

void add_then(QueryDraft& query, Text value) {
  if (const auto* sequence = query.position.find<Then>();
      sequence != nullptr && sequence->parts.size() == most_of_a_kind)
    throw InputError(fmt::format("a search can have up to {}", most_of_a_kind));
  query.position.add({Then{{Condition{AllOf::of(parse_sketch(value, query.pieces_only))}}}});
}

void set_motif(QueryDraft& query, Text name) { query.story.motif = &query.motifs->find(name); }

void add_motifs(QueryDraft& query, Text names) {
  for (const Text name : split(names, ',')) {
    if (query.story.others.size() == most_of_a_kind)
      throw InputError(fmt::format("a search can have up to {}", most_of_a_kind));
    query.story.others.push_back(&query.motifs->find(name));
  }
}

void add_moves(QueryDraft& query, std::span<const RecalledMove> moves) {
  query.recollection.moves.assign(moves.begin(), moves.end());
  query.position.add({Stated{"move", std::get<AllOf>(sequence_of(moves).node).parts}});
}

void set_side(QueryDraft& query, Text value) {
  const std::string word = to_lower(value);
  if (word != "mine" && word != "theirs") refuse(value, "mine or theirs");
  query.story.is_mine = word == "mine";
  test_of<PlayedBy>(query);
}

void set_year(QueryDraft& query, Text value) {
  if (!query.near)
    throw InputError(
        {"it is a clue for ", Field{"near"}, "; for a bound use ", Field{"since"}, " and ", Field{"until"}});
  query.recollection.year = date_of(value).year();
}

void set_order(QueryDraft& query, Text value) {
  const auto* const name = std::find(order_names.begin(), order_names.end(), to_lower(value));
  if (name == order_names.end()) refuse(value, "newest, oldest, rating, shortest or longest");
  if (query.near) throw InputError({Field{"near"}, " lists the closest first, and has no other order"});
  query.order = static_cast<Order>(name - order_names.begin());
}

void set_summary(QueryDraft& query, Text /*value*/) {
  if (query.near) throw InputError({Field{"near"}, " ranks every game, so it has no hits to sum up"});
  query.summary = SummaryDepth::whole;
}

/// Text that can only be moves is taken for them. Others keep the error of a pattern.
void set_pattern(QueryDraft& query, Text pattern) {
  try {
    const Diagram diagram = parse_diagram(pattern, query.pieces_only);
    query.position = AllOf::of(diagram.sketch);
    query.recollection.first_listed = diagram.first_listed;
  } catch (const InputError&) {
    std::vector<RecalledMove> moves;
    try {
      moves = parse_recalled_moves(pattern);
    } catch (const InputError&) {
      moves.clear();
    }
    const bool is_faulty_opening = moves.size() > 1 && moves.front().number == 1;
    if (is_faulty_opening ||
        std::none_of(moves.begin(), moves.end(), [](const RecalledMove& move) { return move.has_marks; }))
      throw;
    add_moves(query, moves);
  }
}

constexpr auto flag = OptionKind::flag;
constexpr auto one = OptionKind::value;
constexpr auto list = OptionKind::list;
constexpr Text of_position = "The position";
constexpr Text of_game = "The game";
constexpr Text of_results = "Results";

constexpr std::array options{
    QueryOption{"near", flag, of_position, "", "Rank games by how close they come, allowing for mistakes",
                [](QueryDraft& q, Text) { q.near = true; }},
    QueryOption{"move", one, of_position, "TEXT",
                "It follows such a move: Nxf7+, 47...Bh3, *=N, 'Bxh7+ Kxh7'",
                [](QueryDraft& q, Text v) { add_moves(q, parse_recalled_moves(v)); }},
    QueryOption{"where", one, of_position, "CONDITION", "It meets a condition: 'N attacks k & N attacks q'",
                [](QueryDraft& q, Text v) {
                  q.position.add({Stated{"where", parse_condition(v, *q.motifs).parts}});
                }},
    QueryOption{"motif", one, of_position, "NAME",
                "A mate, tactic or structure, such as fork; 'dejaboard motifs' lists them", set_motif},
    QueryOption{"pieces_only", flag, of_position, "", "Read a whole board's empty squares as unknown",
                [](QueryDraft&, Text) {}},
    QueryOption{"flip", flag, of_position, "", "Also with colours and ranks reversed",
                [](QueryDraft& q, Text) { q.flip = true; }},
    QueryOption{"mirror", flag, of_position, "", "Also with the files reversed",
                [](QueryDraft& q, Text) { q.mirror = true; }},
    QueryOption{"shift", flag, of_position, "", "Also moved anywhere on the board",
                [](QueryDraft& q, Text) { q.shift = true; }},
    QueryOption{"material", one, of_position, "MEN", "White's men, then Black's: 'KRP* v KR'",
                [](QueryDraft& q, Text v) { q.position.add({HasMaterial{parse_material(v)}}); }},
    QueryOption{"turn", one, of_position, "white|black", "The side to move", set_turn, "white black"},
    QueryOption{"moves", one, of_position, "A-B", "Reached by a move with one of these numbers", set_moves},
    QueryOption{"mate", flag, of_position, "", "It is checkmate",
                [](QueryDraft& q, Text) { q.position.add({Mate()}); }},
    QueryOption{"final", flag, of_position, "", "It is the game's last",
                [](QueryDraft& q, Text) { q.position.add({Final()}); }},
    QueryOption{"then", list, of_position, "PATTERN", "A pattern that matches later; repeat for a sequence",
                add_then},
    QueryOption{"with", list, of_game, "MOTIF", "It has this motif at any move; repeat for several",
                add_motifs},
    QueryOption{"ended", list, of_game, "HOW", "By mate, time, resignation, stalemate, repetition and so on",
                [](QueryDraft& q, Text v) {
                  add_named(test_of<EndedIn>(q).endings, v, parse_ending,
                            "mate, stalemate, time, resignation, agreement, repetition, material, "
                            "fifty-moves or abandoned");
                },
                "mate stalemate time resignation agreement repetition material fifty-moves abandoned"},
    QueryOption{"side", one, of_game, "mine|theirs",
                "Whose the white men and the motifs are, whichever colour that was", set_side, "mine theirs"},
    QueryOption{"won_by", one, of_game, "white|black", "The side drawn in this colour won",
                [](QueryDraft& q, Text v) { q.story.won_by = color_named(v); }, "white black"},
    QueryOption{"around", one, of_game, "YEAR", "With --near: played in about this year", set_year},
    QueryOption{"whole_words", flag, of_game, "", "Names match by whole words and initials only",
                [](QueryDraft& q, Text) { q.whole_words = true; }},
    QueryOption{"player", one, of_game, "NAME", "Either player: carlsen, 'Magnus Carlsen', 'Carlsen, M'",
                [](QueryDraft& q, Text v) { test_of<PlayedBy>(q).player = name_query(q, v); }},
    QueryOption{"white", one, of_game, "NAME", "White's name", add_name<NameHas::Of::white>},
    QueryOption{"black", one, of_game, "NAME", "Black's name", add_name<NameHas::Of::black>},
    QueryOption{"event", one, of_game, "NAME", "Part of the event's name", add_name<NameHas::Of::event>},
    QueryOption{"result", one, of_game, "RESULT",
                "1-0, 0-1, draw; or win, loss for --player or the account's owner", set_result,
                "1-0 0-1 draw win loss"},
    QueryOption{"color", one, of_game, "white|black", "The colour of --player or the account's owner",
                [](QueryDraft& q, Text v) { test_of<PlayedBy>(q).color = color_named(v); }, "white black"},
    QueryOption{"opponent", one, of_game, "NAME", "The name of their opponent",
                [](QueryDraft& q, Text v) { test_of<PlayedBy>(q).opponent = name_query(q, v); }},
    QueryOption{"since", one, of_game, "DATE", "Played on or after 2022, 2022-11 or 2022-11-03",
                [](QueryDraft& q, Text v) { set_least(test_of<PlayedIn>(q).time, date_of(v)); }},
    QueryOption{"until", one, of_game, "DATE", "Played on or before",
                [](QueryDraft& q, Text v) { set_most(test_of<PlayedIn>(q).time, date_of(v).latest()); }},
    QueryOption{
        "min_elo", one, of_game, "N", "Both players rated at least this",
        [](QueryDraft& q, Text v) { set_least(test_of<RatedIn>(q).elo, std::max(1, small_number(v))); }},
    QueryOption{"max_elo", one, of_game, "N", "Both players rated at most this",
                [](QueryDraft& q, Text v) { set_most(test_of<RatedIn>(q).elo, small_number(v)); }},
    QueryOption{"opening", one, of_game, "NAME", "Such as najdorf or \"queen's gambit\"",
                add_name<NameHas::Of::opening>},
    QueryOption{"eco", list, of_game, "CODE", "Opening codes: B90, B9, B or B90-B99", add_ecos},
    QueryOption{"speed", list, of_game, "SPEED",
                "ultraBullet, bullet, blitz, rapid, classical or correspondence (daily)",
                [](QueryDraft& q, Text v) {
                  add_named(test_of<SpeedIn>(q).speeds, v, parse_speed,
                            "ultraBullet, bullet, blitz, rapid, classical or daily");
                },
                "ultraBullet bullet blitz rapid classical correspondence"},
    QueryOption{"variant", list, of_game, "VARIANT", "standard, chess960, crazyhouse and so on",
                [](QueryDraft& q, Text v) {
                  add_named(
                      test_of<VariantIn>(q).variants, v, parse_variant,
                      "standard, chess960, fromPosition, crazyhouse, bughouse, antichess, atomic, horde, "
                      "kingOfTheHill, racingKings or threeCheck");
                }},
    QueryOption{"sort", one, of_results, "ORDER", "newest (the default), oldest, rating, shortest or longest",
                set_order, "newest oldest rating shortest longest"},
    QueryOption{"summary", flag, of_results, "",
                "Sum up all the hits: score, next moves, years, openings, players", set_summary},
    QueryOption{"limit", one, of_results, "N", "List at most this many games",
                [](QueryDraft& q, Text v) { q.limit = count_of(v); }},
    QueryOption{"offset", one, of_results, "N", "Pass over this many first",
                [](QueryDraft& q, Text v) { q.offset = count_of(v); }},
    QueryOption{"timeout", one, of_results, "SECONDS", "Give up with an error after this long",
                [](QueryDraft& q, Text v) { q.timeout = parse_seconds(v); }},
};

}  // namespace

std::span<const QueryOption> query_options() { return options; }

std::vector<std::string> QueryOption::usual_values(const Motifs& motifs) const {
  std::vector<std::string> values;
  for (const Text choice : split_words(choices)) values.emplace_back(choice);
  if (apply == set_motif || apply == add_motifs) {
    for (const Motif& motif : motifs.definitions()) {
      if (!motif.is_word) values.push_back(motif.name);
    }
  } else if (name == "variant") {
    for (std::size_t i = 0; i < variant_count; ++i) values.emplace_back(to_string(static_cast<Variant>(i)));
  }
  return values;
}

Query only_counting(Query query) {
  if (query.near)
    throw InputError({Field{"near"}, " ranks every game, so it cannot be combined with ", Field{"count"}});
  query.limit = 0;
  return query;
}

Query parse_query(std::string_view pattern, const OptionValues& values, const Motifs& motifs) {
  for (const auto& given : values) {
    if (std::none_of(options.begin(), options.end(),
                     [&](const QueryOption& option) { return option.name == given.first; }))
      throw InputError(fmt::format("'{}' is not an option of a search", excerpt(given.first)));
  }
  QueryDraft query;
  query.motifs = &motifs;
  query.typed_pattern = pattern;
  query.typed_options = values;
  std::string_view field = "pattern";
  try {
    query.pieces_only = values.contains("pieces_only");
    set_pattern(query, pattern);
    for (const QueryOption& option : options) {
      const auto given = values.find(option.name);
      if (given == values.end()) continue;
      field = option.name;
      if (option.kind == one && given->second.size() > 1) throw InputError("give it only once");
      for (const std::string& value : given->second) option.apply(query, trim(value));
    }
  } catch (const InputError& error) {
    throw error.under(std::string(field));
  }
  tell(query.story, motifs, query);
  return std::move(static_cast<Query&>(query));
}

}  // namespace dejaboard::engine
