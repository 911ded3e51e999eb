#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "api/process_settings.hpp"
#include "api/summaries/summarise.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "collection/corpus.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/games.hpp"
#include "query/variations.hpp"
#include "search/names.hpp"

namespace dejaboard {
namespace {

/// Gives false if the time ran out.
template <typename Work>
bool ends_in_time(const Work& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::timed_out) throw;
    return false;
  }
}

/// Programs read these texts in `without`, so they stay as the command spells them.
std::string clue_text(const engine::Loosening& loosening) {
  if (!loosening.term.empty()) return loosening.term;
  std::string option = "--" + loosening.field;
  std::replace(option.begin(), option.end(), '_', '-');
  return loosening.field == engine::ToMove::field ? "the side to move" : option;
}

/// A changed query may have no answer, as when a side is left without its player.
std::size_t count_of(engine::Query query, const engine::Corpus& corpus, const Stop& stop) {
  query.limit = 0;
  query.summary = engine::SummaryDepth::none;
  try {
    return corpus.search(query, engine::chosen_execution(), stop).total();
  } catch (const InputError&) {
    return 0;
  }
}

std::string listed(const engine::NameCounts& names) {
  constexpr std::size_t most_listed = 5;
  std::string text;
  for (const Counted& name : engine::most_frequent(names, most_listed))
    text += fmt::format("{}{} ({})", text.empty() ? "" : "; ", printable(excerpt(name.value, 80)),
                        with_commas(name.games));
  return names.size() > most_listed
             ? fmt::format("{}; and {} more", text, with_commas(names.size() - most_listed))
             : text;
}

void note_name(const engine::NameQuery& name, const engine::Corpus& corpus, std::vector<std::string>& notes,
               const Stop& stop) {
  using Kind = engine::NameQuery::Kind;
  if (name.empty()) return;
  const engine::NameCounts fitting = corpus.names({name}, stop);
  const std::string typed = printable(excerpt(name.text));
  if (fitting.size() > 1 && name.kind == Kind::player)
    notes.push_back(
        fmt::format("'{}' fits {}: {}.", typed, counted(fitting.size(), "name"), listed(fitting)));
  if (!fitting.empty()) {
    const engine::NameCounts others =
        name.kind == Kind::player ? corpus.names({name, engine::NameSearch::Test::is_spelt_otherwise}, stop)
                                  : engine::NameCounts();
    if (!others.empty())
      notes.push_back(fmt::format("Spelt otherwise, and not searched: {}.", listed(others)));
    return;
  }
  const engine::NameCounts alike =
      name.kind == Kind::player ? players_alike(name, corpus, stop) : engine::NameCounts();
  notes.push_back(fmt::format("No {} name fits '{}'.{}",
                              name.kind == Kind::player  ? "player's"
                              : name.kind == Kind::event ? "event's"
                                                         : "opening's",
                              typed, alike.empty() ? "" : " Did you mean " + listed(alike) + "?"));
}

}  // namespace

Advice Results::advice(std::size_t nearest, const Stop& stop, Seconds budget) const {
  Advice advice;
  if (total() > 0) return advice;
  const engine::Query& query = *query_.query_;
  const Stop in_budget = stop.within(budget);
  if (std::optional<engine::Query> near =
          nearest > 0 && !query.near ? nearest_instead(query, nearest) : std::nullopt) {
    // Half is kept for the clues.
    ends_in_time(
        [&] { advice.nearest = Results(corpus_, Query(std::move(*near)), in_budget.within(budget / 2)); });
  }
  advice.is_complete = ends_in_time([&] {
    for (const engine::Loosening& loosening : loosenings_of(query, engine::process_motifs())) {
      const std::size_t games = count_of(loosening.query, *corpus_, in_budget);
      if (games > 0) advice.without.push_back({loosening.field, clue_text(loosening), games});
    }
  });
  std::stable_sort(advice.without.begin(), advice.without.end(),
                   [](const DroppedClue& a, const DroppedClue& b) { return a.games < b.games; });
  const auto* squares = query.position.find<engine::Squares>();
  advice.needs_several_changes =
      advice.is_complete && advice.without.empty() && squares != nullptr && squares->constrained().several();
  return advice;
}

std::vector<std::string> Results::notes(const Stop& stop, Seconds budget) const {
  const engine::Query& query = *query_.query_;
  std::vector<std::string> notes;
  for (const engine::GameTest& test : query.filter) {
    if (const auto* has = std::get_if<engine::NameHas>(&test)) note_name(has->name, *corpus_, notes, stop);
    if (const auto* played_by = std::get_if<engine::PlayedBy>(&test)) {
      note_name(played_by->player, *corpus_, notes, stop);
      note_name(played_by->opponent, *corpus_, notes, stop);
    }
  }
  ends_in_time([&, in_budget = stop.within(budget)] {
    for (const auto& [what, unknown] : unknowns_of(query)) {
      constexpr std::array lacking{"rating", "date", "speed", "known ending"};
      if (const std::size_t games = count_of(unknown, *corpus_, in_budget); games > 0)
        notes.push_back(fmt::format("{} {} left out for having no {}.", counted(games, "game"),
                                    games == 1 ? "was" : "were", lacking.at(static_cast<std::size_t>(what))));
    }
  });
  if (total() == 0 && corpus_->has_sidelines())
    notes.emplace_back("Some games have sidelines, which were not searched.");
  return notes;
}

std::optional<Question> Results::best_question(const Stop& stop, Seconds budget) const {
  engine::Query query = *query_.query_;
  std::vector<Question> questions;
  query.summary = engine::SummaryDepth::questions;
  query.limit = 0;
  if (!query.near) {
    ends_in_time([&] {
      const engine::Search search = corpus_->search(query, engine::chosen_execution(), stop.within(budget));
      questions = best_questions(query, search.total(), search.tallies());
    });
  }
  return questions.empty() ? std::nullopt : std::optional(std::move(questions.front()));
}

}  // namespace dejaboard
