#pragma once

#include <mutex>
#include <semaphore>
#include <stop_token>
#include <string>

#include "dejaboard/dejaboard.hpp"
#include "server/http.hpp"
#include "server/posted_searches.hpp"

namespace dejaboard {

/// What the handlers share.
struct Services {
  Library library;
  Jobs jobs;
  Seconds search_timeout;
  /// Bounds how much work is in memory at once; other requests wait their turn.
  std::counting_semaphore<> turns;
  /// Asked to stop when the server ends.
  std::stop_source ending{};
  std::mutex one_mosaic{};
  PostedSearches posted{};
};

/// Ends a request's work when its client leaves, the server ends or its time is up.
Stop stop_for(const Services& services, const Request& request);

/// Holds one of `Services::turns`.
class WorkTurn {
 public:
  /// Waits for one, and throws what `stop` throws meanwhile.
  WorkTurn(Services& services, const Stop& stop);
  WorkTurn(const WorkTurn&) = delete;
  WorkTurn& operator=(const WorkTurn&) = delete;
  ~WorkTurn() { turns_.release(); }

 private:
  std::counting_semaphore<>& turns_;
};

/// The one that the request names, or else one named after its file.
std::string collection_for_upload(const Request& request);

using Handler = Response(Services& services, Request& request);
Handler post_search, get_game, get_motifs, get_players, get_openings;
Handler get_health, get_collections, delete_collection, post_import, post_sync, get_jobs, get_job, delete_job;
Handler post_convert, get_board_svg, get_board_png, post_mosaic;
Handler post_faster_game, get_faster_game, post_faster_board, get_faster_board;

}  // namespace dejaboard
