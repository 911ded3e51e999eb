#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "base/bytes.hpp"

namespace dejaboard {

class File;
struct WatchedMapping;

/// Installs a handler for SIGBUS. If a mapped file is then truncated or its disk fails, the lost bytes read
/// as zeros and `Bytes::is_truncated` returns true. Without the handler, the system would end the process.
void survive_truncated_mappings();

/// A whole file, mapped read-only. It stays readable after the file is renamed or deleted.
class MappedFile : public Bytes {
 public:
  /// Throws `LibraryError`.
  explicit MappedFile(const std::filesystem::path& path);
  explicit MappedFile(const File& file);
  ~MappedFile() override;

  std::string_view view() const override { return {bytes_.data(), bytes_.size()}; }
  bool is_truncated() const override;
  /// Hands the pages back to the system, which reads them again when they are next used.
  void release_pages() const override;

 private:
  std::span<char> bytes_;
  WatchedMapping* watched_ = nullptr;
};

}  // namespace dejaboard
