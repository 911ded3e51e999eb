#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <utility>

#include "input/unpacking/byte_source.hpp"

namespace dejaboard::engine {

/// Reads a source in passages that `Decoder` can take one by one. A passage has LF line ends, and no byte
/// order marks or NULs. It ends with a line, and not among a game's tags, unless those are extremely long.
class Passages {
 public:
  explicit Passages(SourcePtr source) : source_(std::move(source)) {}

  /// Reads up to `size` more bytes, and appends the passage that they complete, which may be empty.
  void append(std::string& text, std::size_t size);

  bool at_end() const { return at_end_; }
  std::uint64_t bytes_read() const { return bytes_read_; }
  /// Throws the `InputError` with which the source ended, if it did.
  void throw_if_failed() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  void clean(std::string& text, std::size_t start);

  SourcePtr source_;
  /// The start of the next passage.
  std::string rest_;
  /// A CR, or the start of a byte order mark, that the next read may complete.
  std::string held_back_;
  std::uint64_t bytes_read_ = 0;
  bool at_end_ = false;
  std::exception_ptr error_;
};

}  // namespace dejaboard::engine
