// Lets several workers import one large PGN file. The file is divided at arbitrary byte offsets, and each
// worker reads one range. The ranges are adjusted to whole games, so that every game is read exactly once.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cluster/shard.hpp"
#include "input/unpacking/byte_source.hpp"

namespace dejaboard::engine {

/// Two byte offsets into a file. They need not lie between games, nor between a compressed file's frames.
struct FileRange {
  std::uint64_t begin = 0;
  /// If absent, the range reaches the end of the file.
  std::optional<std::uint64_t> end{};
};

/// Whether the file can be read in ranges. It must be laid out like Lichess's dumps: PGN with LF line ends
/// whose games begin with an `Event` tag, either uncompressed or compressed by pzstd.
bool can_be_cut(const ReadRange& read);

/// Returns the PGN text of the games that belong to `range`, of a file that `can_be_cut`. For the range that
/// is the whole file, it returns the bytes unchanged, and the file may be of any kind.
SourcePtr open_range(const ReadRange& read, FileRange range);

}  // namespace dejaboard::engine
