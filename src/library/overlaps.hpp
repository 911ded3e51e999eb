#pragma once

#include <vector>

#include "library/collection_writer.hpp"
#include "library/library.hpp"

namespace dejaboard {

/// Notes in the catalogue which games the new segments of one collection share with each other collection,
/// and whose copy is the one to show. Call it in the transaction that adds `fresh_rows`, one for each of
/// `fresh`.
void record_overlaps(Library& library, Catalogue& catalogue, const std::vector<CollectionSegment>& fresh,
                     std::vector<SegmentRow>& fresh_rows);

}  // namespace dejaboard
