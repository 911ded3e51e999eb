#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace dejaboard {

struct WatchedMapping;

/// A whole file, mapped read-only. It stays readable after the file is renamed or deleted. If the file is cut
/// short or its disk fails, what is lost reads as zeros, where the system would end the process.
class MappedFile {
 public:
  /// Throws `LibraryError`.
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }
  bool has_lost_pages() const;
  /// Hands the pages back to the system, which reads them again when they are next used.
  void release_pages() const;

 private:
  std::span<char> bytes_;
  WatchedMapping* watched_ = nullptr;
};

}  // namespace dejaboard
