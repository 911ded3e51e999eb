#pragma once

#include <utility>
#include <vector>

#include "collection/new_segment.hpp"
#include "collection/store_reader.hpp"

namespace dejaboard::engine {

/// Writes copies of games into as many new segments of one collection as they need, without looking for
/// duplicates.
class SegmentRewriter {
 public:
  /// `transaction` must outlive this.
  SegmentRewriter(Transaction& transaction, CollectionRow collection)
      : transaction_(transaction), collection_(std::move(collection)) {}

  /// The copy keeps the overlaps that `old_slot` has in `old_overlaps`.
  void add(Copy copy, Record record, const Overlaps& old_overlaps = {}, Slot old_slot = 0);
  std::vector<NewSegment> finish() &&;

 private:
  void flush();

  Transaction& transaction_;
  CollectionRow collection_;
  SegmentBuilder builder_;
  Overlaps overlaps_;
  std::vector<NewSegment> written_;
};

/// Returns those of a collection's segments that should be merged, oldest first: the smallest ones, as long
/// as each has at most four times the games of all the smaller ones. Thus few small segments exist at once,
/// and a game is rewritten only a few times.
std::vector<SegmentRow> segments_to_merge(std::vector<SegmentRow> rows);

/// Writes the copies of some segments of one collection into new ones, with the same ids and overlaps.
std::vector<NewSegment> merge_segments(StoreReader& reader, const std::vector<SegmentRow>& rows,
                                       Transaction& transaction);

}  // namespace dejaboard::engine
