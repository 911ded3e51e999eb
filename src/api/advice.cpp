#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "api/forms/request_forms.hpp"
#include "api/most_frequent.hpp"
#include "api/opening_lists.hpp"
#include "api/process_settings.hpp"
#include "api/summaries/summarise.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "collection/corpus.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/games.hpp"
#include "query/moments/judgements.hpp"
#include "query/spec/derived.hpp"
#include "query/spec/english.hpp"
#include "search/people.hpp"

namespace dejaboard {
namespace {

/// Does the work, and returns false if its time ran out.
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

/// Programs read this text in `without`, so it names an option as the command spells it.
std::string clue_name(const engine::SearchClue& dropped) {
  if (engine::is_on_board(dropped)) return engine::values_of(dropped).front();
  if (engine::is_one_of<engine::clue::Turn>(dropped)) return "the side to move";
  std::string option = fmt::format("--{}", engine::option_of(dropped));
  std::replace(option.begin(), option.end(), '_', '-');
  return option;
}

DroppedClue dropped_clue(const engine::Loosened& loosened, std::size_t games, Changes changes) {
  std::vector<std::string> texts;
  for (const engine::SearchClue& each : loosened.dropped) texts.push_back(engine::describe(each));
  const engine::SearchClue& first = loosened.dropped.front();
  return {std::string(engine::option_of(first)), clue_name(first), games,
          fmt::to_string(fmt::join(texts, ", ")), std::move(changes)};
}

/// Returns 0 for a derived query that has no answer, as when it is left with a side but no player.
std::size_t count_of(engine::Query query, const engine::Corpus& corpus, const Stop& stop) {
  query.limit = 0;
  query.summary = engine::SummaryDepth::none;
  try {
    return corpus.search(query, engine::chosen_execution(), stop).total();
  } catch (const InputError&) {
    return 0;
  }
}

/// If the test leaves out the games that lack a tag, the test for just those games.
std::optional<engine::Lacks> lack_of(const engine::GameTest& test) {
  using What = engine::Lacks::What;
  if (std::holds_alternative<engine::RatedIn>(test)) return {{What::rating}};
  if (std::holds_alternative<engine::PlayedIn>(test)) return {{What::date}};
  if (std::holds_alternative<engine::SpeedIn>(test)) return {{What::speed}};
  if (std::holds_alternative<engine::EndedIn>(test)) return {{What::ending}};
  return std::nullopt;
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

void note_player(const engine::NameQuery& name, const engine::Corpus& corpus, std::vector<std::string>& notes,
                 const Stop& stop) {
  if (name.empty()) return;
  const engine::People people = people_named(name, corpus.name_lookup(stop), stop);
  const std::string typed = printable(excerpt(name.text));
  if (people.names.empty()) {
    const engine::NameCounts alike =
        people.left_out.empty() ? players_alike(name, corpus, stop) : people.left_out;
    notes.push_back(fmt::format("No player's name fits '{}'.{}", typed,
                                alike.empty() ? "" : " Did you mean " + listed(alike) + "?"));
    return;
  }
  if (people.names.size() > 1 || !people.have_the_name)
    notes.push_back(
        fmt::format("'{}' fits {}: {}.", typed, counted(people.names.size(), "name"), listed(people.names)));
  if (!people.left_out.empty())
    notes.push_back(fmt::format("Taken for other people, and not searched: {}.", listed(people.left_out)));
}

std::string own_play_note(const engine::SearchSpec& spec, const std::vector<engine::SearchClue>& added,
                          std::size_t own, std::size_t total) {
  const std::string name =
      printable(excerpt(spec.find<engine::clue::Name<engine::clue::NameOf::player>>()->text));
  if (own == 0) return fmt::format("It was always the opponent who did this, and never {}.", name);
  std::string options;
  for (const engine::SearchClue& each : added)
    options += fmt::format(" {} {}", clue_name(each), engine::values_of(each).front());
  return fmt::format("{} did this in {} of the {}, and the opponent in the rest. For only {}, add{}.", name,
                     with_commas(own), counted(total, "game"), own == 1 ? "that one" : "those", options);
}

}  // namespace

std::optional<Results> Results::nearest(std::size_t count, const Stop& stop) const {
  std::optional<engine::SearchSpec> near =
      total() < count && !query_.is_near() ? nearest_instead(*query_.spec_, count) : std::nullopt;
  return near ? std::optional(Results(games_, Query(std::move(*near)), stop)) : std::nullopt;
}

std::optional<Results> Results::variations_instead(const Stop& stop) const {
  if (total() > 0 || in_variations() == 0) return std::nullopt;
  engine::SearchSpec spec = *query_.spec_;
  spec.variations = true;
  spec.summary = false;
  spec.offset.reset();
  // A fuzzy search would go on to its nearest games.
  spec.limit = std::min({in_variations(), Query::usual_limit,
                         spec.limit == 0 ? Query::usual_limit : spec.limit.value_or(Query::usual_limit)});
  return Results(games_, Query(std::move(spec)), stop);
}

Advice Results::advice(std::size_t nearest_count, const Stop& stop, Seconds budget) const {
  Advice advice;
  if (total() > 0 || query_.is_fuzzy()) return advice;
  const engine::SearchSpec& spec = *query_.spec_;
  const Stop in_budget = stop.within(budget);
  // Half of the time is kept for the clues.
  ends_in_time([&] { advice.nearest = nearest(nearest_count, in_budget.within(budget / 2)); });
  advice.is_complete = ends_in_time([&] {
    const engine::ChangesFrom changes(spec);
    for (const engine::Loosened& loosened : loosenings_of(spec)) {
      in_budget.check();
      const std::size_t games = count_of(games_.compile(loosened.spec), *games_.corpus_, in_budget);
      if (games > 0) advice.without.push_back(dropped_clue(loosened, games, changes.to(loosened.spec)));
    }
    if (const std::optional<engine::SearchSpec> either = by_either_side(spec, compiled_->doer)) {
      const char* doer = compiled_->doer.color == engine::Color::white ? "White" : "Black";
      if (const std::size_t games = count_of(games_.compile(*either), *games_.corpus_, in_budget); games > 0)
        advice.without.push_back({"by", fmt::format("the rule that {} played it (add --by either)", doer),
                                  games, fmt::format("Played by {}", doer), changes.to(*either)});
    }
  });
  std::stable_sort(advice.without.begin(), advice.without.end(),
                   [](const DroppedClue& a, const DroppedClue& b) { return a.games < b.games; });
  advice.needs_several_changes =
      advice.is_complete && advice.without.empty() && spec.pattern().constrained().several();
  return advice;
}

std::vector<std::string> Results::notes(const Stop& stop, Seconds budget) const {
  const engine::Query& query = *compiled_;
  const engine::Corpus& corpus = *games_.corpus_;
  std::vector<std::string> notes;
  for (const engine::GameTest& test : query.filter) {
    if (const auto* has = std::get_if<engine::NameHas>(&test)) note_player(has->name, corpus, notes, stop);
    if (const auto* event = std::get_if<engine::EventIs>(&test);
        event != nullptr && total() == 0 && count_of({.filter = {*event}}, corpus, stop) == 0)
      notes.push_back(fmt::format("No event's name fits '{}'.", printable(excerpt(event->text))));
    if (const auto* opening = std::get_if<engine::OpeningIs>(&test)) {
      std::string note = opening_note(*opening, stored_openings(corpus, stop), stop);
      if (!note.empty()) notes.push_back(std::move(note));
    }
    if (const auto* played_by = std::get_if<engine::PlayedBy>(&test)) {
      note_player(played_by->player, corpus, notes, stop);
      note_player(played_by->opponent, corpus, notes, stop);
    }
  }
  ends_in_time([&, in_budget = stop.within(budget)] {
    // The nearest games already show what a clue has left out.
    if (query_.is_fuzzy()) return;
    if (const auto added = clues_for_own_play(*query_.spec_, query); !added.empty() && total() > 0) {
      engine::SearchSpec own = *query_.spec_;
      for (const engine::SearchClue& each : added) own.add(each);
      if (const std::size_t games = count_of(games_.compile(own), corpus, in_budget); games < total())
        notes.push_back(own_play_note(own, added, games, total()));
    }
    constexpr std::array lacking{"rating", "date", "speed", "known ending"};
    for (std::size_t number = 0; number < query.filter.size(); ++number) {
      const std::optional<engine::Lacks> lack = lack_of(query.filter[number]);
      if (!lack) continue;
      engine::Query unknown = query;
      unknown.filter[number] = *lack;
      if (const std::size_t games = count_of(std::move(unknown), corpus, in_budget); games > 0)
        notes.push_back(fmt::format("{} {} left out for having no {}.", counted(games, "game"),
                                    games == 1 ? "was" : "were",
                                    lacking.at(static_cast<std::size_t>(lack->what))));
    }
  });
  std::set<std::string> said;
  std::erase_if(notes, [&](const std::string& note) { return !said.insert(note).second; });
  for (std::string& note : missing_annotations(stop)) notes.push_back(std::move(note));
  return notes;
}

std::vector<std::string> Results::missing_annotations(const Stop& stop) const {
  using namespace engine;
  const NotesRead read = total() == 0 ? compiled_->notes_read() : NotesRead();
  const auto is_nowhere = [&](Condition any) {
    return count_of({.position = {{std::move(any)}}, .variations = true}, *games_.corpus_, stop) == 0;
  };
  std::vector<std::string> notes;
  // A blunder or a brilliant move is also found on the board.
  const bool needs_marks =
      std::none_of(query_.spec_->clues.begin(), query_.spec_->clues.end(), [](const auto& each) {
        const auto* const anytime = std::get_if<clue::Anytime>(&each);
        return anytime != nullptr && !anytime->moment.judged.empty() &&
               !judgement_named(anytime->moment.judged).motifs.empty();
      });
  if (read.marks && needs_marks && is_nowhere({Marked()}))
    notes.emplace_back("These games have no marks such as !! or ? on their moves. Leave the mark out.");
  if (read.comments && is_nowhere({Commented{CommentQuery("*")}}))
    notes.emplace_back("These games have no comments.");
  if (read.clocks &&
      is_nowhere({Clocked{.clocks = {{}}, .tenths = 1, .relation = Clocked::Relation::unequal}}))
    notes.emplace_back("These games have no clock times.");
  return notes;
}

std::optional<Question> Results::best_question(const Stop& stop, Seconds budget) const {
  engine::Query query = *compiled_;
  std::vector<Question> questions;
  query.summary = engine::SummaryDepth::questions;
  query.limit = 0;
  if (!query.near) {
    ends_in_time([&] {
      const engine::Search search =
          games_.corpus_->search(query, engine::chosen_execution(), stop.within(budget));
      questions = best_questions(*query_.spec_, query, search.total(), search.tallies());
    });
  }
  return questions.empty() ? std::nullopt : std::optional(std::move(questions.front()));
}

}  // namespace dejaboard
