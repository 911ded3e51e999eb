#include "collection/stored_copies.hpp"

#include <algorithm>
#include <span>

#include "segment/lines.hpp"

namespace dejaboard::engine {
namespace {

bool is_of_lower_slot(const IdIndex::Entries::value_type& a, const IdIndex::Entries::value_type& b) {
  return a.second < b.second;
}

}  // namespace

StoredCopies::StoredCopies(const Segment& segment) : segment_(segment), aliases_(segment.aliases()) {
  std::stable_sort(aliases_.begin(), aliases_.end(), is_of_lower_slot);
}

std::vector<GameId> StoredCopies::aliases(Slot slot) const {
  std::vector<GameId> ids;
  const IdIndex::Entries::value_type wanted(0, slot);
  for (auto [alias, end] = std::equal_range(aliases_.begin(), aliases_.end(), wanted, is_of_lower_slot);
       alias != end; ++alias)
    ids.push_back({alias->first});
  return ids;
}

GameId StoredCopies::own_id(Slot slot) const {
  const std::vector<GameId> ids = aliases(slot);
  return ids.empty() ? segment_.id(slot) : ids.front();
}

Copy StoredCopies::without_annotations(Slot slot) const {
  Copy copy{segment_.game(slot), own_id(slot), segment_.digest(slot), segment_.edition(slot), aliases(slot)};
  std::erase(copy.former_ids, copy.own_id);
  return copy;
}

Copy StoredCopies::operator[](Slot slot) const {
  Copy copy = without_annotations(slot);
  copy.annotations = annotations_of(segment_, slot);
  return copy;
}

std::vector<IndexEntry> index_entries_of(const Segment& segment) {
  const StoredCopies copies(segment);
  std::vector<IndexEntry> entries;
  for (Slot slot = 0; slot < segment.games(); ++slot) {
    const Copy copy = copies.without_annotations(slot);
    for_each_key(copy, traits_of(copy.game),
                 [&](DuplicateKey key) { entries.push_back(index_entry(key, 0, slot)); });
  }
  segment.release_pages();
  return entries;
}

bool may_share_moves(const Segment& segment, Slot slot, const Game& game) {
  const std::size_t common = std::min<std::size_t>(segment.at(format::plies, slot), game.plies);
  if (common == 0) return true;
  const std::size_t block = slot / block_lanes;
  if (common > segment.row_count(block)) return false;
  const std::size_t row = segment.at(format::block_rows, block) + common - 1;
  return segment.slice(format::steps, row, 1).front()[slot % block_lanes] == game.steps[common - 1];
}

}  // namespace dejaboard::engine
