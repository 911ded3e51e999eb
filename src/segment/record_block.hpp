#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "notation/record.hpp"

namespace dejaboard::engine {

/// A run of records that is compressed as one. Each is a kind byte, a 32-bit length and its text.
class RecordBlock {
 public:
  /// Large enough to compress well, small enough to unpack for one game in under a millisecond.
  static constexpr std::size_t target_size = std::size_t{256} << 10;

  RecordBlock() = default;
  /// Unpacks the result of `compress`. Throws `LibraryError` if it is damaged.
  explicit RecordBlock(std::string_view compressed);

  void reserve(std::size_t bytes) { bytes_.reserve(bytes); }
  void add(Record record);
  std::size_t count() const { return starts_.size(); }
  std::size_t size() const { return bytes_.size(); }
  /// Points into this block.
  Record operator[](std::size_t number) const;

  /// One zstd frame with its own checksum.
  std::string compress() const;

 private:
  std::string bytes_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace dejaboard::engine
