#include "platform/sockets.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <memory>
#include <system_error>

#include "base/text.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard {

Listener::Listener(const std::string& host, int port) {
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  const std::string name = to_lower(host) == "localhost" ? "127.0.0.1" : host;
  if (const int error = ::getaddrinfo(name.c_str(), std::to_string(port).c_str(), &wanted, &found);
      error != 0) {
    throw InputError(fmt::format("cannot listen on {}: {}", host, ::gai_strerror(error)));
  }
  const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> address(found, ::freeaddrinfo);
  const int reuse = 1;
  descriptor_ = ::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (descriptor_ < 0 || ::setsockopt(descriptor_, SOL_SOCKET, SO_REUSEADDR, &reuse, sizeof reuse) != 0 ||
      ::bind(descriptor_, address->ai_addr, address->ai_addrlen) != 0 ||
      ::listen(descriptor_, SOMAXCONN) != 0 ||
      ::getsockname(descriptor_, address->ai_addr, &address->ai_addrlen) != 0) {
    const int error = errno;
    ::close(descriptor_);
    throw std::system_error(error, std::generic_category(),
                            fmt::format("cannot listen on {} port {}", host, port));
  }
  port_ = ntohs(address->ai_family == AF_INET6 ? reinterpret_cast<sockaddr_in6*>(address->ai_addr)->sin6_port
                                               : reinterpret_cast<sockaddr_in*>(address->ai_addr)->sin_port);
}

Listener::~Listener() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

bool peer_has_left(int socket) {
  pollfd watched{socket, POLLRDHUP, 0};
  return ::poll(&watched, 1, 0) > 0;
}

void end_connection(int socket, Unsent unsent) {
  const linger at_once{1, 0};
  if (unsent == Unsent::dropped) ::setsockopt(socket, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
  ::shutdown(socket, SHUT_RDWR);
}

void limit_unsent_bytes(int socket, int bytes) {
  ::setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &bytes, sizeof bytes);
}

std::string peer_address(int socket) {
  sockaddr_storage peer{};
  socklen_t size = sizeof peer;
  auto* const any = reinterpret_cast<sockaddr*>(&peer);
  std::array<char, NI_MAXHOST> text{};
  if (::getpeername(socket, any, &size) == 0)
    ::getnameinfo(any, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
  const std::string_view address(text.data());
  return std::string(address.substr(0, address.find('%')));
}

std::string client_subnet(const std::string& address) {
  in_addr four{};
  in6_addr six{};
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (::inet_pton(AF_INET, address.c_str(), &four) == 1)
    return ::inet_ntop(AF_INET, &four, text.data(), text.size());
  if (::inet_pton(AF_INET6, address.c_str(), &six) != 1) return "";
  if (IN6_IS_ADDR_V4MAPPED(&six)) return ::inet_ntop(AF_INET, &six.s6_addr[12], text.data(), text.size());
  std::fill_n(&six.s6_addr[8], 8, 0);
  return ::inet_ntop(AF_INET6, &six, text.data(), text.size()) + std::string("/64");
}

bool is_loopback(const std::string& host) {
  in_addr four{};
  in6_addr six{};
  if (::inet_pton(AF_INET, host.c_str(), &four) == 1) return ntohl(four.s_addr) >> 24U == 127;
  if (::inet_pton(AF_INET6, host.c_str(), &six) == 1) return IN6_IS_ADDR_LOOPBACK(&six);
  return to_lower(host) == "localhost";
}

}  // namespace dejaboard
