// Stored records, written anew into other segments.
#pragma once

#include <functional>
#include <vector>

#include "library/library_reader.hpp"
#include "library/segment_batch.hpp"

namespace dejaboard::engine {

/// Segments that take the place of others, with the same games under the same ids.
struct Rewritten {
  std::vector<SegmentRow> before;
  std::vector<SegmentRow> after;
};

/// Merges the smallest of a collection's segments, if that is worth it.
Rewritten merge_small(LibraryReader& library, std::vector<SegmentRow> rows, SegmentBatch& files);

/// Brings those of all the library's `rows` that have an older format up to date, by reading their records
/// again. The overlaps must then be reckoned anew. A damaged segment is left as it is. `on_progress` is
/// called often.
Rewritten upgrade(LibraryReader& library, const std::vector<SegmentRow>& rows, SegmentBatch& files,
                  const std::function<void()>& on_progress);

}  // namespace dejaboard::engine
