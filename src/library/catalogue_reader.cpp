#include "library/catalogue_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <system_error>

#include "dejaboard/error.hpp"

namespace dejaboard::engine {

CatalogueReader::Stamps CatalogueReader::stamps() const {
  const auto stamp = [](const std::filesystem::path& path) {
    std::error_code absent;
    return std::pair(std::filesystem::last_write_time(path, absent),
                     std::filesystem::file_size(path, absent));
  };
  const std::filesystem::path path = Catalogue::path_in(library_);
  return {stamp(path), stamp(path.string() + "-wal")};
}

void CatalogueReader::connect() {
  constexpr std::chrono::seconds coarsest_file_time(2);
  if (std::filesystem::exists(library_) && !std::filesystem::is_directory(library_))
    throw LibraryError(fmt::format("{} is a file, but a library is a directory", library_.string()));
  catalogue_.reset();
  stamps_ = stamps();
  stamps_are_fresh_ = std::max(stamps_[0].first, stamps_[1].first) >
                      std::filesystem::file_time_type::clock::now() - coarsest_file_time;
  catalogue_ = std::make_unique<Catalogue>(library_, Catalogue::Access::read);
  ++connections_;
}

void CatalogueReader::transact(const std::function<void(const Catalogue&)>& work) {
  constexpr int most_tries = 20;
  const std::scoped_lock lock(mutex_);
  for (int tries = 1;; ++tries) {
    try {
      if (!catalogue_ || (!catalogue_->follows_writers() && stamps_are_fresh_) || has_missed_a_change())
        connect();
      catalogue_->transact([&] { work(*catalogue_); });
      if (tries == most_tries || !has_missed_a_change()) return;
    } catch (const LibraryError&) {
      if (tries == most_tries || stamps() == stamps_) throw;
      catalogue_.reset();
    }
  }
}

}  // namespace dejaboard::engine
