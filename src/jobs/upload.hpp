#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "platform/files.hpp"

struct XXH3_state_s;

namespace dejaboard::engine {

/// A file that arrives in chunks. It is locked while this object exists, and deleted with it unless `keep`
/// was called.
class Upload {
 public:
  explicit Upload(const std::filesystem::path& directory);
  Upload(const Upload&) = delete;
  Upload& operator=(const Upload&) = delete;
  ~Upload();

  void append(std::string_view bytes);
  const std::filesystem::path& path() const { return path_; }
  std::string hash() const;

  /// Syncs the file to disk, and renames it within its directory.
  void rename(const std::string& name);
  void keep() { path_.clear(); }

 private:
  std::filesystem::path path_;
  File file_;
  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> hash_;
};

/// Deletes the files of `directory` that no `Upload` has locked and whose names `is_needed` rejects.
void delete_orphan_uploads(const std::filesystem::path& directory,
                           const std::function<bool(const std::string&)>& is_needed);

}  // namespace dejaboard::engine
