#include "server/router.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "library/library_error.hpp"
#include "library/library_writer.hpp"
#include "notation/unicode.hpp"
#include "server/assets.hpp"
#include "server/json_io.hpp"

namespace dejaboard {
namespace {

constexpr std::uint64_t largest_json = 256'000;
constexpr std::uint64_t largest_mosaic = 128'000'000;

/// A page of the app, such as /library, is the same file as its front page.
const Asset* asset_at(std::string_view path) {
  for (const std::string_view page : {"/", "/library", "/convert", "/mosaic"}) {
    if (path == page) path = "/index.html";
  }
  const std::span all = assets();
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Asset& asset) { return asset.path == path; });
  return found == all.end() ? nullptr : &*found;
}

Response get_asset(Services& /*services*/, Request& request) {
  const Asset& asset = *asset_at(request.path);
  return {200, std::string(asset.content_type), std::string(asset.bytes)};
}

Response preflight(Services& /*services*/, Request& /*request*/) { return {204}; }

struct Route {
  std::string_view method;
  /// One that ends in a slash takes a further segment.
  std::string_view path;
  Handler* handler;

  bool has_path(std::string_view asked) const {
    if (!path.ends_with('/')) return asked == path;
    return asked.starts_with(path) && asked.size() > path.size() && asked.rfind('/') == path.size() - 1;
  }
};

constexpr std::array routes{
    Route{"POST", "/api/v1/search", post_search},
    Route{"GET", "/api/v1/games/", get_game},
    Route{"GET", "/api/v1/motifs", get_motifs},
    Route{"GET", "/api/v1/collections", get_collections},
    Route{"DELETE", "/api/v1/collections", delete_collection},
    Route{"POST", "/api/v1/imports", post_import},
    Route{"POST", "/api/v1/syncs", post_sync},
    Route{"GET", "/api/v1/jobs", get_jobs},
    Route{"GET", "/api/v1/jobs/", get_job},
    Route{"DELETE", "/api/v1/jobs/", delete_job},
    Route{"POST", "/api/v1/convert", post_convert},
    Route{"GET", "/api/v1/board.svg", get_board_svg},
    Route{"GET", "/api/v1/board.png", get_board_png},
    Route{"POST", "/api/v1/mosaics", post_mosaic},
    Route{"GET", "/api/v1/health", get_health},
    Route{"POST", "/api/faster/game", post_faster_game},
    Route{"GET", "/api/faster/game", get_faster_game},
    Route{"POST", "/api/faster/board", post_faster_board},
    Route{"GET", "/api/faster/board", get_faster_board},
};

std::string methods_for(std::string_view path) {
  std::string methods = asset_at(path) != nullptr ? "GET" : "";
  for (const Route& route : routes) {
    if (route.has_path(path)) methods.append(methods.empty() ? "" : ", ").append(route.method);
  }
  return methods;
}

Handler* handler_for(const Request& request) {
  const std::string_view method = request.method == "HEAD" ? "GET" : std::string_view(request.method);
  for (const Route& route : routes) {
    if (route.method == method && route.has_path(request.path)) return route.handler;
  }
  if (method == "GET" && asset_at(request.path) != nullptr) return get_asset;
  const std::string methods = methods_for(request.path);
  if (methods.empty())
    throw HttpError(404, "not_found", fmt::format("there is nothing at {}", excerpt(request.path, 100)));
  if (method == "OPTIONS") return preflight;
  throw HttpError(405, "method_not_allowed", fmt::format("{} takes {}", excerpt(request.path, 100), methods));
}

}  // namespace

std::uint64_t Router::admit(Request& request) {
  guard_.check_source(request);
  Handler* handler = handler_for(request);
  // These say nothing about the library, and the app must load before it can ask for the token.
  if (handler != get_asset && handler != get_health && handler != preflight) guard_.check_token(request);
  if (handler == post_import) {
    check_collection_name(collection_for_upload(request));
    request.upload = services_.jobs.begin_upload();
    return largest_upload_;
  }
  if (handler == post_mosaic) {
    request.upload = std::make_unique<Upload>(std::filesystem::temp_directory_path());
    return std::min(largest_mosaic, largest_upload_);
  }
  return largest_json;
}

Response Router::answer(Request& request) {
  Response response = handler_for(request)(services_, request);
  guard_.add_headers(request, response);
  return response;
}

HttpError Router::classify(const std::exception_ptr& error) const {
  try {
    std::rethrow_exception(error);
  } catch (const HttpError& known) {
    return known;
  } catch (const UnknownCollection& unknown) {
    return {404, "unknown_collection", unknown.what()};
  } catch (const InputError& bad) {
    return {400, "bad_request", bad.what()};
  } catch (const QueueFull& full) {
    return {429, "queue_full", full.what()};
  } catch (const std::bad_alloc&) {
    return {503, "out_of_memory", "the server has too little memory for this request"};
  } catch (const DamagedLibrary& damage) {
    log_(damage.what());
    return {500, "server_error",
            fmt::format("{}; 'dejaboard check' says how to save the sound games", damage.what())};
  } catch (const std::exception& fault) {
    log_(fault.what());
    return {500, "server_error", fault.what()};
  }
}

Response Router::refuse(const Request& request, const std::exception_ptr& error) {
  const HttpError refusal = classify(error);
  Response response = json_response({{"code", refusal.code}, {"message", refusal.what()}}, refusal.status);
  if (refusal.status == 405) response.headers.emplace_back("Allow", methods_for(request.path));
  if (refusal.status == 429) response.headers.emplace_back("Retry-After", "10");
  guard_.add_headers(request, response);
  return response;
}

}  // namespace dejaboard
