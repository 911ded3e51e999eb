#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/outline.hpp"
#include "cluster/rows.hpp"
#include "dejaboard/reports.hpp"

namespace dejaboard::engine {

/// Some collections, by their rising numbers.
using Selection = std::vector<std::uint32_t>;

/// One version of a data set. Its collections and shards are numbered in the order that they came.
struct Manifest {
  struct Entry {
    std::uint32_t collection = 0;
    ShardOutline outline;
    /// How many of its records are passed over wherever any of those collections is searched too.
    std::vector<std::pair<Selection, std::size_t>> unshown;

    /// `selection` has its collection.
    std::size_t shown(const Selection& selection) const;
  };

  std::vector<std::string> collections;
  std::vector<Entry> shards;

  /// Throws `DamagedLibrary`.
  static Manifest read(std::string_view json);

  /// Of a collection whose name differs at most in case, or else the next free one.
  std::uint32_t number_of(std::string_view collection) const;
  /// The named collections, or all. Throws `UnknownCollection`.
  Selection select(const std::vector<std::string>& names) const;
  /// Those that show any game.
  std::vector<std::uint32_t> shards_of(const Selection& selection) const;
  std::vector<CollectionSummary> summaries() const;
};

/// The `outline` and the `unshown` of an entry.
std::string outline_json(const ShardOutline& outline);
std::string unshown_json(std::span<const Finding> findings);

}  // namespace dejaboard::engine
