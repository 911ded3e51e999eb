#pragma once

#include <memory>
#include <string>

#include "dejaboard/library.hpp"
#include "server/options.hpp"

namespace dejaboard {

/// The web app, the API and the workers for its jobs, from construction to destruction.
class Server {
 public:
  /// Throws `InputError` or `std::system_error` if it cannot listen.
  Server(const Library& library, const ServerOptions& options);
  /// Stops the searches and jobs that are running.
  ~Server();

  /// `http://HOST:PORT`.
  const std::string& address() const { return address_; }

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
  std::string address_;
};

}  // namespace dejaboard
