// A request to chess.com or Lichess, and its answer.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace dejaboard::engine {

struct HttpResponse;

struct HttpRequest {
  std::string url;
  std::vector<std::string> headers;
  /// A request with a body is a POST.
  std::optional<std::string> body;
  /// Asks only for the headers.
  bool is_head = false;
  /// Takes the body of a 200 answer as it arrives, instead of `HttpResponse::body`.
  std::function<void(std::string_view)> on_data;
  /// Is told what came, even if a callback then ends the request by throwing.
  std::function<void(const HttpResponse&)> on_end;
};

struct HttpResponse {
  long status = 0;
  std::string body;
  std::string etag;
  std::string last_modified;
  std::optional<std::chrono::seconds> retry_after;
  /// In plain words, why no complete answer came. Empty if one did.
  std::string failure;
  bool timed_out = false;
  /// Retrying cannot help, as when the host is unknown or redirects in a circle.
  bool is_permanent = false;
  /// The failure may be a 429 that a browser did not let the page read.
  bool may_hide_refusal = false;

  bool asks_for_pause() const { return status == 429 || may_hide_refusal; }
};

/// Returns a setting without line breaks, so that it can go into a header.
inline std::string on_one_line(std::string_view setting) {
  std::string text(trim(setting));
  std::erase_if(text, [](char c) { return c == '\r' || c == '\n'; });
  return text;
}

}  // namespace dejaboard::engine
