#include "server/routes.hpp"

#include <atomic>
#include <chrono>
#include <memory>

#include "platform/sockets.hpp"

namespace dejaboard {
namespace {

/// How long work may go on for a client that has left. A quick search is done before the first look.
constexpr std::chrono::milliseconds look_interval(50);

/// Asks the system about a connection only now and then, however many threads ask how often.
class ClientWatch {
 public:
  explicit ClientWatch(int socket) : socket_(socket) {}

  bool has_left() {
    const Stop::Clock::time_point now = Stop::Clock::now();
    if (now > next_look_.load()) {
      next_look_ = now + look_interval;
      if (peer_has_left(socket_)) has_left_ = true;
    }
    return has_left_;
  }

 private:
  int socket_;
  std::atomic<Stop::Clock::time_point> next_look_ = Stop::Clock::now() + look_interval;
  std::atomic<bool> has_left_ = false;
};

}  // namespace

Stop stop_for(const Services& services, const Request& request) {
  const auto has_left = [watch = std::make_shared<ClientWatch>(request.socket)] { return watch->has_left(); };
  return Stop{services.ending.get_token(), has_left}.within(services.search_timeout);
}

WorkTurn::WorkTurn(Services& services, const Stop& stop) : turns_(services.turns) {
  while (!turns_.try_acquire_for(look_interval)) stop.check();
}

}  // namespace dejaboard
