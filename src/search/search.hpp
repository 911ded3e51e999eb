#pragma once

#include <memory>
#include <set>
#include <string_view>
#include <vector>

#include "search/runner.hpp"

namespace dejaboard::engine {

/// What a search runs on. None of it changes the answer.
struct ExecutionOptions {
  Kernel kernel = fastest_kernel();
  Runner runner = scan_on_threads;
};

/// Scans the lines that a plan reads, unless that has been done, and returns it with their hits.
Plan with_line_hits(Plan plan, std::span<const Part> parts, const ExecutionOptions& execution,
                    const Stop& stop);

/// A query's answer. It keeps its parts alive, and is safe to share between threads.
/// Counting needs no board: only the games that are asked for get replayed.
class Search {
 public:
  /// Throws `InputError` for a query that cannot be answered, and what `stop` or the query's timeout throws.
  Search(std::vector<Part> parts, const Query& query, const ExecutionOptions& execution = {},
         const Stop& stop = {});

  /// Runs a plan that is already made. `parts` may be empty if the runner knows where the games are, as a
  /// cluster's does.
  Search(std::vector<Part> parts, Plan plan, std::size_t offset, const ExecutionOptions& execution,
         const Stop& stop);

  const std::vector<Part>& parts() const { return parts_; }
  /// All the games found, or with `near` ranked, whatever the offset and limit. The page of a fuzzy search
  /// may go on past them.
  std::size_t total() const { return total_; }
  /// How many games match only in variations. They are part of `total` only if those are searched.
  std::size_t in_variations() const { return in_variations_; }
  /// The games within the offset and limit, in order.
  const std::vector<Found>& page() const { return page_; }
  Match explain(const Found& found, const Stop& stop = {}) const {
    return explain(parts_, found.part, found.slot, stop);
  }
  /// Explains a game that was found, given its place among any parts that also hold the copy of `line_of`.
  Match explain(std::span<const Part> parts, std::size_t part, Slot slot, const Stop& stop) const;
  /// The line in which a game of the page matches best, apart from the main line that is shown. It may be
  /// null.
  const FoundLine* line_of(GameId game) const;
  /// Whether `explain` needs the games' variations or notes.
  bool reads_annotations() const {
    return scanner_->plan().notes.any() ||
           scanner_->plan().lines.variations == LinePlan::Variations::searched;
  }

  /// Empty unless the query asks for a summary.
  const Tallies& tallies() const { return tallies_; }

  /// Whether it was large enough to be shared among threads. If so, even a few hits are worth sharing too.
  bool woke_threads() const { return is_worth_threads(parts_); }
  double milliseconds() const { return milliseconds_; }
  std::string_view instruction_set() const { return scanner_->kernel().name; }

 private:
  void run(Plan plan, std::size_t offset, const ExecutionOptions& execution, const Stop& stop);

  /// Adds the nearest games to the exact matches in `page_`, until there are `plan.keep`.
  void add_nearest(Plan plan, const ExecutionOptions& execution, const Stop& stop);

  Stop::Clock::time_point started_ = Stop::Clock::now();
  std::vector<Part> parts_;
  std::unique_ptr<Scanner> scanner_;
  /// Finds the moment at which an exact match is shown, if that is not its match. It may be null.
  std::unique_ptr<Scanner> moment_scanner_;
  bool is_fuzzy_ = false;
  /// These explain the games that follow a fuzzy search's exact matches.
  std::unique_ptr<Scanner> nearest_scanner_;
  std::set<GameId> nearest_;
  std::size_t total_ = 0;
  std::size_t in_variations_ = 0;
  std::vector<Found> page_;
  Tallies tallies_;
  double milliseconds_ = 0;
};

}  // namespace dejaboard::engine
