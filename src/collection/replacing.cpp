#include "collection/replacing.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "collection/merging.hpp"
#include "collection/stored_copies.hpp"

namespace dejaboard::engine {

Rewrite without_replaced(StoreReader& reader, const std::vector<SegmentRow>& rows,
                         const std::vector<NewSegment>& added, const std::vector<Replacement>& replacements,
                         const std::set<std::uint64_t>& withdrawn, Transaction& transaction) {
  std::unordered_map<std::uint64_t, Replacement> by_old_digest;
  std::unordered_map<std::uint64_t, bool> is_stored;
  for (const Replacement& replacement : replacements) {
    by_old_digest[replacement.old_digest] = replacement;
    is_stored[replacement.new_digest] = false;
  }
  const auto note_stored = [&](const Segment& segment) {
    for (Slot slot = 0; slot < segment.games(); ++slot) {
      if (const auto found = is_stored.find(segment.digest(slot)); found != is_stored.end())
        found->second = true;
    }
  };
  for (const SegmentRow& row : rows) note_stored(*reader.open_segment(row));
  for (const NewSegment& entry : added) note_stored(*entry.segment);

  const auto is_replaced = [&](std::uint64_t digest, GameId own_id) {
    if (withdrawn.contains(digest)) return true;
    const auto found = by_old_digest.find(digest);
    if (found == by_old_digest.end() || is_stored.contains(digest)) return false;
    // A new record is not stored if another says all that it says. With the same names, that may be this one.
    return is_stored.at(found->second.new_digest) || found->second.new_own_id != own_id;
  };
  Rewrite rewrite;
  SegmentRewriter rewriter(transaction, rows.front().collection);
  RecordReader records;
  for (const SegmentRow& row : rows) {
    const SegmentPtr segment = reader.open_segment(row);
    const StoredCopies copies(*segment);
    std::vector<Slot> slots = segment->slots_in_record_order({});
    if (std::erase_if(
            slots, [&](Slot slot) { return is_replaced(segment->digest(slot), copies.own_id(slot)); }) == 0)
      continue;
    // Copying damaged games would give them fresh checksums.
    segment->verify();
    for (const Slot slot : slots) {
      rewriter.add(copies[slot], records.read(*segment, slot));
    }
    rewrite.removed.push_back(row);
  }
  rewrite.added = std::move(rewriter).finish();
  return rewrite;
}

}  // namespace dejaboard::engine
