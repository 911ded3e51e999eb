#include "library/motif_index_files.hpp"

#include <algorithm>
#include <system_error>
#include <utility>
#include <vector>

#include "dejaboard/error.hpp"
#include "library/catalogue.hpp"
#include "platform/files.hpp"
#include "platform/mapped_file.hpp"

namespace dejaboard::engine {
namespace {

/// Each change to a user's motif leaves files that nothing asks for again.
constexpr std::size_t most_files_of_a_segment = 500;

std::filesystem::path motif_indexes_in(const std::filesystem::path& library) {
  return library / "index" / "motifs";
}

/// A damaged catalogue may give any name, and the extension keeps it from being `..` or empty.
std::filesystem::path indexes_of(const std::filesystem::path& library, const std::string& segment) {
  return motif_indexes_in(library) / (std::filesystem::path(segment).stem().string() + ".motifs");
}

std::vector<std::filesystem::directory_entry> entries_of(const std::filesystem::path& directory) {
  std::vector<std::filesystem::directory_entry> entries;
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(directory, failure), end; entry != end;
       entry.increment(failure))
    entries.push_back(*entry);
  return entries;
}

void delete_oldest_if_full(const std::filesystem::path& directory) {
  const std::vector<std::filesystem::directory_entry> files = entries_of(directory);
  if (files.size() < most_files_of_a_segment) return;
  std::error_code unknown;
  remove_if_possible(*std::min_element(files.begin(), files.end(), [&](const auto& a, const auto& b) {
    return a.last_write_time(unknown) < b.last_write_time(unknown);
  }));
}

class BytesWithIndexFiles : public Bytes {
 public:
  BytesWithIndexFiles(std::shared_ptr<const Bytes> bytes, const std::filesystem::path& library,
                      const std::string& segment)
      : bytes_(std::move(bytes)),
        segment_(Catalogue::segments_in(library) / segment),
        directory_(indexes_of(library, segment)) {}

  std::string_view view() const override { return bytes_->view(); }
  bool is_truncated() const override { return bytes_->is_truncated(); }
  void release_pages() const override { bytes_->release_pages(); }

  std::string read_index(const std::string& name) const override {
    std::error_code unknown;
    if (!std::filesystem::exists(directory_ / name, unknown)) return "";
    try {
      const MappedFile file(directory_ / name);
      const std::string first_line = time_of_segment();
      return file.view().starts_with(first_line) ? std::string(file.view().substr(first_line.size())) : "";
    } catch (const LibraryError&) {
      return "";
    }
  }

  bool write_index(const std::string& name, std::string_view bytes) const override {
    std::error_code failure;
    // One level at a time, so that a library that has just been deleted is not created again.
    for (const auto& level : {directory_.parent_path().parent_path(), directory_.parent_path(), directory_})
      std::filesystem::create_directory(level, failure);
    delete_oldest_if_full(directory_);
    const std::filesystem::path temporary = directory_ / (random_name() + ".tmp");
    try {
      File(temporary, File::Mode::create).write(time_of_segment().append(bytes));
      std::filesystem::rename(temporary, directory_ / name, failure);
    } catch (const LibraryError&) {
      failure = std::make_error_code(std::errc::io_error);
    }
    if (failure) remove_if_possible(temporary);
    return !failure;
  }

 private:
  /// Each index file begins with this line. A page is verified only once, so an index may have been computed
  /// from one that was overwritten later. It must not outlive the repair.
  std::string time_of_segment() const {
    std::error_code unknown;
    return std::to_string(std::filesystem::last_write_time(segment_, unknown).time_since_epoch().count()) +
           '\n';
  }

  std::shared_ptr<const Bytes> bytes_;
  std::filesystem::path segment_;
  std::filesystem::path directory_;
};

}  // namespace

std::shared_ptr<const Bytes> with_motif_index_files(std::shared_ptr<const Bytes> bytes,
                                                    const std::filesystem::path& library,
                                                    const std::string& segment) {
  return std::make_shared<BytesWithIndexFiles>(std::move(bytes), library, segment);
}

void delete_motif_indexes(const std::filesystem::path& library, const std::string& segment) {
  std::error_code ignored;
  std::filesystem::remove_all(indexes_of(library, segment), ignored);
}

void delete_unused_motif_indexes(const std::filesystem::path& library) {
  for (const std::filesystem::directory_entry& entry : entries_of(motif_indexes_in(library))) {
    std::error_code unknown;
    const std::filesystem::path segment =
        Catalogue::segments_in(library) / (entry.path().stem().string() + ".seg");
    if (!std::filesystem::exists(segment, unknown) && !unknown) std::filesystem::remove_all(entry, unknown);
  }
}

}  // namespace dejaboard::engine
