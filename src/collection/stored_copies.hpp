#pragma once

#include <vector>

#include "collection/duplicates/index_file.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// Reads the copies of a segment with their aliases.
class StoredCopies {
 public:
  /// `segment` must outlive it.
  explicit StoredCopies(const Segment& segment);

  Copy operator[](Slot slot) const;
  /// Quicker, for a copy that will not be stored again.
  Copy without_annotations(Slot slot) const;
  /// A segment does not say which of several aliases is a copy's own id, so the lowest is taken for that.
  GameId own_id(Slot slot) const;
  std::vector<GameId> aliases(Slot slot) const;

 private:
  const Segment& segment_;
  /// By slot.
  IdIndex::Entries aliases_;
};

/// Returns what `DuplicateIndex::EntriesOf` must.
std::vector<IndexEntry> index_entries_of(const Segment& segment);

/// Like the function of this name for two games, but it reads only one step of the stored one.
bool may_share_moves(const Segment& segment, Slot slot, const Game& game);

}  // namespace dejaboard::engine
