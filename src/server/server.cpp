#include "server/server.hpp"

#include <fmt/core.h>

#include "notation/text.hpp"
#include "search/scan.hpp"
#include "server/http_server.hpp"
#include "server/router.hpp"

namespace dejaboard {
namespace {

Listener listen(const ServerOptions& options) {
  try {
    return {options.access.host, options.port.value_or(ServerOptions::usual_port)};
  } catch (const std::system_error& error) {
    if (options.port || error.code() != std::errc::address_in_use) throw;
    return {options.access.host, 0};
  }
}

}  // namespace

struct Server::Parts {
  JobRunner jobs;
  Services services;
  Router router;
  HttpServer http;

  Parts(Library& library, const ServerOptions& options, Guard guard, Listener listener)
      : jobs(library, options.log),
        // More turns than threads, so that a few slow searches do not hold up the quick ones.
        services{library, jobs, std::counting_semaphore<>(static_cast<std::ptrdiff_t>(4 * scan_threads()))},
        router(services, std::move(guard), options.largest_upload, options.log),
        http(std::move(listener), router) {}
};

Server::Server(Library& library, const ServerOptions& options) {
  Guard guard(options.access);
  library.refuse_if_unreadable();
  Listener listener = listen(options);
  const std::string& host = options.access.host;
  address_ = fmt::format("http://{}:{}", contains(host, ':') ? "[" + host + "]" : host, listener.port());
  parts_ = std::make_unique<Parts>(library, options, std::move(guard), std::move(listener));
}

Server::~Server() { parts_->jobs.stop(); }

}  // namespace dejaboard
