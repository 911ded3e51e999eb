#include "collection/other_copies.hpp"

#include <algorithm>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "dejaboard/error.hpp"

namespace dejaboard::engine {

void OtherCopies::open() {
  constexpr int most_tries = 3;

  // A writer may replace a segment after it was listed.
  for (int tries = 0, missed = 1; missed > 0 && tries < most_tries; ++tries) {
    entries_.clear();
    copies_ = missed = 0;
    for (SegmentRow& row : store_->contents({}).segments) {
      if (row.has_valid_overlaps && row.overlaps == Overlaps()) continue;
      try {
        const Blob blob = store_->open(BlobKind::segment, row.blob);
        SegmentPtr segment = std::make_shared<Segment>(blob.label, blob.bytes);
        if (!row.has_valid_overlaps) row.overlaps.shared = SlotSet::first(segment->games());
        copies_ += row.overlaps.shared.size();
        entries_.push_back({std::move(row), std::move(segment)});
      } catch (const LibraryError&) {
        ++missed;
      }
    }
  }
}

void OtherCopies::build_table() {
  table_.reserve(copies_);
  for (std::size_t number = 0; number < entries_.size(); ++number) {
    const Segment& segment = *entries_[number].segment;
    entries_[number].row.overlaps.shared.for_each([&](Slot slot) {
      if (slot < segment.games()) table_.emplace_back(segment.id(slot), number);
    });
  }
  std::sort(table_.begin(), table_.end());
}

std::vector<std::string> OtherCopies::collections_with(GameId id) {
  std::call_once(opened_, [&] { open(); });
  std::vector<std::string> names;
  if ((searches_ += entries_.size()) < copies_) {
    for (const Entry& entry : entries_) {
      if (!entry.segment->slots_with(id).empty()) names.push_back(entry.row.collection.name);
    }
    return names;
  }
  std::call_once(built_, [&] { build_table(); });
  for (auto entry = std::lower_bound(table_.begin(), table_.end(), std::pair(id, std::size_t{0}));
       entry != table_.end() && entry->first == id; ++entry) {
    names.push_back(entries_[entry->second].row.collection.name);
  }
  return names;
}

std::vector<GameId> OtherCopies::games_with_alias(GameId id) {
  std::call_once(opened_, [&] { open(); });
  std::vector<GameId> ids;
  for (const Entry& entry : entries_) {
    for (const Slot slot : entry.segment->slots_with_alias(id)) ids.push_back(entry.segment->id(slot));
  }
  return ids;
}

}  // namespace dejaboard::engine
