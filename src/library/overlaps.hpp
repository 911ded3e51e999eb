#pragma once

#include <vector>

#include "library/collection_writer.hpp"
#include "library/library_reader.hpp"

namespace dejaboard::engine {

/// Notes in the catalogue which games the new segments of one collection share with each other collection,
/// and whose copy is the one to show. Call it in the transaction that adds `fresh_rows`, one for each of
/// `fresh`.
void record_overlaps(LibraryReader& library, Catalogue& catalogue,
                     const std::vector<CollectionSegment>& fresh, std::vector<SegmentRow>& fresh_rows);

}  // namespace dejaboard::engine
