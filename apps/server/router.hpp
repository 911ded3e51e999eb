#pragma once

#include <cstdint>
#include <exception>
#include <string_view>
#include <utility>

#include "server/options.hpp"
#include "server/routes.hpp"

namespace dejaboard {

/// Finds each request's handler, and sees that its client may use it.
class Router : public HttpApplication {
 public:
  /// `services` must outlive it.
  Router(Services& services, Guard guard, ServerOptions options)
      : services_(services), guard_(std::move(guard)), options_(std::move(options)) {}

  std::uint64_t admit(Request& request) override;
  void receive(Request& request, std::string_view bytes) override;
  Response answer(Request& request) override;
  Response refuse(const Request& request, const std::exception_ptr& error) override;

 private:
  Response finish(const Request& request, Response response);

  Services& services_;
  Guard guard_;
  ServerOptions options_;
};

}  // namespace dejaboard
