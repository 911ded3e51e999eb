#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "ingest/upload.hpp"

namespace dejaboard {

struct Request {
  using Fields = std::map<std::string, std::string, std::less<>>;

  std::string method;
  std::string path;
  Fields query;
  /// By lower-case name.
  Fields headers;
  std::string body;
  /// Takes the body instead, on the routes for files.
  std::unique_ptr<Upload> upload;

  std::optional<std::string> parameter(std::string_view name) const { return field(query, name); }
  std::optional<std::string> header(std::string_view name) const { return field(headers, name); }

 private:
  static std::optional<std::string> field(const Fields& fields, std::string_view name) {
    const auto found = fields.find(name);
    return found == fields.end() ? std::nullopt : std::optional(found->second);
  }
};

struct Response {
  unsigned status = 200;
  std::string content_type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

/// Becomes `{"code", "message"}` with its status.
class HttpError : public std::runtime_error {
 public:
  HttpError(unsigned http_status, const char* error_code, const std::string& message)
      : std::runtime_error(message), status(http_status), code(error_code) {}

  unsigned status;
  const char* code;
};

/// What a server asks of the application. All are called from many threads.
class HttpApplication {
 public:
  virtual ~HttpApplication() = default;

  /// Sees a request before its body, and gives the most bytes that the body may have.
  virtual std::uint64_t admit(Request& request) = 0;
  virtual Response answer(Request& request) = 0;
  /// For whatever the other two, or the reading of the body, have thrown.
  virtual Response refuse(const Request& request, const std::exception_ptr& error) = 0;
};

}  // namespace dejaboard
