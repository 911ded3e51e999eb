#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "accounts/http.hpp"
#include "platform/module.hpp"

namespace dejaboard::engine {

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
