#pragma once

#include <mutex>
#include <semaphore>

#include "ingest/job_runner.hpp"
#include "report/game_json.hpp"
#include "server/http.hpp"

namespace dejaboard {

/// A search that a client of chessfinder.org has posted and will poll for.
struct PostedSearch {
  Account account;
  std::string board;
  Job::Time started;
  Job::Time last_used;
};

/// What the handlers share.
struct Services {
  Library& library;
  JobRunner& jobs;
  /// Bounds how much work is in memory at once; other requests wait their turn.
  std::counting_semaphore<> turns;
  std::mutex one_mosaic{};
  std::mutex posted_mutex{};
  std::map<std::string, PostedSearch> posted{};
};

/// Holds one of `Services::turns`.
class WorkTurn {
 public:
  explicit WorkTurn(Services& services) : turns_(services.turns) { turns_.acquire(); }
  WorkTurn(const WorkTurn&) = delete;
  WorkTurn& operator=(const WorkTurn&) = delete;
  ~WorkTurn() { turns_.release(); }

 private:
  std::counting_semaphore<>& turns_;
};

using Handler = Response(Services& services, Request& request);
Handler post_search, get_game, get_motifs;
Handler get_health, get_collections, delete_collection, post_import, post_sync, get_jobs, get_job, delete_job;
Handler post_convert, get_board_svg, get_board_png, post_mosaic;
Handler post_faster_game, get_faster_game, post_faster_board, get_faster_board;

}  // namespace dejaboard
