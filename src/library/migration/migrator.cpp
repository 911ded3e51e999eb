#include "library/migration/migrator.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <system_error>
#include <thread>

#include "library/scratch_store.hpp"

namespace dejaboard::engine {

bool Migrator::has_old_segments() {
  const std::vector<std::uint32_t> formats = store_->catalogue().read(&Catalogue::segment_formats);
  const bool has_old = std::any_of(formats.begin(), formats.end(),
                                   [](std::uint32_t found) { return found != format::version; });
  if (!has_old && !formats.empty()) is_current_ = true;
  return has_old;
}

std::vector<std::string> Migrator::listed_files() {
  return store_->catalogue().read([](const Catalogue& catalogue) { return blobs_of(catalogue.segments()); });
}

bool Migrator::convert_in_place(const std::vector<std::string>& files, const Stop& stop) {
  struct ChangedByAnother : std::exception {};

  const auto on_wait = [&] {
    stop.check();
    // The other writer may have converted it, and gone on to a long import that a reader need not wait for.
    if (listed_files() != files) throw ChangedByAnother();
    if (on_progress_)
      on_progress_({.waiting_for = "waiting for another program to finish changing the library"});
  };
  try {
    // A reader must not make a damaged catalogue worse.
    if (!store_->catalogue().read(&Catalogue::faults).empty()) return false;
    StoreWriter writer(*reader_, store_->lock(on_wait));
    convert_segments(convertible_segments(reader_->contents(), store_->segment_directory(), stop), writer,
                     on_progress_, stop);
  } catch (const ChangedByAnother&) {
    // A listener takes `done == total` for the end of the wait.
    if (on_progress_) on_progress_({.done = 1, .total = 1});
    return true;
  } catch (const LibraryError&) {
    return false;
  }
  return true;
}

std::shared_ptr<StoreReader> Migrator::convert_elsewhere(const Stop& stop) {
  const Contents contents = reader_->contents();
  const std::vector<OldSegment> segments = convertible_segments(contents, store_->segment_directory(), stop);
  const auto convert_into = [&](const std::shared_ptr<MemoryStore>& copy) {
    copy->copy_from(*store_, contents);
    auto reader = std::make_shared<StoreReader>(copy);
    StoreWriter writer(*reader);
    convert_segments(segments, writer, on_progress_, stop);
    return reader;
  };
  try {
    if (!scratch_.empty()) return convert_into(make_scratch_store(scratch_));
  } catch (const LibraryError&) {
    // The temporary directory may be on the same full or read-only disk.
  }
  return convert_into(std::make_shared<MemoryStore>());
}

std::shared_ptr<StoreReader> Migrator::readable(const Stop& stop) {
  if (is_current_ || !has_old_segments()) return reader_;
  std::unique_lock lock(mutex_, std::defer_lock);
  while (!lock.try_lock()) {
    stop.check();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  // This goes round again after any change to the library, whether by this conversion or by another process.
  for (std::vector<std::string> files; (files = listed_files()) != files_at_attempt_;) {
    const bool needs_copy =
        !convertible_segments(reader_->contents(), store_->segment_directory(), stop).empty() &&
        !convert_in_place(files, stop);
    result_ = needs_copy ? convert_elsewhere(stop) : reader_;
    files_at_attempt_ = std::move(files);
  }
  return result_;
}

}  // namespace dejaboard::engine
