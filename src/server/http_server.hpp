#pragma once

#include "server/http.hpp"
#include "server/listener.hpp"

struct MHD_Daemon;

namespace dejaboard {

/// Speaks HTTP for an application, with a thread for each connection, until it is destroyed.
class HttpServer {
 public:
  static constexpr unsigned most_connections = 900;
  static constexpr unsigned idle_seconds = 120;

  /// `application` must outlive it.
  HttpServer(Listener listener, HttpApplication& application);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  /// Closes the connections and waits for the handlers that are running.
  ~HttpServer();

 private:
  MHD_Daemon* daemon_;
};

}  // namespace dejaboard
