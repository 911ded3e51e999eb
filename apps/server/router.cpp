#include "server/router.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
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

enum class Caller : std::uint8_t { token_holder, anyone };

/// What a request's body is, which decides where it goes and how large it may be.
enum class Body : std::uint8_t { json, games, submissions };

struct Route {
  std::string_view method;
  /// One that ends in a slash takes a further segment.
  std::string_view path;
  Handler* handler;
  Caller caller = Caller::token_holder;
  Body body = Body::json;

  bool has_path(std::string_view asked) const {
    if (!path.ends_with('/')) return asked == path;
    return asked.starts_with(path) && asked.size() > path.size() && asked.rfind('/') == path.size() - 1;
  }
};

constexpr std::array routes{
    Route{"POST", "/api/v1/search", post_search},
    Route{"GET", "/api/v1/games/", get_game},
    Route{"GET", "/api/v1/motifs", get_motifs},
    Route{"GET", "/api/v1/players", get_players},
    Route{"GET", "/api/v1/openings", get_openings},
    Route{"GET", "/api/v1/collections", get_collections},
    Route{"DELETE", "/api/v1/collections", delete_collection},
    Route{"POST", "/api/v1/imports", post_import, Caller::token_holder, Body::games},
    Route{"POST", "/api/v1/syncs", post_sync},
    Route{"GET", "/api/v1/jobs", get_jobs},
    Route{"GET", "/api/v1/jobs/", get_job},
    Route{"DELETE", "/api/v1/jobs/", delete_job},
    Route{"POST", "/api/v1/convert", post_convert},
    Route{"GET", "/api/v1/board.svg", get_board_svg},
    Route{"GET", "/api/v1/board.png", get_board_png},
    Route{"POST", "/api/v1/mosaics", post_mosaic, Caller::token_holder, Body::submissions},
    Route{"GET", "/api/v1/health", get_health, Caller::anyone},
    Route{"POST", "/api/faster/game", post_faster_game},
    Route{"GET", "/api/faster/game", get_faster_game},
    Route{"POST", "/api/faster/board", post_faster_board},
    Route{"GET", "/api/faster/board", get_faster_board},
};

// These say nothing about the library, and the app must load before it can ask for the token.
constexpr Route asset_route{"GET", "", get_asset, Caller::anyone};
constexpr Route preflight_route{"OPTIONS", "", preflight, Caller::anyone};

std::string methods_for(std::string_view path) {
  std::string methods = asset_at(path) != nullptr ? "GET" : "";
  for (const Route& route : routes) {
    if (route.has_path(path)) methods.append(methods.empty() ? "" : ", ").append(route.method);
  }
  return methods;
}

const Route& route_for(const Request& request) {
  const std::string_view method = request.method == "HEAD" ? "GET" : std::string_view(request.method);
  for (const Route& route : routes) {
    if (route.method == method && route.has_path(request.path)) return route;
  }
  if (method == "GET" && asset_at(request.path) != nullptr) return asset_route;
  const std::string methods = methods_for(request.path);
  if (methods.empty())
    throw HttpError(404, "not_found", fmt::format("there is nothing at {}", excerpt(request.path, 100)));
  if (method == "OPTIONS") return preflight_route;
  throw HttpError(405, "method_not_allowed", fmt::format("{} takes {}", excerpt(request.path, 100), methods));
}

/// The status, and the code that clients see.
std::pair<unsigned, const char*> status_for(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_input:
    case ErrorCode::unknown_square:
    case ErrorCode::cut_off: return {400, "bad_request"};
    case ErrorCode::unknown_collection: return {404, "unknown_collection"};
    case ErrorCode::unknown_game: return {404, "unknown_game"};
    case ErrorCode::busy: return {409, "busy"};
    case ErrorCode::queue_full: return {429, "queue_full"};
    case ErrorCode::timed_out: return {503, "timed_out"};
    case ErrorCode::cancelled: return {503, "cancelled"};
    case ErrorCode::site_failure:
    case ErrorCode::library_failure:
    case ErrorCode::damaged_library: break;
  }
  return {500, "server_error"};
}

Response refusal(unsigned status, const char* code, const Phrase& phrase, const std::string& field = "") {
  std::string message;
  Json parts = Json::array();
  for (const auto& part : phrase) {
    const Field* named = std::get_if<Field>(&part);
    const std::string& text = named != nullptr ? named->name : std::get<std::string>(part);
    message += text;
    parts.push_back({{named != nullptr ? "field" : "text", text}});
  }
  return json_response(json_line({{"code", code},
                                  {"message", message},
                                  {"field", field.empty() ? Json() : Json(field)},
                                  {"parts", parts}}),
                       status);
}

}  // namespace

std::uint64_t Router::admit(Request& request) {
  guard_.check_source(request);
  const Route& route = route_for(request);
  if (route.caller == Caller::token_holder) guard_.check_token(request);
  switch (route.body) {
    case Body::games:
      request.upload = std::make_shared<Upload>(services_.jobs.begin_upload(
          collection_for_upload(request), request.parameter("encoding").value_or("")));
      return options_.largest_upload;
    case Body::submissions:
      request.upload = std::make_shared<Upload>(std::filesystem::temp_directory_path());
      return std::min(largest_mosaic, options_.largest_upload);
    case Body::json: break;
  }
  return largest_json;
}

void Router::receive(Request& request, std::string_view bytes) {
  if (request.upload) return request.upload->append(bytes);
  request.body += bytes;
}

Response Router::answer(Request& request) {
  Response response = route_for(request).handler(services_, request);
  guard_.add_headers(request, response);
  return response;
}

Response Router::describe(const std::exception_ptr& error) const {
  try {
    std::rethrow_exception(error);
  } catch (const HttpError& known) {
    return refusal(known.status, known.code, {known.what()});
  } catch (const Error& known) {
    const auto [status, code] = status_for(known.code());
    if (status == 500) options_.log(known.what());
    Phrase phrase = known.phrase();
    if (known.code() == ErrorCode::damaged_library)
      phrase.emplace_back("; 'dejaboard check' says how to save the sound games");
    return refusal(status, code, phrase, known.field());
  } catch (const std::bad_alloc&) {
    return refusal(503, "out_of_memory", {"the server has too little memory for this request"});
  } catch (const std::exception& fault) {
    options_.log(fault.what());
    return refusal(500, "server_error", {fault.what()});
  }
}

Response Router::refuse(const Request& request, const std::exception_ptr& error) {
  Response response = describe(error);
  if (response.status == 405) response.headers.emplace_back("Allow", methods_for(request.path));
  if (response.status == 429) response.headers.emplace_back("Retry-After", "10");
  guard_.add_headers(request, response);
  return response;
}

}  // namespace dejaboard
