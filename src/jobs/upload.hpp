#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "platform/files.hpp"

struct XXH3_state_s;

namespace dejaboard::engine {

/// A file that arrives in pieces. It is locked while it does, and deleted with this object unless it is kept.
class Upload {
 public:
  explicit Upload(const std::filesystem::path& directory);
  Upload(const Upload&) = delete;
  Upload& operator=(const Upload&) = delete;
  ~Upload();

  void append(std::string_view bytes);
  const std::filesystem::path& path() const { return path_; }
  std::string hash() const;

  /// Makes it durable under another name in its directory. It stays locked, and is still deleted unless kept.
  void rename(const std::string& name);
  void keep() { path_.clear(); }

 private:
  std::filesystem::path path_;
  File file_;
  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> hash_;
};

}  // namespace dejaboard::engine
