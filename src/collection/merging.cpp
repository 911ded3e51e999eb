#include "collection/merging.hpp"

#include <algorithm>

#include "collection/stored_copies.hpp"

namespace dejaboard::engine {

void SegmentRewriter::add(Copy copy, Record record, const Overlaps& old_overlaps, Slot old_slot) {
  if (builder_.is_full_for(1)) flush();
  for (const auto kind : Overlaps::kinds) {
    if ((old_overlaps.*kind).contains(old_slot))
      (overlaps_.*kind).insert(static_cast<Slot>(builder_.games()));
  }
  builder_.add(std::move(copy), record);
}

void SegmentRewriter::flush() {
  written_.push_back(write_new_segment(transaction_, builder_, collection_, std::exchange(overlaps_, {})));
}

std::vector<NewSegment> SegmentRewriter::finish() && {
  if (builder_.games() > 0) flush();
  return std::move(written_);
}

std::vector<SegmentRow> segments_to_merge(std::vector<SegmentRow> rows) {
  constexpr std::size_t always_small = 256;
  constexpr std::size_t ratio = 4;
  constexpr std::size_t most_bytes = std::size_t{32} << 20;
  std::erase_if(rows, [](const SegmentRow& row) {
    return row.games > format::max_games / 2 || row.bytes > most_bytes;
  });
  std::sort(rows.begin(), rows.end(),
            [](const SegmentRow& a, const SegmentRow& b) { return a.games < b.games; });
  std::size_t count = 0;
  for (std::size_t i = 0, below = 0; i < rows.size(); below += rows[i++].games) {
    if (i > 0 && rows[i].games <= std::max(always_small, ratio * below)) count = i + 1;
  }
  rows.resize(count);
  std::sort(rows.begin(), rows.end(), [](const SegmentRow& a, const SegmentRow& b) { return a.id < b.id; });
  return rows;
}

std::vector<NewSegment> merge_segments(StoreReader& reader, const std::vector<SegmentRow>& rows,
                                       Transaction& transaction) {
  SegmentRewriter rewriter(transaction, rows.front().collection);
  RecordReader records;
  for (const SegmentRow& row : rows) {
    const SegmentPtr segment = reader.open_segment(row);
    // Copying damaged games would give them fresh checksums.
    segment->verify();
    const StoredCopies copies(*segment);
    for (const Slot slot : segment->slots_in_record_order({}))
      rewriter.add(copies[slot], records.read(*segment, slot), row.overlaps, slot);
  }
  return std::move(rewriter).finish();
}

}  // namespace dejaboard::engine
