#include "query/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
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
#include "notation/rounds.hpp"

namespace dejaboard::engine {
namespace {

using Text = std::string_view;

[[noreturn]] void reject(Text value, Text wanted) {
  throw InputError(fmt::format("'{}' is not {}", excerpt(value), wanted));
}

std::size_t count_of(Text value) {
  const auto number = parse_number<std::size_t>(value);
  if (!number) reject(value, "a whole number of 0 or more");
  return *number;
}

int small_number(Text value) {
  return static_cast<int>(std::min<std::size_t>(count_of(trim(value)), unbounded));
}

Color color_named(Text value) {
  const std::string name = to_lower(value);
  if (name != "white" && name != "w" && name != "black" && name != "b") reject(value, "white or black");
  return name.front() == 'w' ? Color::white : Color::black;
}

template <typename Value>
Range<Value> ordered(Range<Value> range) {
  if (range.least > range.most) throw InputError("the range ends before it begins");
  return range;
}

void set_round(SearchSpec& spec, Text value) {
  const RoundQuery checked(value);
  spec.add(clue::Round{std::string(value)});
}

void set_comment(SearchSpec& spec, Text value) {
  const CommentQuery checked(value);
  spec.add(clue::Comment{to_utf8(value)});
}

void set_turn(SearchSpec& spec, Text value) {
  const Color color = color_named(value);
  if (const auto* drawn = spec.find<clue::Turn>(); drawn != nullptr && drawn->color != color)
    throw InputError("the pattern has the other side to move; give its board alone");
  spec.add(clue::Turn{color});
}

void set_result(SearchSpec& spec, Text value) {
  const std::string word = to_lower(value);
  const std::optional<ResultWord> score = leading_result(word);
  if (word == "win" || word == "loss") {
    spec.add(clue::GameResult{word == "win" ? PlayedBy::Outcome::win : PlayedBy::Outcome::loss});
  } else if (word == "draw") {
    spec.add(clue::GameResult{Result::draw});
  } else if (score && score->length == word.size() && !score->is_irregular) {
    spec.add(clue::GameResult{score->result});
  } else {
    reject(value, "1-0, 0-1, draw, win or loss");
  }
}

PlayTime date_of(Text value) {
  const PlayTime time = parse_date(value);
  const std::vector<Text> parts = split_words(value, "-./");
  const std::size_t known_parts = !time.known() ? 0 : time.month() == 0 ? 1 : time.day() == 0 ? 2 : 3;
  if (known_parts == 0 || parts.size() != known_parts || parts[0].size() != 4 ||
      !std::all_of(parts.begin(), parts.end(), [](Text part) { return parse_number(part).has_value(); })) {
    reject(value, "a date like 2022, 2022-11 or 2022-11-03");
  }
  return time;
}

void set_until(SearchSpec& spec, Text value) {
  const PlayTime date = date_of(value);
  if (const auto* since = spec.find<clue::Since>()) ordered<PlayTime>({since->date, date.latest()});
  spec.add(clue::Until{date});
}

void set_max_elo(SearchSpec& spec, Text value) {
  const auto* least = spec.find<clue::MinElo>();
  spec.add(
      clue::MaxElo{ordered<int>({std::max(1, least != nullptr ? least->elo : 0), small_number(value)}).most});
}

template <clue::NameOf of>
void set_name(SearchSpec& spec, Text value) {
  if (fold(value).empty()) throw InputError("give at least part of a name");
  NameQuery::check_length(value);
  spec.add(clue::Name<of>{std::string(value)});
}

/// Adds the items of `blitz,rapid` to the clue's list, which an earlier value may have begun.
template <typename Kind, typename Item, typename Parse>
void add_to_list(SearchSpec& spec, std::vector<Item> Kind::*items, Text list, const Parse& parse,
                 Text wanted) {
  Kind any = spec.find<Kind>() != nullptr ? *spec.find<Kind>() : Kind();
  for (const Text text : split(list, ',')) {
    const std::optional<Item> item = parse(text);
    if (!item) reject(text, wanted);
    if (std::find((any.*items).begin(), (any.*items).end(), *item) == (any.*items).end())
      (any.*items).push_back(*item);
  }
  spec.add(std::move(any));
}

std::optional<Range<Eco>> parse_eco_range(Text text) {
  const std::vector<Text> ends = split(trim(text), '-');
  const auto code = [](Text prefix, Text filler) {
    return prefix.size() > 3 ? Eco() : parse_eco(std::string(prefix).append(filler));
  };
  const Range<Eco> range{code(ends.front(), "00"), code(ends.back(), "99")};
  if (ends.size() > 2 || range.least == Eco() || range.most == Eco()) return std::nullopt;
  return ordered(range);
}

template <typename Kind>
void add_another(SearchSpec& spec, Kind added, std::size_t most = most_of_a_kind) {
  if (spec.count<Kind>() == most) throw InputError(fmt::format("a search can have up to {}", most));
  spec.add(std::move(added));
}

void set_motif(SearchSpec& spec, Text name) { spec.add(clue::AtMotif{std::string(name)}); }

void add_motifs(SearchSpec& spec, Text names) {
  for (const Text name : split(names, ',')) add_another(spec, clue::WithMotif{std::string(trim(name))});
}

void add_except(SearchSpec& spec, Text text) {
  constexpr Text allowed =
      "player white black opponent color result event round opening eco speed variant ended length";
  const std::size_t sign = text.find('=');
  const std::string name(trim(text.substr(0, sign)));
  const std::vector<Text> names = split_words(allowed);
  if (sign == Text::npos || std::find(names.begin(), names.end(), name) == names.end())
    reject(text, fmt::format("like opening=Sicilian, with one of: {}", allowed));
  const Text value = trim(text.substr(sign + 1));
  SearchSpec checked;
  query_option(name).apply(checked, value);
  add_another(spec, clue::Except{name, std::string(value)});
}

void set_game(SearchSpec& spec, Text value) {
  const std::optional<GameId> id = parse_game_id(value);
  if (!id) reject(value, "a game's id, which has 16 characters");
  spec.add(clue::GameIs{*id});
}

void set_fuzzy(SearchSpec& spec, Text /*value*/) {
  if (spec.near) throw InputError({"it already allows for mistakes, so leave out ", Field{"near"}});
  spec.fuzzy = true;
}

void set_words(SearchSpec& spec, Text words) {
  std::string text = to_utf8(words);
  if (std::count_if(text.begin(), text.end(), std::not_fn(continues_character)) >
      std::ptrdiff_t{longest_words})
    throw InputError(fmt::format("a description can have up to {} characters", with_commas(longest_words)));
  set_fuzzy(spec, "");
  spec.words = std::move(text);
}

void set_picture(SearchSpec& spec, Text file) {
  if (spec.asks_about_position()) throw InputError("its board is the pattern, so give no other");
  spec.picture = std::make_shared<const std::string>(file);
}

void set_picture_board(SearchSpec& spec, Text value) {
  if (!spec.picture) throw InputError({"it chooses among the boards of ", Field{"picture"}});
  spec.picture_board = count_of(value);
  if (spec.picture_board == 0U) throw InputError("the first board is number 1");
}

void add_unsure(SearchSpec& spec, Text names) {
  for (const Text typed : split(names, ',')) {
    std::string name(trim(typed));
    std::replace(name.begin(), name.end(), '-', '_');
    if (name != "pattern") query_option(name);
    if (!spec.is_unsure(name)) spec.unsure.push_back(name);
  }
}

void set_side(SearchSpec& spec, Text value) {
  const std::string word = to_lower(value);
  if (word != "mine" && word != "theirs") reject(value, "mine or theirs");
  spec.add(clue::Side{word == "mine"});
}

void set_by(SearchSpec& spec, Text value) {
  const std::string word = to_lower(value);
  if (word != "white" && word != "black" && word != "either") reject(value, "white, black or either");
  spec.add(clue::By{word == "either" ? std::nullopt : std::optional(color_named(word))});
}

void set_year(SearchSpec& spec, Text value) {
  if (!spec.near)
    throw InputError(
        {"it is a clue for ", Field{"near"}, "; for a bound use ", Field{"since"}, " and ", Field{"until"}});
  spec.add(clue::Around{static_cast<int>(date_of(value).year())});
}

void set_order(SearchSpec& spec, Text value) {
  const auto name = std::find(order_names.begin(), order_names.end(), to_lower(value));
  if (name == order_names.end()) reject(value, "newest, oldest, rating, shortest, longest or memorable");
  if (spec.near) throw InputError({Field{"near"}, " lists the closest first, and has no other order"});
  spec.order = static_cast<Order>(name - order_names.begin());
}

void set_summary(SearchSpec& spec, Text /*value*/) {
  if (spec.near) throw InputError({Field{"near"}, " ranks every game, so it has no hits to sum up"});
  spec.summary = true;
}

template <bool SearchSpec::*setting>
void turn_on(SearchSpec& spec, Text /*value*/) {
  spec.*setting = true;
}

constexpr auto flag = OptionKind::flag;
constexpr auto one = OptionKind::value;
constexpr auto list = OptionKind::list;
constexpr Text of_position = "The position";
constexpr Text of_game = "The game";
constexpr Text of_results = "Results";

using clue::NameOf;

/// They are applied in this order.
constexpr std::array option_table{
    QueryOption{"near", flag, of_position, "", "Rank games by how close they come, allowing for mistakes",
                turn_on<&SearchSpec::near>},
    QueryOption{"fuzzy", flag, of_game, "", "After the games that fit every clue, list those that nearly do",
                set_fuzzy},
    QueryOption{"words", one, of_game, "TEXT", "More clues in plain English, as for 'dejaboard ask'",
                set_words},
    QueryOption{"unsure", list, of_game, "OPTION", "With --fuzzy: this option may well be wrong", add_unsure},
    QueryOption{"picture", one, of_position, "FILE", "The pattern is the board in this screenshot or diagram",
                set_picture},
    QueryOption{"picture_board", one, of_position, "N",
                "Which of the picture's boards, as 'dejaboard scan' lists them", set_picture_board},
    QueryOption{"move", one, of_position, "TEXT",
                "It follows such a move: Nxf7+, 47...Bh3, *=N, '*!!', 'Bxh7+ Kxh7'",
                [](SearchSpec& s, Text v) {
                  s.add(clue::Moves{parse_recalled_moves(v), std::string(v)});
                }},
    QueryOption{"comment", one, of_position, "TEXT", "The move has a comment with these words", set_comment},
    QueryOption{"where", list, of_position, "CONDITION",
                "It meets a condition: 'N attacks k & N attacks q'; repeat for several",
                [](SearchSpec& s, Text v) { add_another(s, clue::Where{std::string(v)}); }},
    QueryOption{"motif", one, of_position, "NAME",
                "A mate, tactic or structure, such as fork; 'dejaboard motifs' lists them", set_motif},
    QueryOption{"pieces_only", flag, of_position, "", "Read a whole board's empty squares as unknown",
                turn_on<&SearchSpec::pieces_only>},
    QueryOption{"flip", flag, of_position, "", "Also with colours and ranks reversed",
                turn_on<&SearchSpec::flip>},
    QueryOption{"mirror", flag, of_position, "", "Also with the files reversed",
                turn_on<&SearchSpec::mirror>},
    QueryOption{"shift", flag, of_position, "", "Also moved anywhere on the board",
                turn_on<&SearchSpec::shift>},
    QueryOption{"variations", flag, of_position, "", "Also search the variations, which were not played",
                turn_on<&SearchSpec::variations>},
    QueryOption{"material", one, of_position, "PIECES", "White's pieces, then Black's: 'KRP* v KR'",
                [](SearchSpec& s, Text v) {
                  s.add(clue::WithMaterial{parse_material(v), std::string(v)});
                }},
    QueryOption{"turn", one, of_position, "white|black", "The side to move", set_turn, "white black"},
    QueryOption{"moves", one, of_position, "A-B", "Reached by a move with one of these numbers",
                [](SearchSpec& s, Text v) { s.add(clue::MoveNumbers{parse_move_range(v)}); }},
    QueryOption{"mate", flag, of_position, "", "It is checkmate",
                [](SearchSpec& s, Text) { s.add(clue::IsMate()); }},
    QueryOption{"final", flag, of_position, "", "It is the game's last",
                [](SearchSpec& s, Text) { s.add(clue::IsFinal()); }},
    QueryOption{
        "then", list, of_position, "PATTERN", "A pattern that matches later; repeat for a sequence",
        [](SearchSpec& s, Text v) { add_another(s, clue::FollowedBy{parse_sketch(v, s.pieces_only)}); }},

    QueryOption{"with", list, of_game, "MOTIF", "It has this motif at any move; repeat for several",
                add_motifs},
    QueryOption{"anytime", list, of_game, "MOMENT",
                "This happened at some move: 'mine: queen-sacrifice; move Qh3'; repeat for several",
                [](SearchSpec& s, Text v) { add_another(s, clue::Anytime{parse_moment(v)}); }},
    QueryOption{"never", list, of_game, "MOMENT", "This did not happen: 'mine: move O-O'",
                [](SearchSpec& s, Text v) { add_another(s, clue::Never{parse_moment(v)}); }},
    QueryOption{"ended", list, of_game, "HOW", "By mate, time, resignation, stalemate, repetition and so on",
                [](SearchSpec& s, Text v) {
                  add_to_list(s, &clue::Ended::endings, v, parse_ending,
                              "mate, stalemate, time, resignation, agreement, repetition, material, "
                              "fifty-moves or abandoned");
                },
                "mate stalemate time resignation agreement repetition material fifty-moves abandoned"},
    QueryOption{"side", one, of_game, "mine|theirs",
                "Whose the white pieces, the move, the mate and the motifs are, in either colour", set_side,
                "mine theirs"},
    QueryOption{"by", one, of_game, "white|black|either",
                "Which drawn side has the move, the mate and the motifs", set_by, "white black either"},
    QueryOption{"won_by", one, of_game, "white|black", "The side drawn in this colour won",
                [](SearchSpec& s, Text v) { s.add(clue::WonBy{color_named(v)}); }, "white black"},
    QueryOption{"around", one, of_game, "YEAR", "With --near: played in about this year", set_year},
    QueryOption{"whole_words", flag, of_game, "", "Do not try parts of names, even if nobody has the name",
                turn_on<&SearchSpec::whole_words>},
    QueryOption{"player", one, of_game, "NAME", "Either player: carlsen, 'Magnus Carlsen', '*dragon*'",
                set_name<NameOf::player>},
    QueryOption{"white", one, of_game, "NAME", "White's name", set_name<NameOf::white>},
    QueryOption{"black", one, of_game, "NAME", "Black's name", set_name<NameOf::black>},
    QueryOption{"event", one, of_game, "NAME", "The event or its place, perhaps with a year: 'Zurich 1953'",
                set_name<NameOf::event>},
    QueryOption{"round", one, of_game, "ROUND", "The round of the event: 6, 6.1 or 1-3", set_round},
    QueryOption{"length", one, of_game, "A-B", "The game's number of moves: 20-30, 100- or 25",
                [](SearchSpec& s, Text v) { s.add(clue::Length{parse_move_range(v)}); }},
    QueryOption{"result", one, of_game, "RESULT",
                "1-0, 0-1, draw; or win, loss for --player or the account's owner", set_result,
                "1-0 0-1 draw win loss"},
    QueryOption{"color", one, of_game, "white|black", "The colour of --player or the account's owner",
                [](SearchSpec& s, Text v) { s.add(clue::PlayedAs{color_named(v)}); }, "white black"},
    QueryOption{"opponent", one, of_game, "NAME", "The name of their opponent", set_name<NameOf::opponent>},
    QueryOption{"since", one, of_game, "DATE", "Played on or after 2022, 2022-11 or 2022-11-03",
                [](SearchSpec& s, Text v) { s.add(clue::Since{date_of(v)}); }},
    QueryOption{"until", one, of_game, "DATE", "Played on or before", set_until},
    QueryOption{"min_elo", one, of_game, "N", "Both players rated at least this",
                [](SearchSpec& s, Text v) { s.add(clue::MinElo{small_number(v)}); }},
    QueryOption{"max_elo", one, of_game, "N", "Both players rated at most this", set_max_elo},
    QueryOption{"opponent_elo", one, of_game, "A-B", "The opponent's rating: 2400-2499, 2700- or -1500",
                [](SearchSpec& s, Text v) { s.add(clue::OpponentElo{parse_move_range(v)}); }},
    QueryOption{"opening", one, of_game, "NAME", "Such as najdorf or \"queen's gambit\"",
                set_name<NameOf::opening>},
    QueryOption{"eco", list, of_game, "CODE", "Opening codes: B90, B9, B or B90-B99",
                [](SearchSpec& s, Text v) {
                  add_to_list(s, &clue::EcoCodes::ranges, v, parse_eco_range,
                              "an opening code like B90, B9, B or B90-B99");
                }},
    QueryOption{"speed", list, of_game, "SPEED",
                "ultraBullet, bullet, blitz, rapid, classical or correspondence (daily)",
                [](SearchSpec& s, Text v) {
                  add_to_list(s, &clue::Speeds::speeds, v, parse_speed,
                              "ultraBullet, bullet, blitz, rapid, classical or daily");
                },
                "ultraBullet bullet blitz rapid classical correspondence"},
    QueryOption{"variant", list, of_game, "VARIANT", "standard, chess960, crazyhouse and so on",
                [](SearchSpec& s, Text v) {
                  add_to_list(
                      s, &clue::Variants::variants, v, parse_variant,
                      "standard, chess960, fromPosition, crazyhouse, bughouse, antichess, atomic, horde, "
                      "kingOfTheHill, racingKings or threeCheck");
                }},
    QueryOption{"except", list, of_game, "OPTION=VALUE",
                "Leave out the games that this option would keep: opening=Sicilian", add_except},
    QueryOption{"game", one, of_game, "ID", "Only the game with this id", set_game},

    QueryOption{"sort", one, of_results, "ORDER",
                "newest (the default), oldest, rating, shortest, longest or memorable", set_order,
                "newest oldest rating shortest longest memorable"},
    QueryOption{"browse", flag, of_results, "",
                "If nothing is asked about a position, show each game at its end",
                turn_on<&SearchSpec::browse>},
    QueryOption{"saved", flag, of_results, "",
                "If nothing is asked about a position, show each saved game at its hit",
                turn_on<&SearchSpec::saved>},
    QueryOption{"before", flag, of_results, "", "Show the position before the matching move",
                turn_on<&SearchSpec::before>},
    QueryOption{"from_match", flag, of_results, "", "In PGN, begin each game at its hit",
                turn_on<&SearchSpec::from_match>},
    QueryOption{"summary", flag, of_results, "",
                "Sum up all the hits: score, next moves, years, openings, players", set_summary},
    QueryOption{"limit", one, of_results, "N", "List at most this many games",
                [](SearchSpec& s, Text v) { s.limit = count_of(v); }},
    QueryOption{"offset", one, of_results, "N", "Skip this many games first",
                [](SearchSpec& s, Text v) { s.offset = count_of(v); }},
    QueryOption{"timeout", one, of_results, "SECONDS", "Give up with an error after this long",
                [](SearchSpec& s, Text v) { s.timeout = parse_seconds(v); }},
};

}  // namespace

std::span<const QueryOption> query_options() { return option_table; }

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

const QueryOption& query_option(std::string_view name) {
  const auto found = std::find_if(option_table.begin(), option_table.end(),
                                  [&](const QueryOption& each) { return each.name == name; });
  if (found == option_table.end())
    throw InputError(fmt::format("'{}' is not an option of a search", excerpt(name)));
  return *found;
}

void set_pattern(SearchSpec& spec, Text pattern) {
  try {
    const Diagram diagram = parse_diagram(pattern, spec.pieces_only);
    spec.add_pattern(diagram.sketch);
    spec.first_listed = diagram.first_listed;
  } catch (const InputError&) {
    std::vector<RecalledMove> moves;
    try {
      moves = parse_recalled_moves(pattern);
    } catch (const InputError&) {
      moves.clear();
    }
    const bool is_faulty_opening = moves.size() > 1 && moves.front().number == 1;
    if (is_faulty_opening || std::none_of(moves.begin(), moves.end(),
                                          [](const RecalledMove& move) { return move.is_surely_a_move; }))
      throw;
    spec.add(clue::Moves{std::move(moves), std::string(trim(pattern)), true});
  }
}

SearchSpec read_spec(std::string_view pattern, const OptionValues& values) {
  for (const auto& given : values) query_option(given.first);
  SearchSpec spec{.pieces_only = values.contains("pieces_only")};
  std::string_view field = "pattern";
  try {
    set_pattern(spec, pattern);
    for (const QueryOption& option : option_table) {
      const auto given = values.find(option.name);
      if (given == values.end()) continue;
      field = option.name;
      if (option.kind == one && given->second.size() > 1) throw InputError("give it only once");
      for (const std::string& value : given->second)
        option.apply(spec, option.apply == set_picture ? value : trim(value));
    }
  } catch (const InputError& error) {
    throw error.under(std::string(field));
  }
  return spec;
}

}  // namespace dejaboard::engine
