#pragma once

#include <string>

#include "server/services.hpp"

namespace dejaboard {

/// The one that the request names, or else one named after its file.
std::string collection_for_upload(const Request& request);

using Handler = Response(Services& services, Request& request);
Handler post_search, get_game, get_motifs, get_players, get_openings;
Handler get_collections, delete_collection, post_import, post_sync, get_jobs, get_job, delete_job;
Handler get_health, get_access, get_metrics;
Handler post_convert, get_board_svg, get_board_png, post_mosaic;
Handler post_faster_game, get_faster_game, post_faster_board, get_faster_board;

}  // namespace dejaboard
