#include "server/server.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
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
  Router router;
  std::unique_ptr<HttpServer> http;

  Parts(const Library& library, const ServerOptions& options, Guard guard, Listener listener)
      : router(library, std::move(guard), options), http(HttpServer::start(std::move(listener), router)) {}
};

Server::Server(const Library& library, const ServerOptions& options) {
  Guard guard(options.access);
  // Opening the games now shows a fault before the server listens, and keeps the migration of an old library
  // out of any request's time limit.
  library.motifs();
  if (options.remote) {
    options.remote->games({});
  } else {
    library.collections();
  }
  Listener listener = listen(options);
  const std::string& host = options.access.host;
  address_ = fmt::format("http://{}:{}", contains(host, ':') ? "[" + host + "]" : host, listener.port());
  parts_ = std::make_unique<Parts>(library, options, std::move(guard), std::move(listener));
}

Server::~Server() { parts_->router.stop(); }

}  // namespace dejaboard
