#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "dejaboard/dejaboard.hpp"
#include "server/options.hpp"
#include "server/posted_searches.hpp"
#include "server/traffic.hpp"
#include "server/work.hpp"

namespace dejaboard {

/// What the handlers share. Its methods choose between the library and the visitors' accounts.
struct Services {
  Services(const Library& served, const ServerOptions& options);

  Games games(const std::vector<std::string>& names) const;
  std::vector<CollectionSummary> collections(const std::vector<std::string>& names) const;

  /// Into the library for the token's holder, and into the cache for a visitor.
  Job download(const Request& request, const std::string& account) const;
  /// Gives the job once `is_ready` holds, it has ended, or the time is up. A visitor sees none of the
  /// library's.
  std::optional<Job> wait_for(const Request& request, const std::string& id,
                              std::chrono::milliseconds patience,
                              const std::function<bool(const Job&)>& is_ready) const;
  std::optional<Job> job(const Request& request, const std::string& id) const;

  void stop();

  Openness openness;
  std::shared_ptr<const RemoteGames> remote;
  Library library;
  Jobs jobs;
  /// Only on a public site.
  std::optional<Visitors> visitors;
  Clients clients;
  Workshop workshop;
  Traffic traffic;
  std::mutex one_mosaic;
  PostedSearches posted;
};

}  // namespace dejaboard
