#include "segment/id_index.hpp"

#include <utility>

#include "base/hash_sort.hpp"

namespace dejaboard::engine {

IdIndex::Sorted IdIndex::sorted(std::vector<std::pair<std::uint64_t, Slot>> entries) {
  sort_by_hash(entries, [](const auto& entry) { return entry.first; });
  Sorted columns;
  for (const auto& [id, slot] : entries) {
    columns.ids.push_back({id});
    columns.slots.push_back(static_cast<std::uint16_t>(slot));
  }
  return columns;
}

IdIndex::IdIndex(std::span<const GameId> ids, std::span<const GameId> own_ids) : ranks_(ids.size()) {
  std::vector<std::pair<std::uint64_t, Slot>> by_id;
  std::vector<std::pair<std::uint64_t, Slot>> by_alias;
  by_id.reserve(ids.size());
  for (Slot slot = 0; slot < ids.size(); ++slot) {
    by_id.emplace_back(ids[slot].value, slot);
    if (own_ids[slot] != ids[slot]) by_alias.emplace_back(own_ids[slot].value, slot);
  }
  games_ = sorted(std::move(by_id));
  aliases_ = sorted(std::move(by_alias));
  for (std::size_t rank = 0; rank < ids.size(); ++rank)
    ranks_[games_.slots[rank]] = static_cast<std::uint16_t>(rank);
}

}  // namespace dejaboard::engine
