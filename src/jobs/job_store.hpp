#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "dejaboard/reports.hpp"
#include "library/catalogue.hpp"
#include "library/catalogue_reader.hpp"

namespace dejaboard::engine {

/// The catalogue's table of jobs. Safe to share between threads, and between processes. Only `submit`
/// creates a library. The catalogue must be in the current format.
class JobStore {
 public:
  static constexpr std::size_t most_active = 64;
  static constexpr std::size_t most_kept = 1000;

  explicit JobStore(std::filesystem::path library) : library_(std::move(library)) {}

  /// Queues and returns `job`, unless an active job asks for the same work, which is then returned instead.
  /// Throws an `Error` with the code `queue_full`.
  Job submit(Job job);
  /// Applies `change` to a job in one transaction, and returns the changed job.
  std::optional<Job> update(const std::string& id, const std::function<void(Job&)>& change);
  /// Like `update`, but inside the open transaction of another connection.
  static std::optional<Job> update_in(Catalogue& catalogue, const std::string& id,
                                      const std::function<void(Job&)>& change);

  std::optional<Job> find(const std::string& id);
  /// Oldest first.
  std::vector<Job> active();
  /// Newest first.
  std::vector<Job> recent(std::size_t count);

 private:
  void write_transaction(const std::function<void(Catalogue&)>& work);

  std::filesystem::path library_;
  /// A connection of its own, so that reading never waits for the writer.
  CatalogueReader reader_{library_};
  std::mutex writer_mutex_;
  std::unique_ptr<Catalogue> writer_;
  /// `Job::retrying` has no column, so the ids of the jobs that have it are kept here.
  std::set<std::string> retrying_;
  std::mutex retrying_mutex_;
};

}  // namespace dejaboard::engine
