#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "platform/module.hpp"
#include "platform/sockets.hpp"

namespace dejaboard {

class Client;
class Upload;

struct Request {
  using Fields = std::map<std::string, std::string, std::less<>>;

  std::string method;
  std::string path;
  Fields query;
  /// The same, with each repeat of a name apart.
  std::vector<std::pair<std::string, std::string>> query_in_order;
  /// By lower-case name.
  Fields headers;
  std::string body;
  /// Takes the body instead, on the routes for files.
  std::shared_ptr<Upload> upload;
  /// The client's connection, only for seeing who it is and whether it has left.
  int socket = -1;
  std::chrono::steady_clock::time_point arrived = std::chrono::steady_clock::now();

  // The application fills in the rest when it admits the request.
  /// The method and the path as the table of routes has them, and so without anything that the client chose.
  std::pair<std::string_view, std::string_view> route{"-", "-"};
  std::string address = "-";
  bool holds_token = false;
  /// Set for a client without the token, on a server that is open to those.
  std::shared_ptr<Client> visitor{};

  std::optional<std::string> parameter(std::string_view name) const { return field(query, name); }
  std::vector<std::string> parameters(std::string_view name) const {
    std::vector<std::string> values;
    for (const auto& [key, value] : query_in_order) {
      if (key == name) values.push_back(value);
    }
    return values;
  }
  std::optional<std::string> header(std::string_view name) const { return field(headers, name); }

 private:
  static std::optional<std::string> field(const Fields& fields, std::string_view name) {
    const auto found = fields.find(name);
    return found == fields.end() ? std::nullopt : std::optional(found->second);
  }
};

struct Response {
  unsigned status = 200;
  std::string content_type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
  /// If set, it gives the body a piece at a time, and an empty one at the end. If it throws, the answer
  /// breaks off.
  std::function<std::string()> stream{};
};

/// A refusal that is HTTP's own, and not the engine's.
class HttpError : public std::runtime_error {
 public:
  HttpError(unsigned http_status, const char* error_code, const std::string& message,
            std::chrono::seconds wait = {})
      : std::runtime_error(message), status(http_status), code(error_code), retry_after(wait) {}

  unsigned status;
  const char* code;
  /// For a 429.
  std::chrono::seconds retry_after;
};

/// What a server asks of the application. All are called from many threads.
class HttpApplication {
 public:
  virtual ~HttpApplication() = default;

  /// Sees a request before its body, and gives the most bytes that the body may have.
  virtual std::uint64_t admit(Request& request) = 0;
  /// Takes a piece of the body.
  virtual void receive(Request& request, std::string_view bytes) = 0;
  virtual Response answer(Request& request) = 0;
  /// For whatever the others, or the reading of the body, have thrown.
  virtual Response refuse(const Request& request, const std::exception_ptr& error) = 0;
};

/// Speaks HTTP for an application, with a thread for each connection. Destroying it closes the connections
/// and waits for the handlers that are running.
class HttpServer {
 public:
  /// `application` must outlive it.
  static std::unique_ptr<HttpServer> start(Listener listener, HttpApplication& application);
  virtual ~HttpServer() = default;
};

DEJABOARD_MODULE_ENTRY HttpServer* dejaboard_new_http_server(Listener& listener,
                                                             HttpApplication& application);

inline std::unique_ptr<HttpServer> HttpServer::start(Listener listener, HttpApplication& application) {
  return std::unique_ptr<HttpServer>(
      module_entry<decltype(dejaboard_new_http_server)>("dejaboard_new_http_server")(listener, application));
}

}  // namespace dejaboard
