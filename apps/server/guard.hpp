#pragma once

#include "server/http.hpp"

namespace dejaboard {

/// Who may use the server.
struct Access {
  /// Where it listens.
  std::string host = "127.0.0.1";
  std::string token;
  /// Other sites whose pages may call it, and other names that it may be reached by.
  std::vector<std::string> origins;
  std::vector<std::string> hosts;
};

/// Keeps pages of other sites, and strangers on the network, away from the library.
class Guard {
 public:
  /// Throws `InputError` for settings that are unsafe or mean nothing.
  explicit Guard(Access access);

  /// These throw `HttpError`.
  void check_source(const Request& request) const;
  void check_token(const Request& request) const;

  /// Adds the content security policy, and what lets an allowed origin read the answer.
  void add_headers(const Request& request, Response& response) const;

 private:
  bool is_allowed(const std::string& origin) const;

  Access access_;
};

}  // namespace dejaboard
