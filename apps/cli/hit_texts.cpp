#include "cli/hit_texts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace dejaboard {
namespace {

constexpr std::size_t most_hits_with_boards = 5;

void write_advice(const Results& results, std::optional<bool> boards, Output& output, const Stop& stop) {
  constexpr std::size_t most_nearest = 3;
  constexpr std::size_t most_clues = 8;
  flush_output();
  const Advice advice = results.advice(most_nearest, stop);
  if (advice.nearest && advice.nearest->size() > 0) {
    output.write("\nThese are the nearest misses; --near lists more.\n\n");
    advice.nearest->write({Format::text, output.style(), boards.value_or(true) ? most_nearest : 0},
                          [&](std::string_view text) { output.write(text); });
  }
  for (const DroppedClue& dropped :
       std::span(advice.without).first(std::min(most_clues, advice.without.size())))
    output.write(fmt::format("Without {}, {} would match.\n", dropped.clue, counted(dropped.games, "game")));
  if (advice.needs_several_changes) output.write("Dropping any single clue would not give a match.\n");
  if (!advice.is_complete) output.write("There was no time to try it without each clue.\n");
}

std::string fuzzy_headline(const Results& results, const Query& query) {
  const std::size_t total = results.total();
  const bool has_nearest = results.size() > 0 && query.offset() + results.size() > total;
  if (total == 0) return has_nearest ? "No game fits every clue. These come nearest.\n" : "No game fits.\n";
  return fmt::format("{} {} every clue.{}\n", counted(total, "game"), total == 1 ? "fits" : "fit",
                     has_nearest ? " The nearest misses follow." : "");
}

std::string headline(const Results& results, const Query& query) {
  const std::size_t total = results.total();
  if (query.is_fuzzy()) return fuzzy_headline(results, query);
  if (total == 0) return query.is_near() ? "No game meets the conditions.\n" : "No game matches exactly.\n";
  const std::string found = counted(total, "game") + (query.is_near() ? " ranked"
                                                      : total == 1    ? " matches"
                                                                      : " match");
  if (results.size() == 0 || results.size() == total) return found + ".\n";
  const std::string_view order = query.is_near()                ? "closest"
                                 : query.order() == "rating"    ? "highest rated"
                                 : query.order() == "memorable" ? "most memorable"
                                                                : query.order();
  return fmt::format("{}; showing {} to {}, {} first.\n", found, with_commas(query.offset() + 1),
                     with_commas(query.offset() + results.size()), order);
}

void write_hits(const Results& results, const Query& query, std::optional<bool> boards, Output& output,
                const Stop& stop) {
  const std::size_t shown = results.size();
  // Of near misses the first few are what was asked for, however many follow.
  const std::size_t first_boards = query.has_scores() && !boards ? 3 : 0;
  output.write("\n");
  results.write(
      {Format::text, output.style(), boards.value_or(shown <= most_hits_with_boards) ? shown : first_boards},
      [&](std::string_view text) { output.write(text); }, stop);
  if (query.offset() + shown >= results.total()) return;
  output.write(fmt::format("\nAdd --offset {} for more.\n", query.offset() + shown));
  if (results.total() <= Query::usual_limit || query.offset() > 0 || query.is_fuzzy()) return;
  flush_output();
  if (const std::optional<Question> question = results.best_question(stop))
    output.write("\nTo narrow it down: " + text_of(*question));
}

void write_unplayed(const Results& unplayed, std::optional<bool> boards, Output& output, const Stop& stop) {
  output.write(fmt::format("No played game matches, but {} {} in variations{}.\n\n",
                           counted(unplayed.total(), "game"), unplayed.total() == 1 ? "does" : "do",
                           unplayed.size() < unplayed.total() ? "; --variations lists them all" : ""));
  unplayed.write(
      {Format::text, output.style(),
       boards.value_or(unplayed.size() <= most_hits_with_boards) ? unplayed.size() : 0},
      [&](std::string_view text) { output.write(text); }, stop);
}

}  // namespace

std::string variations_note(const Results& results, const Query& query) {
  const std::size_t games = results.in_variations();
  if (games == 0) return "";
  if (query.has_variations())
    return fmt::format("{} of them {} only in variations.", with_commas(games),
                       games == 1 ? "matches" : "match");
  return fmt::format("{} {}{} in variations; add --variations.", with_commas(games),
                     results.total() > 0 ? "more " : "", games == 1 ? "game matches" : "games match");
}

void write_for_reading(const Results& results, const Query& query, std::optional<bool> boards, Output& output,
                       const Stop& stop) {
  const std::optional<Summary> summary = results.total() > 0 ? results.summary(stop) : std::nullopt;
  if (const std::optional<Results> unplayed = results.variations_instead(stop)) {
    write_unplayed(*unplayed, boards, output, stop);
    if (results.size() > 0) output.write("\nThese played games come nearest.\n");
  } else {
    output.write(summary ? summary->text() + "\n" : headline(results, query));
    if (results.in_variations() > 0) output.write(variations_note(results, query) + "\n");
  }
  for (const std::string& note : results.notes(stop)) output.write(note + "\n");
  if (results.size() > 0) write_hits(results, query, boards, output, stop);
  if (results.total() + results.in_variations() == 0) write_advice(results, boards, output, stop);
}

}  // namespace dejaboard
