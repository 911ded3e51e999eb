#include "query/moments/moment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/move_text.hpp"
#include "notation/piece_list.hpp"
#include "query/comment_query.hpp"
#include "query/moments/judgements.hpp"
#include "query/moments/seconds.hpp"
#include "query/move_range.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::array<std::string_view, 7> actor_names{"either", "white",  "black", "mine",
                                                      "theirs", "winner", "loser"};

constexpr std::array<std::pair<std::string_view, std::string Moment::*>, 10> moment_texts{
    {{"motif", &Moment::motif},
     {"judged", &Moment::judged},
     {"move", &Moment::move},
     {"takes", &Moment::takes},
     {"pieces", &Moment::pieces},
     {"material", &Moment::material},
     {"has", &Moment::has},
     {"lacks", &Moment::lacks},
     {"where", &Moment::where},
     {"comment", &Moment::comment}}};

constexpr std::array<std::pair<std::string_view, std::optional<Range<int>> Moment::*>, 3> moment_times{
    {{"clock", &Moment::clock}, {"other-clock", &Moment::other_clock}, {"thought", &Moment::thought}}};

void check_letters(std::string_view letters, std::string_view allowed) {
  constexpr std::size_t most_letters = 32;
  if (letters.size() > most_letters || letters.find_first_not_of(allowed) != std::string_view::npos)
    throw InputError(fmt::format("'{}' should be a few of the letters {}", excerpt(letters), allowed));
}

int parse_lead(std::string_view text) {
  constexpr int largest = 100;
  consume(text, "+");
  const int lead = parse_number(text).value_or(0);
  if (lead == 0 || lead < -largest || lead > largest)
    throw InputError("a lead is a number of pawns, such as 3 or -5");
  return lead;
}

void read_moment_item(std::string_view item, Moment& moment) {
  const std::string_view word = item.substr(0, item.find(' '));
  const std::string_view value = trim(item.substr(word.size()));
  const auto text = std::find_if(moment_texts.begin(), moment_texts.end(),
                                 [&](const auto& each) { return each.first == word; });
  const auto time = std::find_if(moment_times.begin(), moment_times.end(),
                                 [&](const auto& each) { return each.first == word; });
  const int before = moment.parts();
  if (text != moment_texts.end()) {
    if (value.empty()) throw InputError(fmt::format("something should follow '{}'", word));
    moment.*text->second = value;
  } else if (time != moment_times.end()) {
    moment.*time->second = parse_seconds_range(value);
  } else if (word == "lead") {
    moment.lead = parse_lead(value);
  } else if (word == "moves") {
    moment.moves = parse_move_range(value);
  } else if (item == "mate" || item == "final") {
    (item == "mate" ? moment.mate : moment.final) = true;
  } else {
    moment.motif = item;
  }
  if (moment.parts() == before)
    throw InputError(fmt::format("'{}' is the second of its kind, and a moment has only one", excerpt(item)));
}

}  // namespace

Actor other_actor(Actor actor) {
  using enum Actor;
  constexpr std::array others{either, black, white, theirs, mine, loser, winner};
  return others.at(static_cast<std::size_t>(actor));
}

int Moment::parts() const {
  const auto texts = std::count_if(moment_texts.begin(), moment_texts.end(),
                                   [this](const auto& each) { return !(this->*each.second).empty(); });
  const auto times = std::count_if(moment_times.begin(), moment_times.end(),
                                   [this](const auto& each) { return (this->*each.second).has_value(); });
  return static_cast<int>(texts + times) + (lead != 0 ? 1 : 0) + (moves ? 1 : 0) + (mate ? 1 : 0) +
         (final ? 1 : 0);
}

Moment parse_moment(std::string_view text) {
  Moment moment;
  moment.is_unsure = consume(text, "maybe ");
  moment.is_later = consume(text, "then ");
  const std::string before_colon = to_lower(trim(text.substr(0, text.find(':'))));
  const auto actor = std::find(actor_names.begin(), actor_names.end(), before_colon);
  if (actor != actor_names.end() && contains(text, ':')) {
    moment.actor = static_cast<Actor>(actor - actor_names.begin());
    text.remove_prefix(text.find(':') + 1);
  }
  for (const std::string_view item : split(text, ';')) {
    if (!trim(item).empty()) read_moment_item(trim(item), moment);
  }
  if (moment.parts() == 0) throw InputError("say what happened, as in 'mine: queen-sacrifice; move Qh3'");
  if (!moment.move.empty()) parse_recalled_moves(moment.move);
  if (!moment.material.empty()) parse_material(moment.material);
  if (!moment.judged.empty()) judgement_named(moment.judged);
  if (!moment.comment.empty()) static_cast<void>(CommentQuery(moment.comment));
  parse_piece_list(moment.pieces);
  check_letters(moment.has, "KQRBNPkqrbnp");
  check_letters(moment.lacks, "KQRBNPkqrbnp");
  check_letters(moment.takes, "QRBNP");
  return moment;
}

std::string to_string(const Moment& moment) {
  std::vector<std::string> items;
  for (const auto& [word, member] : moment_texts) {
    if (const std::string& value = moment.*member; !value.empty())
      items.push_back(member == &Moment::motif ? value : fmt::format("{} {}", word, value));
  }
  if (moment.lead != 0) items.push_back(fmt::format("lead {}", moment.lead));
  if (moment.mate) items.emplace_back("mate");
  if (moment.final) items.emplace_back("final");
  for (const auto& [word, member] : moment_times) {
    if (const std::optional<Range<int>>& time = moment.*member)
      items.push_back(fmt::format("{} {}", word, seconds_range_text(*time)));
  }
  if (moment.moves) items.push_back("moves " + move_range_text(*moment.moves));
  const std::string_view actor = actor_names.at(static_cast<std::size_t>(moment.actor));
  return fmt::format("{}{}{}{}", moment.is_unsure ? "maybe " : "", moment.is_later ? "then " : "",
                     moment.actor == Actor::either ? "" : fmt::format("{}: ", actor), fmt::join(items, "; "));
}

}  // namespace dejaboard::engine
