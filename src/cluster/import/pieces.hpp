// One large file as pieces that can be read apart, and that between them have each game once.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cluster/shard.hpp"
#include "input/unpacking/byte_source.hpp"

namespace dejaboard::engine {

/// The games that begin between two offsets of a file. In a packed one the offsets move on to the next frame.
struct FileRange {
  std::uint64_t begin = 0;
  /// With none, up to the file's end.
  std::optional<std::uint64_t> end{};
};

/// Whether it is PGN as the dumps have it, either plain or in the frames of pzstd.
bool can_be_cut(const ReadRange& read);

/// Gives PGN, or for the whole file its bytes as they are. Any other range needs a file that `can_be_cut`.
SourcePtr open_range(const ReadRange& read, FileRange range);

}  // namespace dejaboard::engine
