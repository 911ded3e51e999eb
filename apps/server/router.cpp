#include "server/router.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "server/assets.hpp"
#include "server/refusals.hpp"

namespace dejaboard {
namespace {

constexpr std::uint64_t largest_json = 256'000;
constexpr std::uint64_t largest_mosaic = 128'000'000;
constexpr std::uint64_t largest_visitors_mosaic = 16'000'000;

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

/// Who may use a route, besides the token's holder.
enum class Caller : std::uint8_t { nobody_else, public_visitor, any_visitor, anyone };

/// Whether a request counts against a visitor's limit. Following a download does not.
enum class Cost : std::uint8_t { counted, free };

/// What a request's body is, which decides where it goes and how large it may be.
enum class Body : std::uint8_t { json, games, submissions };

struct Route {
  std::string_view method;
  /// It may end in `{id}`, which stands for any one segment.
  std::string_view path;
  Handler* handler;
  Caller caller = Caller::nobody_else;
  Cost cost = Cost::counted;
  Body body = Body::json;

  bool makes_a_change() const { return caller < Caller::any_visitor && method != "GET"; }

  bool has_path(std::string_view asked) const {
    if (!path.ends_with('}')) return asked == path;
    return consume(asked, path.substr(0, path.find('{'))) && !asked.empty() && !contains(asked, '/');
  }
};

constexpr std::array routes{
    Route{"POST", "/api/v1/search", post_search, Caller::any_visitor},
    Route{"GET", "/api/v1/games/{id}", get_game, Caller::any_visitor},
    Route{"GET", "/api/v1/motifs", get_motifs, Caller::any_visitor, Cost::free},
    Route{"GET", "/api/v1/players", get_players, Caller::any_visitor},
    Route{"GET", "/api/v1/openings", get_openings, Caller::any_visitor},
    Route{"GET", "/api/v1/collections", get_collections, Caller::any_visitor, Cost::free},
    Route{"DELETE", "/api/v1/collections", delete_collection},
    Route{"POST", "/api/v1/imports", post_import, Caller::nobody_else, Cost::counted, Body::games},
    Route{"POST", "/api/v1/syncs", post_sync, Caller::public_visitor},
    Route{"GET", "/api/v1/jobs", get_jobs, Caller::public_visitor, Cost::free},
    Route{"GET", "/api/v1/jobs/{id}", get_job, Caller::public_visitor, Cost::free},
    Route{"DELETE", "/api/v1/jobs/{id}", delete_job, Caller::public_visitor},
    Route{"POST", "/api/v1/convert", post_convert, Caller::any_visitor},
    Route{"GET", "/api/v1/board.svg", get_board_svg, Caller::any_visitor},
    Route{"GET", "/api/v1/board.png", get_board_png, Caller::any_visitor},
    Route{"POST", "/api/v1/mosaics", post_mosaic, Caller::any_visitor, Cost::counted, Body::submissions},
    Route{"GET", "/api/v1/health", get_health, Caller::anyone, Cost::free},
    Route{"GET", "/api/v1/access", get_access, Caller::anyone, Cost::free},
    Route{"GET", "/metrics", get_metrics},
    Route{"POST", "/api/faster/game", post_faster_game, Caller::public_visitor},
    Route{"GET", "/api/faster/game", get_faster_game, Caller::public_visitor, Cost::free},
    Route{"POST", "/api/faster/board", post_faster_board, Caller::any_visitor},
    Route{"GET", "/api/faster/board", get_faster_board, Caller::any_visitor},
};

// These say nothing about the library, and the app must load before it can ask for the token.
constexpr Route asset_route{"GET", "app", get_asset, Caller::anyone, Cost::free};
constexpr Route preflight_route{"OPTIONS", "preflight", preflight, Caller::anyone, Cost::free};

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

}  // namespace

std::uint64_t Router::admit(Request& request) {
  request.address = guard_.address_of(request);
  request.holds_token = guard_.holds_token(request);
  const Route& route = route_for(request);
  request.route = {route.method, route.path};
  guard_.check_source(request);
  if (services_.remote && route.makes_a_change())
    throw HttpError(403, "read_only",
                    "a data set is served read-only; add games with dejaboard-cluster import");
  if (route.caller == Caller::nobody_else) guard_.check_right(request, std::nullopt);
  if (route.caller == Caller::public_visitor) guard_.check_right(request, Openness::public_site);
  if (route.caller == Caller::any_visitor) guard_.check_right(request, Openness::read_only);
  if (!request.holds_token && services_.openness != Openness::private_library) {
    request.visitor = services_.clients.at(request.address);
    if (route.cost == Cost::counted) request.visitor->spend_search();
  }
  switch (route.body) {
    case Body::games:
      request.upload = std::make_shared<Upload>(services_.jobs.begin_upload(
          collection_for_upload(request), request.parameter("encoding").value_or("")));
      return options_.largest_upload;
    case Body::submissions:
      request.upload = std::make_shared<Upload>(std::filesystem::temp_directory_path());
      return std::min(request.visitor ? largest_visitors_mosaic : largest_mosaic, options_.largest_upload);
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
  return finish(request, std::move(response));
}

Response Router::refuse(const Request& request, const std::exception_ptr& error) {
  Response response = refusal_for(error, !request.holds_token, options_.log);
  if (response.status == 405) response.headers.emplace_back("Allow", methods_for(request.path));
  return finish(request, std::move(response));
}

Response Router::finish(const Request& request, Response response) {
  guard_.add_headers(request, response);
  services_.traffic.record(request, response.status);
  return response;
}

}  // namespace dejaboard
