#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <span>
#include <string>
#include <system_error>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/progress_bar.hpp"
#include "cli/settings.hpp"
#include "cli/terminal.hpp"

namespace dejaboard {
namespace {

constexpr std::size_t most_hits_with_boards = 5;

Format format_named(const std::string& name) {
  return name == "json"  ? Format::json
         : name == "pgn" ? Format::pgn
         : name == "csv" ? Format::csv
                         : Format::text;
}

Query query_from(const Arguments& arguments, Format format) {
  if (!arguments.pattern && arguments.query.empty()) {
    throw InputError("find needs a pattern, such as 'Nf7 kh8 rg8'; see dejaboard find --help");
  }
  if (!arguments.paths.empty() && !arguments.collections.empty()) {
    throw InputError("--in names collections of the library, so it cannot go with files to search");
  }
  const std::string pattern = arguments.pattern.value_or("");
  const Query query = [&] {
    try {
      return Query(pattern, arguments.query);
    } catch (const InputError&) {
      std::error_code ignored;
      if (!std::filesystem::exists(pattern, ignored)) throw;
      throw InputError(fmt::format("{} is a file; the pattern comes first, and may be ''", pattern));
    }
  }();
  if (arguments.count) return query.only_counting();
  return !query.limit() && (format == Format::text || query.is_near()) ? query.with_limit(Query::usual_limit)
                                                                       : query;
}

Games load_files(const Arguments& arguments, bool& failed) {
  ImportReport report;
  Games games = [&] {
    ProgressBar bar("reading");
    return Games::from_files(arguments.paths, std::filesystem::temp_directory_path(),
                             {.on_progress = bar.listener(), .encoding = arguments.encoding}, report);
  }();
  print_problems(report, false);
  failed = !report.errors.empty();
  return games;
}

void print_advice(const Results& results, const Arguments& arguments, const Stop& stop) {
  constexpr std::size_t most_nearest = 3;
  constexpr std::size_t most_clues = 8;
  flush_output();
  const Advice advice = results.advice(most_nearest, stop);
  if (advice.nearest && advice.nearest->size() > 0) {
    print("\nThese are the nearest misses; --near lists more.\n\n");
    advice.nearest->write({Format::text, output_style(), arguments.boards.value_or(true) ? most_nearest : 0},
                          print);
  }
  for (const DroppedClue& dropped :
       std::span(advice.without).first(std::min(most_clues, advice.without.size())))
    print(fmt::format("Without {}, {} would match.\n", dropped.clue, counted(dropped.games, "game")));
  if (advice.needs_several_changes) print("Dropping any single clue would not give a match.\n");
  if (!advice.is_complete) print("There was no time to try it without each clue.\n");
}

void print_hits(const Results& results, const Query& query, const Arguments& arguments, const Stop& stop) {
  const std::size_t shown = results.size();
  const std::size_t total = results.total();
  const std::size_t last = query.offset() + shown;
  std::string headline = counted(total, "game") + (query.is_near() ? " ranked"
                                                   : total == 1    ? " matches"
                                                                   : " match");
  if (shown > 0 && shown < total) {
    headline += fmt::format("; showing {} to {}, {} first", with_commas(query.offset() + 1),
                            with_commas(last), query.is_near() ? "closest" : "newest");
  }
  print(headline + (shown > 0 ? ".\n\n" : ".\n"));
  // Of near misses the first few are what was asked for, however many follow.
  const bool boards = arguments.boards.value_or(shown <= most_hits_with_boards);
  const std::size_t first_boards = query.is_near() && !arguments.boards ? 3 : 0;
  results.write({Format::text, output_style(), boards ? shown : first_boards}, print, stop);
  if (shown > 0 && last < total) print(fmt::format("\nAdd --offset {} for more.\n", last));
}

void print_stats(const Games& games, const Results& results) {
  flush_output();
  print_note(fmt::format("searched {} games, {} plies in {:.2f} ms on {} with {}", games.size(),
                         games.plies(), results.milliseconds(), counted(threads(), "thread"),
                         results.instruction_set()));
}

}  // namespace

ExitStatus run_find(const Library& library, const Arguments& arguments) {
  const Format format = format_named(arguments.format);
  add_own_motifs(library.directory());
  const Query query = query_from(arguments, format);
  choose_instruction_set();
  bool failed = false;
  const Games games =
      arguments.paths.empty() ? library.games(arguments.collections) : load_files(arguments, failed);
  const bool has_games = games.size() > 0;
  if (!has_games && failed) return ExitStatus::error;
  if (!has_games && arguments.collections.empty()) {
    print_note(
        "The library has no games yet. Add some with 'dejaboard import FILE' or 'dejaboard sync "
        "chess.com/USER'.");
  }

  const Stop stop = Stop().within(query.timeout());
  const Results results = games.find(query, stop);
  if (arguments.count) {
    print(fmt::format("{}\n", results.total()));
  } else if (format != Format::text) {
    results.write({format}, print_data, stop);
  } else if (results.total() > 0) {
    print_hits(results, query, arguments, stop);
  } else {
    print(query.is_near() ? "No game meets the conditions.\n" : "No game matches exactly.\n");
    if (!query.is_near() && has_games) print_advice(results, arguments, stop);
  }
  if (arguments.stats) print_stats(games, results);
  if (failed) return ExitStatus::error;
  return results.total() > 0 ? ExitStatus::done : ExitStatus::nothing_found;
}

ExitStatus run_motifs(const Library& library, const Arguments& /*arguments*/) {
  add_own_motifs(library.directory());
  for (const MotifInfo& motif : known_motifs()) {
    print(fmt::format("{}: {}\n", motif.name, motif.description));
    for (const std::string& definition : motif.definitions) print(fmt::format("    {}\n", definition));
  }
  return ExitStatus::done;
}

}  // namespace dejaboard
