#pragma once

#include <condition_variable>
#include <list>
#include <thread>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include "dejaboard/stop.hpp"
#include "server/http.hpp"

namespace dejaboard {

/// Keeps any one client from using up the server's connections or memory. It closes the connections that
/// stall, and limits each client's unfinished requests and unread replies. Safe to share between threads.
///
/// A connection counts for the client whose request it carries. Between requests it counts for its peer.
class Connections {
 public:
  /// Beyond this many, the client that has the most loses one.
  static constexpr std::size_t most = 900;
  /// A client's connections that are idle, or have sent only part of a request's head.
  static constexpr std::size_t most_idle_per_client = 64;
  /// A client's requests whose head has arrived, and whose reply has not been sent in full.
  static constexpr std::size_t most_requests_per_client = 128;
  /// For the bodies of unfinished requests, and for unread replies.
  static constexpr std::uint64_t most_bytes_per_client = 32'000'000;
  static constexpr std::uint64_t most_bytes = 32 * most_bytes_per_client;

  struct Settings {
    /// How long the head of a request may take to arrive. The other deadlines scale with it.
    Seconds timeout;
    /// The peer is a proxy, which speaks for many clients.
    bool has_proxy = false;
    /// Only the library's owner can connect.
    bool trusts_everyone = false;
  };

  explicit Connections(const Settings& settings);
  ~Connections();

  /// The socket must stay open until the result is destroyed, and this object must outlive it.
  std::unique_ptr<Connection> add(int socket);
  /// How long any connection may stay silent, even one that has the token and so no deadline.
  std::chrono::seconds longest_silence() const;

 private:
  class Tracked;

  // The caller of these holds the mutex.
  void make_room();
  void close_stalled();

  Settings settings_;
  std::mutex mutex_;
  /// The one that has been longest in its phase comes first. Closed ones are left out.
  std::list<Tracked*> open_;
  std::condition_variable wake_;
  bool stopping_ = false;
  std::thread watchdog_;
};

}  // namespace dejaboard
