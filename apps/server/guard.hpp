#pragma once

#include "server/http.hpp"

namespace dejaboard {

/// What a client without the token may do. Each allows more than the one before.
enum class Openness : std::uint8_t { private_library, read_only, public_site };

/// Who may use the server.
struct Access {
  /// Where it listens.
  std::string host = "127.0.0.1";
  std::string token;
  /// Other sites whose pages may call it, and other names that it may be reached by.
  std::vector<std::string> origins;
  std::vector<std::string> hosts;
  Openness openness = Openness::private_library;
  /// Whether the last address in `X-Forwarded-For` is the client's.
  bool trusts_proxy = false;
};

/// Keeps pages of other sites, and strangers on the network, away from the library.
class Guard {
 public:
  /// Throws `InputError` for settings that are unsafe or mean nothing.
  explicit Guard(Access access);

  /// The client's address, as `client_subnet` returns it.
  std::string address_of(const Request& request) const;
  /// If the server has no token, this is true for every client of a private library, and false for every
  /// client of an open one.
  bool holds_token(const Request& request) const;

  /// These throw `ServiceError`.
  void check_source(const Request& request) const;
  /// `needed` is the least openness that lets a visitor in, if any does.
  void check_right(const Request& request, std::optional<Openness> needed) const;

  /// Adds the content security policy, and what lets an allowed origin read the answer.
  void add_headers(const Request& request, Response& response) const;

 private:
  bool is_allowed(const std::string& origin, const Request& request) const;
  bool is_embedded(const Request& request) const;

  Access access_;
};

}  // namespace dejaboard
