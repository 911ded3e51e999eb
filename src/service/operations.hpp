#pragma once

#include "dejaboard/dejaboard.hpp"
#include "service/posted_searches.hpp"
#include "service/requests.hpp"

namespace dejaboard::engine {

/// All that an operation is given.
struct Call {
  const ServiceRequest& request;
  const GameSource& source;
  const Stop& stop;
  PostedSearches& posted;
};

/// The job as it is now, without waiting.
inline std::optional<Job> job_now(const Call& call, const std::string& id) {
  return call.source.wait_for(
      id, {}, [](const Job&) { return true; }, call.stop);
}

namespace operation {

using Handler = Reply(const Call& call);
Handler search, understand, examples, game, motifs, players, openings;
Handler export_hits;
Handler replay, share;
Handler collections, remove_collection, import_file, sync, jobs, job, cancel_job;
Handler line, convert, board_svg, board_png, scan, mosaic;
Handler start_download, download_state, start_board_search, board_search_state;

using DemandOf = Service::Demand(const ServiceRequest& request);
DemandOf demand_of_search, demand_of_convert, demand_of_scan;

}  // namespace operation
}  // namespace dejaboard::engine
