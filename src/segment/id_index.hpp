#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "segment/format.hpp"

namespace dejaboard::engine {

/// The sections of a segment in which ids are looked up.
class IdIndex {
 public:
  /// The value of an id, and a slot.
  using Entries = std::vector<std::pair<std::uint64_t, Slot>>;

  IdIndex() = default;
  /// `ids` is indexed by slot. A slot may have several aliases, and one that equals its id is left out.
  IdIndex(std::span<const GameId> ids, Entries aliases);

  void for_each_section(const auto& visit) const {
    visit(format::id_ranks, ranks_);
    visit(format::sorted_ids, games_.ids);
    visit(format::sorted_slots, games_.slots);
    visit(format::sorted_aliases, aliases_.ids);
    visit(format::alias_slots, aliases_.slots);
  }

 private:
  struct Sorted {
    std::vector<GameId> ids;
    std::vector<std::uint16_t> slots;
  };

  static Sorted sorted(Entries entries);

  Sorted games_;
  Sorted aliases_;
  std::vector<std::uint16_t> ranks_;
};

}  // namespace dejaboard::engine
