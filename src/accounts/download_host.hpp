#pragma once

#include <chrono>
#include <string>

#include "accounts/http.hpp"
#include "accounts/task.hpp"
#include "collection/store_writer.hpp"

namespace dejaboard::engine {

/// What a download asks of the program that runs it: the network, the clock and a place for the games. It is
/// for one collection. `sites/` has it for a library on disk, and `browser/` for a page.
class DownloadHost {
 public:
  virtual ~DownloadHost() = default;

  /// Waits for this download's turn at the site, and keeps it until `end_turn`.
  virtual void take_turn() {}
  virtual void end_turn() {}
  /// Whether other downloads may be waiting for the site. Each request should then be short.
  virtual bool shares_site() const { return false; }

  virtual Task<HttpResponse> send(const HttpRequest& request) = 0;
  virtual Task<> sleep(std::chrono::milliseconds time) = 0;
  /// Records that the site must not be asked for this long, by this download or a later one.
  virtual void begin_site_pause(std::chrono::milliseconds length) = 0;
  /// Returns zero if there is no such pause.
  virtual std::chrono::milliseconds site_pause_left() const = 0;

  /// Reads the store that has that collection.
  virtual StoreReader& store() = 0;
  /// Like `StoreWriter::append` for it. It also stores whether games are still missing.
  virtual AddedCounts append(const AddGames& add_games, const SyncState& state, bool is_partial) = 0;

  /// Tells the listener of `progress`. It may throw to stop the download.
  virtual void tick() = 0;

  Progress progress;
  ImportReport report;
};

}  // namespace dejaboard::engine
