#include "collection/record_store.hpp"

#include <span>
#include <utility>

#include "collection/duplicates/same_game.hpp"
#include "collection/stored_copies.hpp"

namespace dejaboard::engine {

RecordStore::RecordStore(StoreReader& reader, Transaction& transaction, DuplicateIndex& index,
                         std::vector<SegmentRow> rows, CollectionRow own)
    : reader_(reader), transaction_(transaction), index_(index), own_(std::move(own)) {
  index.add_missing_segments();
  for (SegmentRow& row : rows) entries_.push_back({std::move(row)});
  entries_.push_back({{.collection = own_, .blob = {}}});
}

const Segment& RecordStore::segment(CopyPlace place) {
  Entry& entry = entries_[place.segment];
  if (!entry.segment) entry.segment = reader_.open_segment(entry.row);
  return *entry.segment;
}

void RecordStore::withdraw(const std::set<std::uint64_t>& digests) {
  if (digests.empty()) return;
  for (std::uint32_t number = 0; number + 1 < entries_.size(); ++number) {
    if (!is_own({number})) continue;
    for (Slot slot = 0; slot < entries_[number].row.games; ++slot) {
      if (digests.contains(digest({number, slot}))) entries_[number].withdrawn.insert(slot);
    }
  }
}

Overlaps& RecordStore::change_overlaps(CopyPlace place) {
  entries_[place.segment].has_changed = true;
  return entries_[place.segment].row.overlaps;
}

GameId RecordStore::id(CopyPlace place) {
  return is_in_builder(place) ? builder_.copy(place.slot).game.id : segment(place).id(place.slot);
}

std::uint64_t RecordStore::digest(CopyPlace place) {
  return is_in_builder(place) ? builder_.copy(place.slot).digest : segment(place).digest(place.slot);
}

std::uint16_t RecordStore::edition(CopyPlace place) {
  return is_in_builder(place) ? builder_.copy(place.slot).edition : segment(place).edition(place.slot);
}

Rank RecordStore::rank(CopyPlace place) {
  return {
      is_in_builder(place) ? builder_.copy(place.slot).preference() : segment(place).preference(place.slot),
      entries_[place.segment].row.collection.id, digest(place)};
}

bool RecordStore::may_share_moves(CopyPlace place, const Game& game) {
  return is_in_builder(place) ? engine::may_share_moves(builder_.copy(place.slot).game, game)
                              : engine::may_share_moves(segment(place), place.slot, game);
}

Game RecordStore::game(CopyPlace place) {
  return is_in_builder(place) ? builder_.copy(place.slot).game : segment(place).game(place.slot);
}

Record RecordStore::record(CopyPlace place) {
  return is_in_builder(place) ? builder_.record(place.slot) : records_.read(segment(place), place.slot);
}

CopyPlace RecordStore::enter(const Copy& copy, const Traits& traits) {
  const CopyPlace place{static_cast<std::uint32_t>(entries_.size() - 1), static_cast<Slot>(builder_.games())};
  for_each_key(copy, traits, [&](DuplicateKey key) { index_.add(key, place); });
  return place;
}

void RecordStore::make_room(std::size_t count) {
  if (builder_.games() == 0 || !builder_.is_full_for(count)) return;
  const NewSegment written = write_new_segment(transaction_, builder_, own_, entries_.back().row.overlaps);
  entries_.back() = {written.row, written.segment, true};
  entries_.push_back({{.collection = own_, .blob = {}}});
  index_.finish_segment(written.row.blob, written.slots);
}

std::vector<NewSegment> RecordStore::written() const {
  std::vector<NewSegment> written;
  for (const Entry& entry : entries_) {
    if (entry.row.id == 0 && entry.segment) written.push_back({entry.row, entry.segment});
  }
  return written;
}

std::vector<SegmentRow> RecordStore::finish() {
  make_room(format::max_games);
  std::vector<SegmentRow> changed;
  for (const Entry& entry : std::span(entries_).first(entries_.size() - 1)) {
    if (entry.has_changed) changed.push_back(entry.row);
  }
  return changed;
}

}  // namespace dejaboard::engine
