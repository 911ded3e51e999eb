#pragma once

#include <memory>
#include <optional>

#include "dejaboard/dejaboard.hpp"
#include "server/http.hpp"
#include "server/options.hpp"

namespace dejaboard {

/// What a server serves: a library with its jobs and perhaps visitors' accounts, or a data set.
class Sources {
 public:
  Sources(const Library& library, const ServerOptions& options);

  /// The games as that request's client may see and change them. It must not outlive this object.
  std::unique_ptr<GameSource> source_for(const Request& request) const;

  /// Only a public site has them.
  const std::optional<Visitors>& visitors() const { return visitors_; }

  /// Ends the background work soon.
  void stop() const;

 private:
  Library library_;
  std::shared_ptr<const RemoteGames> remote_;
  /// Absent for a data set.
  std::optional<Jobs> jobs_;
  std::optional<Visitors> visitors_;
};

}  // namespace dejaboard
