#pragma once

#include <cstdint>
#include <exception>
#include <string_view>

#include "server/connections.hpp"
#include "server/idle_indexer.hpp"
#include "server/options.hpp"
#include "server/scheduler.hpp"
#include "server/sources.hpp"
#include "server/traffic.hpp"

namespace dejaboard {

/// Puts the service on HTTP: finds each request's operation, checks that its client may use it, and gives it
/// a turn at the threads. It also serves the app, and describes the server itself.
class Router : public HttpApplication {
 public:
  Router(const Library& library, Guard guard, ServerOptions options);

  std::chrono::seconds longest_silence() const override { return connections_.longest_silence(); }
  std::unique_ptr<Connection> connect(int socket) override { return connections_.add(socket); }
  std::uint64_t admit(Request& request) override;
  void receive(Request& request, std::string_view bytes) override;
  Response answer(Request& request) override;
  Response reject(const Request& request, const std::exception_ptr& error) override;

  /// Ends the requests and jobs that are running, soon.
  void stop();

 private:
  Response call(const Operation& operation, Request& request);
  Response describe_access(const Request& request) const;
  Response finish(const Request& request, Response response);

  Guard guard_;
  ServerOptions options_;
  Service service_;
  Sources sources_;
  Clients clients_;
  Connections connections_;
  Scheduler scheduler_;
  Traffic traffic_;
  /// Absent for a data set.
  std::optional<IdleIndexer> indexer_;
};

}  // namespace dejaboard
