#pragma once

#include <cstdint>
#include <string>
#include <utility>

namespace dejaboard {

/// A socket that is listening.
class Listener {
 public:
  /// Port 0 picks a free one. Throws `InputError` for an unknown host, and `std::system_error`.
  Listener(const std::string& host, int port);
  Listener(Listener&& other) noexcept : descriptor_(other.release()), port_(other.port_) {}
  Listener& operator=(Listener&&) = delete;
  ~Listener();

  int port() const { return port_; }
  /// The caller closes it.
  int release() { return std::exchange(descriptor_, -1); }

 private:
  int descriptor_ = -1;
  int port_ = 0;
};

/// Whether the other end of a connection has closed it. It reads nothing and never waits.
bool peer_has_left(int socket);

/// What becomes of the bytes that were written to a connection, but have not left when it is closed.
enum class Unsent : std::uint8_t { sent, dropped };
/// Ends a connection that another thread is using, and wakes that thread. Its owner still closes the socket.
void end_connection(int socket, Unsent unsent);

/// Makes writing wait while the system holds this many bytes that it has not sent yet.
void limit_unsent_bytes(int socket, int bytes);

/// The numeric address of the other end, or empty.
std::string peer_address(int socket);

/// Returns the client's subnet: a whole IPv4 address, or the first half of an IPv6 one. It is empty for a
/// text that is neither.
std::string client_subnet(const std::string& address);

/// Whether a name or a numeric address is this machine's own. It asks no name server.
bool is_loopback(const std::string& host);

}  // namespace dejaboard
