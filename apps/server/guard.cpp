#include "server/guard.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "platform/sockets.hpp"

namespace dejaboard {
namespace {

constexpr const char* content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// Without the port, and without the brackets of an IPv6 address.
std::string name_in(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && parse_number<unsigned>(host.substr(colon + 1)))
    host = host.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return to_lower(host);
}

/// Compares in constant time, so that the timing tells nothing about the secret.
bool is_same_secret(std::string_view given, std::string_view secret) {
  unsigned difference = given.size() == secret.size() ? 0 : 1;
  for (std::size_t at = 0; at < given.size(); ++at)
    difference |= static_cast<unsigned char>(given[at] ^ secret[at % secret.size()]);
  return difference == 0;
}

std::optional<std::string> token_in(const Request& request) {
  const std::string given = request.header("authorization").value_or("");
  constexpr std::string_view scheme = "bearer ";
  if (!to_lower(given).starts_with(scheme)) return std::nullopt;
  return std::string(trim(std::string_view(given).substr(scheme.size())));
}

bool has(const std::vector<std::string>& list, const std::string& item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

}  // namespace

Guard::Guard(Access access) : access_(std::move(access)) {
  if (!is_loopback(access_.host) && access_.token.empty() && access_.openness == Openness::private_library) {
    throw InputError({fmt::format("others could reach the library on {}, so that needs ", access_.host),
                      Field{"token"}, " SECRET"});
  }
  for (std::string& host : access_.hosts) host = name_in(host);
  for (std::string& origin : access_.origins) {
    origin = to_lower(origin);
    if (origin.ends_with('/')) origin.pop_back();
    if (origin != "*" && (!contains(origin, "://") || std::count(origin.begin(), origin.end(), '/') != 2)) {
      throw InputError(fmt::format("'{}' should be like https://example.org", excerpt(origin)))
          .under("allow_origin");
    }
  }
}

/// Whether it asks for a picture of a board, which an open server lets any web page embed.
bool Guard::is_embedded(const Request& request) const {
  return access_.openness != Openness::private_library && request.route.second.starts_with("/api/v1/board.");
}

std::string Guard::address_of(const Request& request) const {
  // The proxy appends what it saw. The client may have written all that comes before.
  const std::string forwarded = access_.trusts_proxy ? request.header("x-forwarded-for").value_or("") : "";
  const std::string named = client_subnet(std::string(trim(split(forwarded, ',').back())));
  return named.empty() ? client_subnet(peer_address(request.socket)) : named;
}

bool Guard::is_allowed(const std::string& origin, const Request& request) const {
  return is_embedded(request) || has(access_.origins, to_lower(origin)) || has(access_.origins, "*");
}

void Guard::check_source(const Request& request) const {
  // This guards against DNS rebinding, where another site points its name at this machine. On the open
  // network the server's names are not known, but there such a page lacks the token.
  const std::string host = to_lower(request.header("host").value_or("localhost"));
  const bool knows_its_names = is_loopback(access_.host) || !access_.hosts.empty();
  if (knows_its_names && !is_loopback(name_in(host)) && !has(access_.hosts, name_in(host))) {
    throw ServiceError(403, "foreign_host",
                       fmt::format("this server does not go by '{}'; see --allow-host", excerpt(host)));
  }
  const std::optional<std::string> origin = request.header("origin");
  if (origin && to_lower(*origin) != "http://" + host && to_lower(*origin) != "https://" + host &&
      !is_allowed(*origin, request)) {
    throw ServiceError(
        403, "foreign_origin",
        fmt::format("pages of '{}' may not use this server; see --allow-origin", excerpt(*origin)));
  }
}

bool Guard::holds_token(const Request& request) const {
  if (access_.token.empty()) return access_.openness == Openness::private_library;
  return is_same_secret(token_in(request).value_or(""), access_.token);
}

void Guard::check_right(const Request& request, std::optional<Openness> needed) const {
  // With a mistyped token the operator would pass for a visitor, and games would go to the cache unnoticed.
  const bool is_mistyped = !access_.token.empty() && token_in(request);
  if (request.holds_token || (needed && access_.openness >= *needed && !is_mistyped)) return;
  throw ServiceError(401, "unauthorized",
                     access_.token.empty() ? "this server was started without a token, so nobody may do that"
                                           : "this server needs its token, as 'Authorization: Bearer TOKEN'");
}

void Guard::add_headers(const Request& request, Response& response) const {
  auto& headers = response.headers;
  headers.emplace_back("Content-Security-Policy", content_policy);
  headers.emplace_back("X-Content-Type-Options", "nosniff");
  headers.emplace_back("Referrer-Policy", "same-origin");
  const bool may_be_kept = is_embedded(request) && response.status == 200;
  headers.emplace_back("Cache-Control", may_be_kept ? "public, max-age=86400" : "no-store");
  if (may_be_kept && !request.header("origin")) headers.emplace_back("Vary", "Origin");
  if (response.status == 401) headers.emplace_back("WWW-Authenticate", "Bearer");
  const std::optional<std::string> origin = request.header("origin");
  if (!origin || !is_allowed(*origin, request)) return;
  headers.emplace_back("Access-Control-Allow-Origin", *origin);
  headers.emplace_back("Vary", "Origin");
  headers.emplace_back("Access-Control-Expose-Headers", "Retry-After");
  if (request.method != "OPTIONS") return;
  headers.emplace_back("Access-Control-Allow-Methods", "GET, POST, DELETE, OPTIONS");
  headers.emplace_back(
      "Access-Control-Allow-Headers",
      request.header("access-control-request-headers").value_or("Authorization, Content-Type"));
  headers.emplace_back("Access-Control-Max-Age", "300");
}

}  // namespace dejaboard
