#pragma once

#include <mutex>
#include <semaphore>

#include "ingest/job_runner.hpp"
#include "server/http.hpp"
#include "server/posted_searches.hpp"

namespace dejaboard {

/// What the handlers share.
struct Services {
  Library& library;
  JobRunner& jobs;
  /// Bounds how much work is in memory at once; other requests wait their turn.
  std::counting_semaphore<> turns;
  std::mutex one_mosaic{};
  PostedSearches posted{};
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

/// The one that the request names, or else one named after its file.
std::string collection_for_upload(const Request& request);

using Handler = Response(Services& services, Request& request);
Handler post_search, get_game, get_motifs;
Handler get_health, get_collections, delete_collection, post_import, post_sync, get_jobs, get_job, delete_job;
Handler post_convert, get_board_svg, get_board_png, post_mosaic;
Handler post_faster_game, get_faster_game, post_faster_board, get_faster_board;

}  // namespace dejaboard
