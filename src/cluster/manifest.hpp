#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/outline.hpp"
#include "cluster/rows.hpp"
#include "dejaboard/reports.hpp"

namespace dejaboard::engine {

/// The numbers of some collections, in ascending order.
using Selection = std::vector<std::uint32_t>;

/// One version of a data set. Its collections and shards are numbered in the order that they came.
struct Manifest {
  struct Entry {
    std::uint32_t collection = 0;
    ShardOutline outline;
    /// Each pair counts the records that a search skips if it covers any of those collections.
    std::vector<std::pair<Selection, std::size_t>> unshown;

    /// Returns how many games a search of `selection` sees here. That must include the shard's collection.
    std::size_t shown(const Selection& selection) const;
  };

  /// The format version of all its segments.
  std::uint32_t format = 0;
  std::vector<std::string> collections;
  std::vector<Entry> shards;

  /// Throws `DamagedLibrary`.
  static Manifest read(std::string_view json);

  /// Whether the shards must be converted before they are searched. That can change any value of their games.
  bool is_old() const { return format != format::version; }

  /// Returns the collection's number, ignoring ASCII case, or the next free number if it is new.
  std::uint32_t number_of(std::string_view collection) const;
  /// Returns the named collections, or all. Throws `UnknownCollection`.
  Selection select(const std::vector<std::string>& names) const;
  /// Returns the shards of those collections.
  std::vector<std::uint32_t> shards_of(const Selection& selection) const;
  std::vector<CollectionSummary> summaries() const;
};

/// These return the JSON of `Entry::outline` and `Entry::unshown`.
std::string outline_json(const ShardOutline& outline);
std::string unshown_json(std::span<const Finding> findings);

}  // namespace dejaboard::engine
