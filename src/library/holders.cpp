#include "library/holders.hpp"

#include <algorithm>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "dejaboard/error.hpp"
#include "library/catalogue_reader.hpp"
#include "library/segment_files.hpp"

namespace dejaboard::engine {

void Holders::open() {
  constexpr int most_tries = 3;
  CatalogueReader catalogue(library_);
  // A writer may replace a segment after it was listed.
  for (int tries = 0, missed = 1; missed > 0 && tries < most_tries; ++tries) {
    holders_.clear();
    copies_ = missed = 0;
    for (SegmentRow& row : catalogue.read([](const Catalogue& state) { return state.segments(); })) {
      if (row.proof == SegmentRow::Proof::sound && row.overlaps == Overlaps()) continue;
      try {
        SegmentPtr segment = map_segment(Catalogue::segments_in(library_) / row.file);
        if (row.proof != SegmentRow::Proof::sound) row.overlaps.shared = SlotSet::first(segment->games());
        copies_ += row.overlaps.shared.size();
        holders_.push_back({std::move(row), std::move(segment)});
      } catch (const LibraryError&) {
        ++missed;
      }
    }
  }
}

void Holders::build_table() {
  table_.reserve(copies_);
  for (std::size_t number = 0; number < holders_.size(); ++number) {
    const Segment& segment = *holders_[number].segment;
    holders_[number].row.overlaps.shared.for_each([&](Slot slot) {
      if (slot < segment.games()) table_.emplace_back(segment.id(slot), number);
    });
  }
  std::sort(table_.begin(), table_.end());
}

std::vector<std::string> Holders::collections_with(GameId id) {
  std::call_once(opened_, [&] { open(); });
  std::vector<std::string> names;
  if ((searches_ += holders_.size()) < copies_) {
    for (const Holder& holder : holders_) {
      if (!holder.segment->slots_with(id).empty()) names.push_back(holder.row.collection.name);
    }
    return names;
  }
  std::call_once(built_, [&] { build_table(); });
  for (auto entry = std::lower_bound(table_.begin(), table_.end(), std::pair(id, std::size_t{0}));
       entry != table_.end() && entry->first == id; ++entry) {
    names.push_back(holders_[entry->second].row.collection.name);
  }
  return names;
}

std::vector<GameId> Holders::games_with_alias(GameId id) {
  std::call_once(opened_, [&] { open(); });
  std::vector<GameId> ids;
  for (const Holder& holder : holders_) {
    for (const Slot slot : holder.segment->slots_with_alias(id)) ids.push_back(holder.segment->id(slot));
  }
  return ids;
}

}  // namespace dejaboard::engine
