#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dejaboard {

struct HttpRequest {
  std::string url;
  std::vector<std::string> headers;
  /// Makes it a POST.
  std::optional<std::string> body;
  /// Takes the body of a 200 answer as it arrives, instead of `HttpResponse::body`.
  std::function<void(std::string_view)> on_data;
};

struct HttpResponse {
  long status = 0;
  std::string body;
  std::string etag;
  std::optional<std::chrono::seconds> retry_after;
  /// In plain words, why no whole answer came. Empty if one did.
  std::string failure;
  bool timed_out = false;
  /// The server was never reached, or never will be by trying again.
  bool hopeless = false;
};

/// One request at a time, with gzip, redirects and a kept connection. For one thread.
class HttpClient {
 public:
  /// `on_tick` is called at least once a second during a request. What it or `on_data` throws
  /// ends the request and comes out of `send`.
  HttpClient(std::string user_agent, std::chrono::seconds patience, std::function<void()> on_tick);

  HttpResponse send(const HttpRequest& request);

 private:
  std::string user_agent_;
  std::chrono::seconds patience_;
  std::function<void()> on_tick_;
  std::unique_ptr<void, void (*)(void*)> handle_;
};

}  // namespace dejaboard
