#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "input/unpacking/byte_source.hpp"

namespace dejaboard::engine {

/// Reads the files of an archive, in order and without seeking.
/// Failures throw `InputError`.
class Archive {
 public:
  enum class Kind : std::uint8_t {
    zip_or_tar,
    /// A compressed stream, which counts as one file.
    bzip2_or_xz,
  };

  /// The program that hosts the core defines this: see native/archive.cpp.
  static std::unique_ptr<Archive> open(SourcePtr source, Kind kind);

  virtual ~Archive() = default;

  /// Moves to the next file and returns its name. That is UTF-8 if the archive states an encoding, and
  /// otherwise the stored bytes.
  virtual std::optional<std::string> next_file() = 0;
  /// The current file, readable until the next call of `next_file`. The archive must outlive it.
  virtual SourcePtr contents() = 0;
};

/// Whether the bytes begin like a zip or tar archive.
inline bool is_archive(std::string_view head) {
  return head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06") ||
         (head.size() >= 512 && head.substr(257, 5) == "ustar" && head[99] == '\0');
}

}  // namespace dejaboard::engine
