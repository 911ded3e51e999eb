#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ingest/documents.hpp"
#include "ingest/import_report.hpp"
#include "library/library.hpp"

namespace dejaboard {

struct Progress {
  /// In any unit. A total of zero is unknown.
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  std::size_t games = 0;
  /// Why nothing is moving, if that is so.
  std::string waiting_for;
  /// Of `done`.
  std::uint64_t failed = 0;
};

/// Called often, from one thread at a time. It may throw to stop the work.
using ProgressListener = std::function<void(const Progress&)>;

/// For `LibraryWriter`: tells the listener, if there is one, why it must wait.
std::function<void()> waiting_notice(ProgressListener listener);

struct ImportOptions {
  /// Add nothing if any game is truncated or skipped, or any input is at fault.
  bool strict = false;
  std::size_t chunk_size = RecordBlock::target_size;
  std::size_t warnings_per_kind = Warnings::usual_limit;
  ProgressListener on_progress;
};

/// Parses the inputs on all threads, in bounded memory, and gives `writer` their games in order.
/// Adds what goes wrong to `report`, and gives the number of games read. Text at hand may hold none.
std::size_t read_games(std::vector<Input> inputs, CollectionWriter& writer, const ImportOptions& options,
                       ImportReport& report);

/// Adds the inputs' games to a collection. Nothing is visible until all have been read.
ImportReport import_games(Library& library, const std::string& collection, std::vector<Input> inputs,
                          const ImportOptions& options = {});

/// Makes the inputs' games searchable without keeping them. They appear as `report.collection`.
Snapshot load_games(std::vector<Input> inputs, const ImportOptions& options, ImportReport& report);

}  // namespace dejaboard
