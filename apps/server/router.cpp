#include "server/router.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "server/assets.hpp"

namespace dejaboard {
namespace {

constexpr std::uint64_t largest_mosaic = 128'000'000;
constexpr MosaicLimits visitors_mosaic{.bytes = 16'000'000, .submissions = 40'000, .places = 16'384};

using Effect = Operation::Effect;
using Load = Operation::Load;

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

// The server's own routes. The app must load before it can ask for the token, so anyone may have its files.
constexpr Operation access_route{"access", "GET", "/api/v1/access", Effect::none, Load::lookup};
// Metrics change nothing, but like a change they are for the token's holder alone.
constexpr Operation metrics_route{"metrics", "GET", "/metrics", Effect::changes, Load::light};
constexpr Operation asset_route{"app", "GET", "app", Effect::none, Load::lookup};
constexpr Operation preflight_route{"preflight", "OPTIONS", "preflight", Effect::none, Load::lookup};

const std::vector<Operation>& routes() {
  static const std::vector<Operation> all = [] {
    std::vector<Operation> operations = Service::operations();
    operations.insert(operations.end(), {access_route, metrics_route});
    return operations;
  }();
  return all;
}

std::string methods_for(std::string_view path) {
  std::string methods = asset_at(path) != nullptr ? "GET" : "";
  for (const Operation& route : routes()) {
    if (route.has_path(path)) methods.append(methods.empty() ? "" : ", ").append(route.method);
  }
  return methods;
}

const Operation& route_for(const Request& request) {
  const std::string_view method = request.method == "HEAD" ? "GET" : std::string_view(request.method);
  for (const Operation& route : routes()) {
    if (route.method == method && route.has_path(request.path)) return route;
  }
  if (method == "GET" && asset_at(request.path) != nullptr) return asset_route;
  const std::string methods = methods_for(request.path);
  if (methods.empty())
    throw ServiceError(404, "not_found", fmt::format("there is nothing at {}", excerpt(request.path, 100)));
  if (method == "OPTIONS") return preflight_route;
  throw ServiceError(405, "method_not_allowed",
                     fmt::format("{} takes {}", excerpt(request.path, 100), methods));
}

Response response_of(Reply reply) {
  return {reply.status, std::move(reply.content_type), std::move(reply.body), std::move(reply.headers)};
}

}  // namespace

Router::Router(const Library& library, Guard guard, ServerOptions options)
    : guard_(std::move(guard)),
      options_(std::move(options)),
      sources_(library, options_),
      clients_(options_.limits),
      connections_({.timeout = options_.client_timeout,
                    .has_proxy = options_.access.trusts_proxy,
                    .trusts_everyone = options_.access.token.empty() &&
                                       options_.access.openness == Openness::private_library}),
      scheduler_(options_.search_timeout.value_or(Seconds(30)),
                 options_.search_timeout.value_or(Seconds(10))),
      traffic_(options_.access_log) {
  if (!options_.remote) indexer_.emplace(library, scheduler_);
}

void Router::stop() {
  scheduler_.ending.request_stop();
  sources_.stop();
}

std::uint64_t Router::admit(Request& request) {
  request.address = guard_.address_of(request);
  request.holds_token = guard_.holds_token(request);
  request.connection->begin_request(request.address, request.holds_token);
  const Operation& route = route_for(request);
  request.route = {route.method, route.path};
  guard_.check_source(request);
  if (options_.remote && route.effect >= Effect::downloads && route.method != "GET")
    throw ServiceError(403, "read_only",
                       "a data set is served read-only; add games with dejaboard-cluster import");
  if (route.effect == Effect::changes) guard_.check_right(request, std::nullopt);
  if (route.effect == Effect::downloads) guard_.check_right(request, Openness::public_site);
  if (route.effect == Effect::reads) guard_.check_right(request, Openness::read_only);
  if (!request.holds_token && options_.access.openness != Openness::private_library) {
    request.visitor = clients_.at(request.address);
    request.content.mosaic_limits = visitors_mosaic;
    if (route.load != Load::lookup) request.visitor->spend_search();
  }

  if (route.path.ends_with('}')) request.content.id = request.path.substr(request.path.rfind('/') + 1);
  switch (route.body) {
    case Operation::Body::games:
      request.content.import = Service::begin_import(request.content, *sources_.source_for(request));
      return options_.largest_upload;
    case Operation::Body::file:
      request.upload = std::make_shared<Upload>(std::filesystem::temp_directory_path());
      request.content.file = Input{.path = request.upload->path()};
      return std::min<std::uint64_t>(
          {largest_mosaic, request.content.mosaic_limits.bytes, options_.largest_upload});
    case Operation::Body::text_with_picture:
      // A visitor's files are all held to the size of a mosaic's.
      return std::min(request.content.mosaic_limits.bytes,
                      largest_picture_file / 3 * 4 + Service::largest_text);
    case Operation::Body::text: break;
  }
  return Service::largest_text;
}

void Router::receive(Request& request, std::string_view bytes) {
  if (request.content.import) return request.content.import->append(bytes);
  if (request.upload) return request.upload->append(bytes);
  request.content.body += bytes;
}

Response Router::answer(Request& request) {
  const Operation& route = route_for(request);
  if (route.name == preflight_route.name) return finish(request, {204});
  if (route.name == access_route.name) return finish(request, describe_access(request));
  if (route.name == asset_route.name) {
    const Asset& asset = *asset_at(request.path);
    return finish(request, {200, std::string(asset.content_type), {}, {}, {}, asset.bytes});
  }
  if (route.name == metrics_route.name) {
    const std::optional<Visitors>& visitors = sources_.visitors();
    return finish(request, {200, "text/plain; version=0.0.4; charset=utf-8",
                            traffic_.metrics(visitors ? std::optional(visitors->counts()) : std::nullopt)});
  }
  return finish(request, call(route, request));
}

Response Router::call(const Operation& operation, Request& request) {
  using Kind = ScheduledWork::Kind;
  const Service::Demand demand = Service::demand_of(operation.name, request.content);
  std::optional<ScheduledWork> work;
  if (demand.load >= Load::heavy)
    work.emplace(scheduler_, request, demand.timeout,
                 demand.load == Load::exclusive ? Kind::exclusive : Kind::usual);
  const std::shared_ptr<const RequestSource> source = sources_.source_for(request);
  Reply reply = source->mending_damage([&] {
    return service_.call(operation.name, request.content, *source,
                         work ? work->stop() : scheduler_.stop_for(request));
  });
  // Only the reply stays in memory until the client has read it.
  std::string().swap(request.content.body);
  request.connection->hold(reply.body.size() + reply.stream_bytes);
  auto stream = std::move(reply.stream);
  Response response = response_of(std::move(reply));
  if (stream) {
    // Each chunk takes a turn of its own, so that a slow reader holds none.
    response.stream = [this, request, source, stream = std::move(stream)] {
      const ScheduledWork turn(scheduler_, request, std::nullopt, Kind::continued);
      return source->mending_damage([&] { return stream(turn.stop()); });
    };
  }
  return response;
}

Response Router::describe_access(const Request& request) const {
  constexpr std::array modes{"private", "read-only", "public"};
  const Json limits{{"searches_a_minute", options_.limits.searches_a_minute},
                    {"downloads_an_hour", options_.limits.downloads_an_hour},
                    {"seconds_a_minute", options_.limits.seconds_a_minute},
                    {"search_seconds", scheduler_.visitor_timeout.count()}};
  const Openness openness =
      options_.remote && request.holds_token ? Openness::read_only : options_.access.openness;
  return {200, "application/json",
          json_line({{"mode", modes.at(static_cast<std::size_t>(openness))},
                     {"may_change", request.holds_token && !options_.remote},
                     {"holds_token", request.holds_token},
                     {"limits", request.visitor ? limits : Json()}})};
}

Response Router::reject(const Request& request, const std::exception_ptr& error) {
  Response response = response_of(Service::reply_for(error, !request.holds_token, options_.log));
  if (response.status == 405) response.headers.emplace_back("Allow", methods_for(request.path));
  return finish(request, std::move(response));
}

Response Router::finish(const Request& request, Response response) {
  guard_.add_headers(request, response);
  traffic_.record(request, response.status);
  return response;
}

}  // namespace dejaboard
