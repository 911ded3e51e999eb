#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>

#include "browser/browser_games.hpp"

namespace dejaboard::engine {

/// One request of the HTTP API, from a page to its own engine. Besides the service's operations there is
/// `GET /api/v1/backup`, which writes the visitor's own games as `export --all-copies` does.
class BrowserCall {
 public:
  /// `file_size` is given if the page holds the body as a file. The references must outlive this.
  BrowserCall(Page& page, const Service& service, const BrowserGames& games, std::string method,
              std::string path, ServiceRequest request, std::optional<std::uint64_t> file_size);

  /// Returns the reply, whose body comes after what was passed to `Page::write`, unless it is an error.
  /// Returns nothing if parts of the published library are missing. The next call then goes on.
  std::optional<Reply> run();

 private:
  Reply begin(const Stop& stop);

  Page& page_;
  const Service& service_;
  const BrowserGames& games_;
  std::string method_;
  std::string path_;
  ServiceRequest request_;
  std::optional<std::uint64_t> file_size_;
  /// Set once only its stream is left to write.
  std::optional<Reply> reply_;
};

/// Returns the reply for an error, in words for a visitor who has no server and no command.
Reply browser_reply_for(const std::exception_ptr& error);
/// Returns the message of that reply.
std::string browser_message_for(const std::exception_ptr& error);

}  // namespace dejaboard::engine
