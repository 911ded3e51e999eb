#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "collection/duplicates/duplicate_index.hpp"
#include "collection/new_segment.hpp"
#include "collection/store_reader.hpp"

namespace dejaboard::engine {

/// Every record of a store, as the writer of one collection sees them: those in committed segments, which are
/// opened only when needed, those in segments that it has written, and those still in its builder. For one
/// thread.
class RecordStore {
 public:
  /// `rows` are all the store's segments, with valid overlaps, and `index` was opened with them. `own` is the
  /// collection that is written. The three references must outlive this.
  RecordStore(StoreReader& reader, Transaction& transaction, DuplicateIndex& index,
              std::vector<SegmentRow> rows, CollectionRow own);

  DuplicateIndex& index() { return index_; }
  /// Changes when the builder's records move to a segment, and so get other places.
  std::size_t generation() const { return entries_.size(); }
  CollectionId own_collection() const { return own_.id; }
  /// Whether the place exists, and its record is not withdrawn. A forged index may return any place.
  bool has(CopyPlace place) const {
    const Entry& entry = entries_[place.segment];
    return is_in_builder(place) || (place.slot < entry.row.games && !entry.withdrawn.contains(place.slot));
  }
  /// Hides the collection's stored records that have these digests. The caller must take them out of their
  /// segments, and compute all overlaps again.
  void withdraw(const std::set<std::uint64_t>& digests);
  bool is_own(CopyPlace place) const { return entries_[place.segment].row.collection.id == own_.id; }
  const Overlaps& overlaps(CopyPlace place) const { return entries_[place.segment].row.overlaps; }
  Overlaps& change_overlaps(CopyPlace place);

  GameId id(CopyPlace place);
  std::uint64_t digest(CopyPlace place);
  std::uint16_t edition(CopyPlace place);
  Rank rank(CopyPlace place);
  /// Like the function of this name for two games, but it reads only one step of the stored one.
  bool may_share_moves(CopyPlace place, const Game& game);
  Game game(CopyPlace place);
  /// The result is valid until the next call of any method.
  Record record(CopyPlace place);

  /// Writes the builder's games as a segment if it cannot take `count` more.
  void make_room(std::size_t count);
  SegmentBuilder& builder() { return builder_; }
  /// Indexes the copy that will be added to the builder next, and returns its place.
  CopyPlace enter(const Copy& copy, const Traits& traits);

  /// Writes the builder's games. Returns the rows to commit: the new ones, and those with changed overlaps.
  std::vector<SegmentRow> finish();
  /// The segments that it has written.
  std::vector<NewSegment> written() const;

 private:
  struct Entry {
    SegmentRow row;
    /// Null until it is opened.
    SegmentPtr segment{};
    bool has_changed = false;
    SlotSet withdrawn{};
  };

  bool is_in_builder(CopyPlace place) const { return place.segment + 1 == entries_.size(); }
  const Segment& segment(CopyPlace place);

  StoreReader& reader_;
  Transaction& transaction_;
  DuplicateIndex& index_;
  CollectionRow own_;
  /// One for each segment, and a last one for the builder, whose slots are the games' numbers there.
  std::vector<Entry> entries_;
  SegmentBuilder builder_;
  RecordReader records_;
};

}  // namespace dejaboard::engine
