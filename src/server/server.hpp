#pragma once

#include <memory>

#include "ingest/job_runner.hpp"
#include "server/guard.hpp"

namespace dejaboard {

struct ServerOptions {
  static constexpr int usual_port = 8464;

  Access access;
  /// With none, the usual port, or a free one if that is taken.
  std::optional<int> port;
  std::uint64_t largest_upload = std::uint64_t{4000} * 1000 * 1000;
  JobRunner::Log log;
};

/// The web app, the API and the workers for its jobs, from construction to destruction.
class Server {
 public:
  /// `library` must outlive it. Throws `InputError` or `std::system_error` if it cannot listen.
  Server(Library& library, const ServerOptions& options);
  ~Server();

  /// `http://HOST:PORT`.
  const std::string& address() const { return address_; }

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
  std::string address_;
};

}  // namespace dejaboard
