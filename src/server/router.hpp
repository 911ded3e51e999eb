#pragma once

#include "server/guard.hpp"
#include "server/routes.hpp"

namespace dejaboard {

/// Finds each request's handler, and turns each error into a status.
class Router : public HttpApplication {
 public:
  /// `services` must outlive it.
  Router(Services& services, Guard guard, std::uint64_t largest_upload, JobRunner::Log log)
      : services_(services),
        guard_(std::move(guard)),
        largest_upload_(largest_upload),
        log_(std::move(log)) {}

  std::uint64_t admit(Request& request) override;
  Response answer(Request& request) override;
  Response refuse(const Request& request, const std::exception_ptr& error) override;

 private:
  HttpError classify(const std::exception_ptr& error) const;

  Services& services_;
  Guard guard_;
  std::uint64_t largest_upload_;
  JobRunner::Log log_;
};

}  // namespace dejaboard
