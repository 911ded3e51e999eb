#pragma once

#include "ingest/byte_source.hpp"

namespace dejaboard {

/// Whether the bytes begin like gzip, bzip2, xz or zstd.
bool is_compressed(std::string_view head);

/// Unpacks a source that `is_compressed`, however many streams it has. A cut-off one gives all that
/// can be decoded before it throws; libarchive's filters would drop their last buffer.
SourcePtr decompress(std::unique_ptr<PeekedSource> source);

}  // namespace dejaboard
