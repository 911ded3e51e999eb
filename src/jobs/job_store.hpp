#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "dejaboard/reports.hpp"
#include "library/catalogue.hpp"
#include "library/catalogue_reader.hpp"

namespace dejaboard::engine {

/// The catalogue's table of jobs. Safe to share between threads, and between processes. Only `submit`
/// creates a library.
class JobStore {
 public:
  static constexpr std::size_t most_active = 64;
  static constexpr std::size_t most_kept = 1000;

  explicit JobStore(std::filesystem::path library) : library_(std::move(library)) {}

  /// Gives the active job that asks for the same, or else queues `job`, which has its id.
  /// Throws an `Error` with the code `queue_full`.
  Job submit(Job job);
  /// Lets `change` alter a job in one transaction, and gives the result.
  std::optional<Job> update(const std::string& id, const std::function<void(Job&)>& change);
  /// The same inside a transaction of another connection.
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
  /// Apart from the writer, so that reading never waits for it.
  CatalogueReader reader_{library_};
  std::mutex writer_mutex_;
  std::unique_ptr<Catalogue> writer_;
};

}  // namespace dejaboard::engine
