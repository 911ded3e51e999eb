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

#include "dejaboard/service.hpp"
#include "platform/module.hpp"
#include "platform/sockets.hpp"

namespace dejaboard {

class Client;
class Upload;

/// Refuses a request from a client that has too many open. The server does not wait for its body.
class TooManyRequests : public ServiceError {
 public:
  explicit TooManyRequests(const std::string& message)
      : ServiceError(429, "too_many_requests", message, std::chrono::seconds(1)) {}
};

/// Is told what a connection is doing, so that `Connections` can keep its client within limits.
class Connection {
 public:
  virtual ~Connection() = default;

  /// The head of a request has arrived. Throws `TooManyRequests`.
  virtual void begin_request(const std::string& client, bool holds_token) = 0;
  /// The request or its reply now takes this many bytes. Throws `ServiceError` if the client has no room.
  virtual void hold(std::uint64_t bytes) = 0;
  virtual void note_received(std::size_t bytes) = 0;
  /// The client waits for the server, so it has no deadline.
  virtual void begin_work() = 0;
  /// The reply, or a chunk of it, is ready.
  virtual void begin_sending(std::size_t bytes) = 0;
  virtual void end_request() = 0;
};

struct Request {
  using Fields = std::map<std::string, std::string, std::less<>>;

  std::string method;
  std::string path;
  /// By lower-case name.
  Fields headers;
  /// The parameters and the body, as the service takes them.
  ServiceRequest content;
  /// Takes the body instead, if that is a file other than games.
  std::shared_ptr<Upload> upload;
  /// The client's connection, only for seeing who it is and whether it has left.
  int socket = -1;
  /// It outlives the request and its response.
  Connection* connection = nullptr;
  std::chrono::steady_clock::time_point arrived = std::chrono::steady_clock::now();

  // The application fills in the rest when it admits the request.
  /// The method and the path as the table of routes has them. They are safe to log, since the client chose no
  /// part.
  std::pair<std::string_view, std::string_view> route{"-", "-"};
  std::string address = "-";
  bool holds_token = false;
  /// Set for a client without the token, on a server that is open to those.
  std::shared_ptr<Client> visitor{};

  std::optional<std::string> header(std::string_view name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::nullopt : std::optional(found->second);
  }
  /// Deletes the file that was received, unless a job has taken it.
  void drop_file() {
    upload.reset();
    content.import.reset();
  }
};

struct Response {
  unsigned status = 200;
  std::string content_type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
  /// If set, it returns the body a chunk at a time, and an empty chunk at the end. If it throws, the answer
  /// breaks off.
  std::function<std::string()> stream{};
  /// In place of `body`, for bytes that are part of the program and need no copy.
  std::string_view constant_body{};
};

/// What a server asks of the application. All are called from many threads.
class HttpApplication {
 public:
  virtual ~HttpApplication() = default;

  /// How long any connection may stay silent before the server closes it.
  virtual std::chrono::seconds longest_silence() const = 0;
  /// Sees a new connection. The server destroys the result before it closes the socket.
  virtual std::unique_ptr<Connection> connect(int socket) = 0;
  /// Sees a request before its body, and returns the most bytes that the body may have.
  virtual std::uint64_t admit(Request& request) = 0;
  /// Takes a chunk of the body.
  virtual void receive(Request& request, std::string_view bytes) = 0;
  virtual Response answer(Request& request) = 0;
  /// The response to an error of the other methods, or in reading the body.
  virtual Response reject(const Request& request, const std::exception_ptr& error) = 0;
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
