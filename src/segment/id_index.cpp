#include "segment/id_index.hpp"

#include <utility>

#include "base/hash_sort.hpp"

namespace dejaboard::engine {

IdIndex::Sorted IdIndex::sorted(Entries entries) {
  sort_by_hash(entries, [](const auto& entry) { return entry.first; });
  Sorted columns;
  for (const auto& [id, slot] : entries) {
    columns.ids.push_back({id});
    columns.slots.push_back(static_cast<std::uint16_t>(slot));
  }
  return columns;
}

IdIndex::IdIndex(std::span<const GameId> ids, Entries aliases) : ranks_(ids.size()) {
  Entries by_id;
  by_id.reserve(ids.size());
  for (Slot slot = 0; slot < ids.size(); ++slot) by_id.emplace_back(ids[slot].value, slot);
  std::erase_if(aliases, [&](const auto& alias) { return alias.first == ids[alias.second].value; });
  games_ = sorted(std::move(by_id));
  aliases_ = sorted(std::move(aliases));
  for (std::size_t rank = 0; rank < ids.size(); ++rank)
    ranks_[games_.slots[rank]] = static_cast<std::uint16_t>(rank);
}

}  // namespace dejaboard::engine
