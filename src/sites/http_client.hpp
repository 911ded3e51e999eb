#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/module.hpp"

namespace dejaboard::engine {

struct HttpResponse;

struct HttpRequest {
  std::string url;
  std::vector<std::string> headers;
  /// A request with a body is a POST.
  std::optional<std::string> body;
  /// Takes the body of a 200 answer as it arrives, instead of `HttpResponse::body`.
  std::function<void(std::string_view)> on_data;
  /// Is told what came, even if a callback then ends the request by throwing.
  std::function<void(const HttpResponse&)> on_end;
};

struct HttpResponse {
  long status = 0;
  std::string body;
  std::string etag;
  std::optional<std::chrono::seconds> retry_after;
  /// In plain words, why no complete answer came. Empty if one did.
  std::string failure;
  bool timed_out = false;
  /// Retrying cannot help, as when the host is unknown or redirects in a circle.
  bool is_permanent = false;
};

/// One request at a time, with gzip, redirects and a persistent connection. For one thread.
class HttpClient {
 public:
  struct Settings {
    std::string user_agent;
    /// How long a request may stay silent.
    std::chrono::seconds timeout;
    bool use_proxy_variables;
    /// As in `SiteSettings`.
    std::string certificate_file;
    std::string certificate_directories;
    /// Called at least once a second during a request. What it or `on_data` throws ends the request and comes
    /// out of `send`.
    std::function<void()> on_tick;
  };

  static std::unique_ptr<HttpClient> open(const Settings& settings);

  virtual ~HttpClient() = default;
  virtual HttpResponse send(const HttpRequest& request) = 0;
};

DEJABOARD_MODULE_ENTRY HttpClient* dejaboard_new_http_client(const HttpClient::Settings& settings);

inline std::unique_ptr<HttpClient> HttpClient::open(const Settings& settings) {
  return std::unique_ptr<HttpClient>(
      module_entry<decltype(dejaboard_new_http_client)>("dejaboard_new_http_client")(settings));
}

}  // namespace dejaboard::engine
