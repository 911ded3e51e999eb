#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/progress_bar.hpp"
#include "cli/terminal.hpp"
#include "ingest/collection_name.hpp"
#include "notation/text.hpp"
#include "report/hit_csv.hpp"
#include "report/listing.hpp"
#include "search/advice.hpp"
#include "search/motifs.hpp"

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
  Query query;
  try {
    query = parse_query(pattern, arguments.query);
  } catch (const InputError&) {
    std::error_code ignored;
    if (!std::filesystem::exists(pattern, ignored)) throw;
    throw InputError(fmt::format("{} is a file; the pattern comes first, and may be ''", pattern));
  }
  if (arguments.count) return only_counting(std::move(query));
  if (!arguments.query.contains("limit") && (format == Format::text || query.near)) {
    query.limit = Query::usual_limit;
  }
  return query;
}

Snapshot load_files(const Arguments& arguments, bool& failed) {
  ImportReport report;
  report.collection = collection_name_for_path(arguments.paths.front());
  Snapshot snapshot = [&] {
    ProgressBar bar("reading");
    return load_games(Input::of_paths(arguments.paths), {.on_progress = bar.listener()}, report);
  }();
  print_problems(report, false);
  failed = !report.errors.empty();
  return snapshot;
}

void print_advice(const Snapshot& snapshot, const Query& query, const Arguments& arguments) {
  constexpr std::size_t most_nearest = 3;
  constexpr std::size_t most_clues = 8;
  if (const std::optional<Query> near = nearest_instead(query, most_nearest)) {
    const Search nearest(snapshot, *near);
    if (!nearest.page().empty()) print("\nThese are the nearest misses; --near lists more.\n\n");
    list_hits(nearest, {Format::text, output_style(), arguments.boards.value_or(true) ? most_nearest : 0},
              print);
  }
  const std::vector<DroppedClue> clues = clues_worth_dropping(snapshot, query);
  for (const DroppedClue& dropped : std::span(clues).first(std::min(most_clues, clues.size()))) {
    print(fmt::format("Without {}, {} would match.\n", dropped.clue, counted(dropped.games, "game")));
  }
  if (clues.empty() && query.target.sketch.constrained().several())
    print("Dropping any single clue would not give a match.\n");
}

void print_text(const Snapshot& snapshot, const Search& search, const Query& query,
                const Arguments& arguments) {
  const std::size_t shown = search.page().size();
  const std::size_t total = search.total();
  if (total == 0) {
    print(query.near ? "No game meets the conditions.\n" : "No game matches exactly.\n");
    if (!query.near && !snapshot.parts.empty()) print_advice(snapshot, query, arguments);
    return;
  }
  std::string headline = counted(total, "game") + (query.near   ? " ranked"
                                                   : total == 1 ? " matches"
                                                                : " match");
  if (shown > 0 && shown < total) {
    headline += fmt::format("; showing {} to {}, {} first", with_commas(query.offset + 1),
                            with_commas(query.offset + shown), query.near ? "closest" : "newest");
  }
  print(headline + (shown > 0 ? ".\n\n" : ".\n"));
  // Of near misses the first few are what was asked for, however many follow.
  const bool boards = arguments.boards.value_or(shown <= most_hits_with_boards);
  const std::size_t first_boards = query.near && !arguments.boards ? 3 : 0;
  list_hits(search, {Format::text, output_style(), boards ? shown : first_boards, query.offset + 1}, print);
  if (shown > 0 && query.offset + shown < total)
    print(fmt::format("\nAdd --offset {} for more.\n", query.offset + shown));
}

void print_stats(const Snapshot& snapshot, const Search& search) {
  flush_output();
  print_note(fmt::format("searched {} games, {} plies in {:.2f} ms on {} with {}", snapshot.games(),
                         snapshot.plies(), search.milliseconds(), counted(scan_threads(), "thread"),
                         search.instruction_set()));
}

}  // namespace

ExitStatus run_find(Library& library, const Arguments& arguments) {
  const Format format = format_named(arguments.format);
  const Query query = query_from(arguments, format);
  bool failed = false;
  const Snapshot snapshot =
      arguments.paths.empty() ? library.snapshot(arguments.collections) : load_files(arguments, failed);
  if (snapshot.parts.empty() && failed) return ExitStatus::error;
  if (snapshot.parts.empty() && arguments.collections.empty()) {
    print_note(
        "The library has no games yet. Add some with 'dejaboard import FILE' or 'dejaboard sync "
        "chess.com/USER'.");
  }

  const Search search(snapshot, query);
  if (arguments.count) {
    print(fmt::format("{}\n", search.total()));
  } else if (format == Format::text) {
    print_text(snapshot, search, query, arguments);
  } else {
    if (format == Format::csv) print_data(csv_header(query.near));
    list_hits(search, {format}, print_data);
  }
  if (arguments.stats) print_stats(snapshot, search);
  if (failed) return ExitStatus::error;
  return search.total() > 0 ? ExitStatus::done : ExitStatus::nothing_found;
}

ExitStatus run_motifs(Library& /*library*/, const Arguments& /*arguments*/) {
  for (const Motif& motif : motifs()) {
    print(fmt::format("{}: {}\n", motif.name, motif.description));
    for (const std::string& definition : motif.definitions()) print(fmt::format("    {}\n", definition));
  }
  return ExitStatus::done;
}

}  // namespace dejaboard
