#pragma once

#include <memory>
#include <optional>

#include "dejaboard/dejaboard.hpp"
#include "server/http.hpp"
#include "server/options.hpp"
#include "server/upload_keys.hpp"

namespace dejaboard {

/// The games as one request sees them. For one thread at a time.
class RequestSource : public GameSource {
 public:
  /// Returns what `work` does. If that finds damage in a visitor's account, the account is downloaded again,
  /// and the error says so.
  auto mending_damage(const auto& work) const {
    try {
      return work();
    } catch (const DamagedLibrary&) {
      replace_damaged_accounts();
      throw;
    }
  }

 private:
  /// Throws if it has replaced one.
  virtual void replace_damaged_accounts() const {}
};

/// What a server serves: a library with its jobs and perhaps visitors' accounts, or a data set.
class Sources {
 public:
  Sources(const Library& library, const ServerOptions& options);

  /// The games as that request's client may see and change them. It must not outlive this object.
  std::unique_ptr<RequestSource> source_for(const Request& request) const;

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
  mutable UploadKeys upload_keys_;
};

}  // namespace dejaboard
