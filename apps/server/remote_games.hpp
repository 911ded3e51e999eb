#pragma once

#include <string>
#include <vector>

#include "dejaboard/games.hpp"
#include "dejaboard/options.hpp"

namespace dejaboard {

/// What the front ends use in place of a library, for a data set on a cluster. Its methods are those of
/// `Library`, and any thread may call them.
class RemoteGames {
 public:
  RemoteGames() = default;
  RemoteGames(const RemoteGames&) = delete;
  RemoteGames& operator=(const RemoteGames&) = delete;
  virtual ~RemoteGames() = default;

  virtual Games games(const std::vector<std::string>& collections) const = 0;
  virtual std::vector<CollectionSummary> collections() const = 0;
  virtual ImportReport import_files(const std::vector<std::string>& paths, const std::string& collection,
                                    const ImportOptions& options) const = 0;
};

}  // namespace dejaboard
