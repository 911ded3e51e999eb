#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/hit_texts.hpp"
#include "cli/progress_bar.hpp"
#include "cli/terminal.hpp"
#include "settings/settings.hpp"

namespace dejaboard {
namespace {

/// Beside options, a first word that is a file and no pattern is a file to search. Beside a picture, any is.
void tell_pattern_from_file(Arguments& arguments) {
  const auto is_picture_option = [](const Option& option) { return option.name == "picture"; };
  if (arguments.pattern && !arguments.pattern->empty() &&
      std::any_of(arguments.query.begin(), arguments.query.end(), is_picture_option)) {
    arguments.paths.insert(arguments.paths.begin(), *std::exchange(arguments.pattern, std::nullopt));
    return;
  }
  std::error_code ignored;
  if (!arguments.pattern || !std::filesystem::exists(*arguments.pattern, ignored)) return;
  try {
    Query(*arguments.pattern).limit();
  } catch (const InputError&) {
    if (arguments.query.empty())
      throw InputError(
          fmt::format("{} is a file; the pattern comes first, and may be ''. A picture needs --picture",
                      *arguments.pattern));
    arguments.paths.insert(arguments.paths.begin(), *std::exchange(arguments.pattern, std::nullopt));
  }
}

/// The engine takes a picture's bytes, where the command takes its file.
void load_picture(Arguments& arguments) {
  for (Option& option : arguments.query) {
    if (option.name != "picture") continue;
    std::string& value = option.values.front();
    try {
      value = read_picture({.name = value, .path = value});
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", value, error.what()));
    }
  }
}

Query query_from(const Arguments& arguments, const std::string& format) {
  if (!arguments.pattern && arguments.query.empty())
    throw InputError("find needs a pattern, such as 'Nf7 kh8 rg8'; see dejaboard find --help");
  if (!arguments.paths.empty() && !arguments.collections.empty())
    throw InputError("--in names collections of the library, so it cannot go with files to search");
  const Query query(arguments.pattern.value_or(""), arguments.query);
  if (query.has_summary() && format != "text" && format != "json")
    throw InputError("a summary is written as text or json");
  if (arguments.count || query.has_summary()) return query.only_counting();
  const bool is_for_reading = format == "text" || format == "svg" || format == "png";
  return !query.limit() && (is_for_reading || query.is_near()) ? query.with_limit(Query::usual_limit) : query;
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

void write_data(const Results& results, const std::string& format, Output& output, const Stop& stop) {
  if (format == "count") {
    output.write(fmt::format("{}\n", results.total()));
  } else if (format == "text") {
    output.write("No game matches exactly.\n");
  } else if (const std::optional<Summary> summary = results.summary(stop)) {
    output.write_data(summary->json());
  } else if (format == "svg" || format == "png") {
    output.write(results.sheet(parse_form(format), stop));
    if (results.size() < results.total())
      print_note(fmt::format("The sheet has {} of {}; see --limit.", results.size(),
                             counted(results.total(), "game")));
  } else if (format == "pdf") {
    output.write(results.worksheet(stop));
    if (results.size_of_worksheet() < results.total())
      print_note(fmt::format("The worksheet has {} of {}; --offset gives the next.",
                             results.size_of_worksheet(), counted(results.total(), "game")));
  } else {
    results.write(
        {format == "json"  ? Format::json
         : format == "pgn" ? Format::pgn
                           : Format::csv},
        [&](std::string_view text) { output.write_data(text); }, stop);
  }
  flush_output();
  for (const std::string& note :
       is_terminal(Stream::error) ? results.notes(stop) : results.missing_annotations(stop))
    print_note(note);
}

void warn_of_partial_accounts(const Results& results) {
  for (const std::string& account : results.partial()) {
    flush_output();
    print_note(fmt::format("warning: {0} is only partly downloaded; 'dejaboard sync {0}' fetches the rest",
                           account));
  }
}

void warn_of_other_boards(const Results& results, const Arguments& arguments) {
  const std::size_t boards = results.understanding() ? results.understanding()->boards : 0;
  const auto chooses_board = [](const Option& option) { return option.name == "picture_board"; };
  if (boards < 2 || std::any_of(arguments.query.begin(), arguments.query.end(), chooses_board)) return;
  flush_output();
  print_note(
      fmt::format("That was the first of the picture's {} boards; --picture-board chooses another.", boards));
}

/// In a file of games, nothing else shows at a glance that some are only near misses.
void warn_of_near_misses(const Results& results, const std::string& format) {
  const std::size_t written = format == "pdf" ? results.size_of_worksheet()
                                              : results.size_in(format == "pgn" ? Format::pgn : Format::json);
  if (results.fitting() >= written) return;
  flush_output();
  print_note(fmt::format("Of these {}, {} fit every clue and the rest are near misses.",
                         counted(written, "game"), results.fitting()));
}

void print_stats(const Games& games, const Results& results) {
  flush_output();
  print_note(fmt::format("searched {} games, {} plies in {:.2f} ms on {} with {}", games.size(),
                         games.plies(), results.milliseconds(), counted(threads(), "thread"),
                         results.instruction_set()));
}

}  // namespace

ExitStatus run_find(const Library& library, const Arguments& given) {
  Arguments arguments = given;
  tell_pattern_from_file(arguments);
  load_picture(arguments);
  const std::string format = arguments.format_or("text", {"pgn", "csv", "json", "pdf"});
  const Query query = query_from(arguments, format);
  // A mistyped motif is reported before any file is read.
  library.with_motifs({}).check(query);
  Output output(arguments.output, (format == "png" || format == "pdf") && !arguments.count, "." + format);
  choose_instruction_set();
  bool failed = false;
  const Games games =
      arguments.paths.empty() ? arguments.games(library) : library.with_motifs(load_files(arguments, failed));
  const bool has_games = games.size() > 0;
  if (!has_games && failed) return ExitStatus::error;
  if (!has_games && arguments.collections.empty()) {
    print_note(arguments.remote() != nullptr
                   ? "There is no game in " + arguments.dataset +
                         " yet. Add some with 'dejaboard-cluster import'."
                   : "The library has no games yet. Add some with 'dejaboard import FILE' or 'dejaboard sync "
                     "chess.com/USER'.");
  }

  const Stop stop = Stop().within(query.timeout());
  const Results results = games.find(query, stop);
  const Query& understood = results.understanding() ? results.understanding()->query : query;
  if (format == "text" && !arguments.count && has_games) {
    if (results.understanding()) output.write(results.understanding()->text());
    write_for_reading(results, understood, arguments.boards, output, stop);
  } else {
    write_data(results, arguments.count ? "count" : format, output, stop);
    if (results.in_variations() > 0 && !understood.has_variations())
      print_note(variations_note(results, understood));
    if (results.understanding()) warn_of_ignored_words(*results.understanding());
    if (understood.is_fuzzy()) warn_of_near_misses(results, format);
  }
  output.finish();
  warn_of_other_boards(results, arguments);
  warn_of_partial_accounts(results);
  if (arguments.stats) print_stats(games, results);
  if (failed) return ExitStatus::error;
  return results.total() > 0 || results.size() > 0 ? ExitStatus::done : ExitStatus::nothing_found;
}

}  // namespace dejaboard
