#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

#include "library/catalogue.hpp"

namespace dejaboard::engine {

/// Reads a library's catalogue as it is now. Safe to share between threads.
///
/// A connection that does not follow writers, as on a read-only mount, takes no locks and trusts what it has
/// read. So it is replaced whenever the catalogue's files have changed, and a read that overlapped a change
/// is repeated.
class CatalogueReader {
 public:
  /// Differs after any change to the catalogue.
  using Revision = std::tuple<std::uint64_t, std::int64_t, std::vector<CollectionId>>;

  explicit CatalogueReader(std::filesystem::path library) : library_(std::move(library)) {}

  /// Returns `work(catalogue)`, for one consistent state. `work` may be called more than once.
  template <typename Work>
  auto read(const Work& work) {
    std::invoke_result_t<Work, const Catalogue&> result{};
    transact([&](const Catalogue& catalogue) { result = std::invoke(work, catalogue); });
    return result;
  }

  Revision revision() {
    return read([&](const Catalogue& catalogue) {
      return Revision{connections_, catalogue.revision(), catalogue.marked_as_removed()};
    });
  }

 private:
  /// The time and the size of the catalogue, then of its write-ahead log.
  using Stamps = std::array<std::pair<std::filesystem::file_time_type, std::uintmax_t>, 2>;

  Stamps stamps() const;
  void connect();
  bool has_missed_a_change() const { return !catalogue_->follows_writers() && stamps() != stamps_; }
  void transact(const std::function<void(const Catalogue&)>& work);

  std::filesystem::path library_;
  std::mutex mutex_;
  std::unique_ptr<Catalogue> catalogue_;
  std::uint64_t connections_ = 0;
  Stamps stamps_{};
  /// The files had changed so recently that another change might leave their times the same.
  bool stamps_are_fresh_ = false;
};

}  // namespace dejaboard::engine
