#include "query/moments/moment_english.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "notation/piece_list.hpp"
#include "notation/symbols.hpp"
#include "query/moments/judgements.hpp"
#include "query/moments/seconds.hpp"
#include "query/terms_in_words.hpp"

namespace dejaboard::engine {
namespace {

using Phrases = std::vector<std::string>;

std::string joined(const Phrases& phrases, std::string_view between) {
  return fmt::to_string(fmt::join(phrases, between));
}

std::string actor_in_words(Actor actor, std::string_view subject) {
  switch (actor) {
    case Actor::either: break;
    case Actor::white: return "White";
    case Actor::black: return "Black";
    case Actor::mine: return subject.empty() ? "me" : std::string(subject);
    case Actor::theirs: return subject.empty() ? "my opponent" : fmt::format("{}’s opponent", subject);
    case Actor::winner: return "the winner";
    case Actor::loser: return "the loser";
  }
  return "";
}

/// `2 queens` and `an enemy rook` for `QQr`.
Phrases counts_in_words(std::string_view letters) {
  Phrases phrases;
  for (const char letter : std::string_view("QRBNPKqrbnpk")) {
    const auto count = static_cast<std::size_t>(std::count(letters.begin(), letters.end(), letter));
    if (count == 0) continue;
    const Piece piece = *parse_piece(letter);
    const bool is_own = color_of(piece) == Color::white;
    const std::string name = fmt::format("{}{}", is_own ? "" : "enemy ", name_of(role_of(piece)));
    phrases.push_back(count > 1 ? counted(count, name) : (is_own ? "a " : "an ") + name);
  }
  return phrases;
}

std::string roles_in_words(std::string_view letters) {
  Phrases names;
  for (const char letter : letters) {
    std::string name(name_of(role_of(*parse_piece(letter))));
    if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(std::move(name));
  }
  return joined(names, " or ");
}

/// The actor's pieces have no colour here, and the other side's are the enemy's.
std::string own_pieces_in_words(std::string_view piece_list) {
  Phrases phrases;
  for (std::string_view term : split_words(piece_list, " ,")) {
    const char* negation = consume(term, "!") ? "no " : "";
    const Sketch sketch = parse_piece_list(term);
    for (const Square square : sketch.pattern.constrained())
      phrases.push_back(
          fmt::format("{}{} on {}", negation, pieces_in_words(sketch.pattern[square]), name_of(square)));
    for (const Zone& zone : sketch.zones)
      phrases.push_back(negation + pieces_in_words(zone.pieces) + " " + place_in_words(zone.squares));
  }
  std::string text = joined(phrases, " and ");
  replace_all(text, "white ", "");
  replace_all(text, "black ", "enemy ");
  return text;
}

/// `a knight move` for `N*`. A move to a named square is left as players write it.
std::string move_in_words(std::string_view move) {
  const std::optional<Role> role = parse_role(move.front());
  if (!contains(move, '*') || contains(move, ' ')) return std::string(move);
  if (const std::size_t sign = move.find('='); sign != std::string_view::npos && move.size() == sign + 2) {
    const std::optional<Role> promoted = parse_role(move.back());
    if (promoted && sign == 1) return fmt::format("promotion to a {}", name_of(*promoted));
  }
  const bool has_square = std::any_of(move.begin(), move.end(), is_rank);
  if (!role && !move.starts_with('*')) return std::string(move);
  const char* kind = contains(move, 'x') ? "capture" : move.ends_with('+') ? "check" : "move";
  const std::size_t rank = move.find_first_of("12345678");
  return fmt::format("a {}{}{}", role ? fmt::format("{} ", name_of(*role)) : "", kind,
                     has_square ? fmt::format(" on {}{}", move.substr(rank - 1, 2),
                                              contains(move, '=') ? " that promotes" : "")
                                : "");
}

/// `a knight move marked !!` for `N*!!`.
std::string marked_move_in_words(const std::string& move) {
  const std::string mark = first_mark(move);
  if (mark.empty() || contains(move, ' ') || !contains(without_marks(move), '*')) return move_in_words(move);
  return fmt::format("{} marked {}", move_in_words(without_marks(move)), mark);
}

void add_clocks_in_words(const Moment& moment, Phrases& parts) {
  const char* with = parts.empty() ? "" : "with ";
  if (moment.clock) {
    parts.push_back(fmt::format("{}{} left{}", with, time_in_words(*moment.clock),
                                moment.clock == moment.other_clock ? " on both clocks" : ""));
  }
  if (moment.other_clock && moment.other_clock != moment.clock)
    parts.push_back(
        fmt::format("{}{} left on the other side’s clock", with, time_in_words(*moment.other_clock)));
}

std::string lead_in_words(int lead) {
  constexpr std::array<std::string_view, 10> worth{"",       "a pawn", "", "a piece", "",
                                                   "a rook", "",       "", "",        "a queen"};
  const auto size = static_cast<std::size_t>(std::abs(lead));
  const bool has_name = size < worth.size() && !worth.at(size).empty();
  return fmt::format("{} {}", has_name ? std::string(worth.at(size)) : counted(size, "point"),
                     lead > 0 ? "up" : "down");
}

/// The conditions that the reader of English makes have words of their own.
std::string condition_in_words(std::string_view condition) {
  constexpr auto known = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{near_the_end, "near the end"},
       {exchange_up, "the exchange up"},
       {exchange_down, "the exchange down"},
       {"doubled & P", "doubled pawns"},
       {"P & below(P & below(P))", "tripled pawns"},
       {"passed & P", "a passed pawn"},
       {"Bg2 or Bb2", "a fianchetto"}});
  for (const auto& [text, words] : known) {
    if (condition == text) return std::string(words);
  }
  for (const auto& [start, way] : {std::pair{up_on_the_clock, "up"}, {down_on_the_clock, "down"}}) {
    std::string_view gap = condition;
    if (const auto seconds = consume(gap, start) ? parse_number<std::uint16_t>(gap) : std::nullopt)
      return fmt::format("at least {} {} on the clock", time_in_words(*seconds * tenths_in_a_second), way);
  }
  if (condition.starts_with("passed & P@") && condition.size() == 12) return "passed";
  // `R@7`, or `count(R@7) >= 2`.
  std::string_view zone = condition;
  const bool is_count = zone.size() == 15 && consume(zone, "count(") && zone.substr(3, 5) == ") >= ";
  const std::optional<Role> role = parse_role(zone.front());
  if ((!is_count && zone.size() != 3) || !role || zone[1] != '@' || (!is_rank(zone[2]) && !is_file(zone[2])))
    return fmt::format("the condition {}", condition);
  return fmt::format("{} {}{} {}", is_count ? zone.substr(8) : "a", name_of(*role), is_count ? "s" : "",
                     place_in_words(parse_place(zone.substr(1, 2))));
}

std::string uncapitalised(std::string text) {
  if (!text.empty()) text.front() = to_lower(text.front());
  return text;
}

}  // namespace

std::string describe(const Moment& moment, std::string_view subject) {
  const char* quote = contains(moment.comment, '"') ? "" : "\"";
  Phrases deeds;
  if (!moment.motif.empty()) deeds.push_back(uncapitalised(motif_label(moment.motif)));
  if (!moment.judged.empty()) deeds.emplace_back(judgement_named(moment.judged).in_words);
  if (moment.mate) deeds.emplace_back("checkmate");
  if (!moment.takes.empty()) deeds.push_back("capture of a " + roles_in_words(moment.takes));
  if (!moment.move.empty()) deeds.push_back(marked_move_in_words(moment.move));
  if (moment.thought) deeds.push_back("a think of " + time_in_words(*moment.thought));
  if (!moment.comment.empty())
    deeds.push_back(moment.comment == "*"
                        ? "a comment"
                        : fmt::format("a comment that has {}{}{}", quote, moment.comment, quote));
  Phrases parts;
  if (!deeds.empty()) parts.push_back(joined(deeds, " with "));
  if (!moment.pieces.empty()) parts.push_back(own_pieces_in_words(moment.pieces));
  if (!moment.material.empty()) parts.push_back("material " + moment.material);
  if (!moment.has.empty()) parts.push_back(joined(counts_in_words(moment.has), " and "));
  if (!moment.lacks.empty()) parts.push_back("no " + roles_in_words(moment.lacks));
  if (moment.lead != 0) parts.push_back(lead_in_words(moment.lead));
  if (!moment.where.empty()) parts.push_back(condition_in_words(moment.where));
  add_clocks_in_words(moment, parts);
  if (moment.final) parts.emplace_back("at the end");
  if (moment.moves) parts.push_back(uncapitalised(move_numbers_in_words(*moment.moves)));
  if (moment.actor != Actor::either)
    parts.push_back((deeds.empty() ? "for " : "by ") + actor_in_words(moment.actor, subject));
  return joined(parts, ", ");
}

}  // namespace dejaboard::engine
