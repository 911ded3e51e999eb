#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ingest/byte_source.hpp"

struct archive;

namespace dejaboard {

/// Whether the bytes begin like a zip or tar archive.
bool is_archive(std::string_view head);

/// Reads an archive's files in order, without seeking. Failures throw `InputError`.
class Archive {
 public:
  explicit Archive(SourcePtr source);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive();

  /// Moves to the next file and gives its name.
  std::optional<std::string> next_file();
  /// The current file, readable until the next call of `next_file`.
  SourcePtr contents();

 private:
  class Entry;
  [[noreturn]] void fail();

  SourcePtr source_;
  std::vector<char> buffer_;
  std::exception_ptr source_error_;
  bool source_ended_ = false;
  bool failed_ = false;
  std::unique_ptr<::archive, int (*)(::archive*)> handle_;
};

}  // namespace dejaboard
