#pragma once

#include <memory>
#include <string_view>

#include "input/unpacking/byte_source.hpp"

namespace dejaboard::engine {

/// Whether the bytes begin like gzip, bzip2, xz or zstd.
bool is_compressed(std::string_view head);

/// Unpacks a source that `is_compressed`, however many streams it has. If it is truncated, the result returns
/// what it can and then throws `CutOff`. With bzip2 and xz, libarchive loses the last 64 kB before that
/// point.
SourcePtr decompress(std::unique_ptr<PeekedSource> source);

}  // namespace dejaboard::engine
